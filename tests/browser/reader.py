"""Someone who uses the page in a language of its catalogues, and checks each screen on the way."""

import os
import re

from playwright.async_api import expect

from holecard.table.bots import BOT_NAMES
from scripts.codegen import languages
from tests.browser.test_felt_layout import TWO_FRAMES

CATALOGUES = languages.catalogues()
SAME_EVERYWHERE = ("Holecard", "HeadlessChrome", "Linux", "--lan", *BOT_NAMES)

_WORD = re.compile(r"(?<!\w)[^\W\d_]{3,}(?!\w)")
_CODE_OR_LINK = re.compile(r"\S*://\S+|\b(?:[A-Z\d]{3,4}){1,2}\b|\b[a-fA-F]{3,8}\b")
_ALL_TEXT = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [document.title];
    while (walker.nextNode()) {
        const { parentElement, data } = walker.currentNode;
        if (parentElement.closest("[lang]") === document.documentElement) texts.push(data);
    }
    for (const name of ["aria-label", "aria-valuetext", "title", "placeholder", "alt", "data-hint"])
        for (const at of document.querySelectorAll(`[${name}]`)) texts.push(at.getAttribute(name));
    return texts.join(" ");
}"""
_CALENDAR = """() => ["short", "long"].flatMap((style) => Array.from({ length: 84 }, (_, at) =>
    new Date(2000, at % 12, 1 + (at % 28) + Math.floor(at / 12)).toLocaleDateString(
        document.documentElement.lang, { weekday: style, month: style, day: "numeric" }))
).join(" ")"""
# Names may be cut short, and the felt fits its own lettering.
_MISFITS = """() => {
    const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    const walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
    const found = [];
    if (document.documentElement.scrollWidth > innerWidth) found.push("the page is too wide");
    while (walker.nextNode()) {
        const node = walker.currentNode, parent = node.parentElement;
        const isSeen = parent.checkVisibility({ visibilityProperty: true });
        const isExempt = parent.closest(".visually-hidden, bdi, h1[dir], svg, .felt");
        if (!isSeen || isExempt || !node.data.trim()) continue;
        const range = new Range();
        range.selectNodeContents(node);
        const text = range.getBoundingClientRect();
        for (let at = parent; at && text.width; at = at.parentElement) {
            const { overflowX, overflowY } = getComputedStyle(at);
            const box = at.getBoundingClientRect();
            if (at !== top && overflowX === "visible" && !at.matches("button, th, td, .tile"))
                continue;
            if (box.width <= 1) break;
            const isWide = text.left < box.left - 1 || text.right > box.right + 1;
            const isTall = text.top < box.top - 4 || text.bottom > box.bottom + 4;
            const holdsItsHeight = overflowY === "hidden" || at.matches("button");
            if (isWide || (isTall && holdsItsHeight)) found.push(node.data);
            if (at === top || overflowY === "auto") break;
        }
        for (const { 0: word, index } of node.data.matchAll(/\\p{L}{4,}/gu)) {
            range.setStart(node, index);
            range.setEnd(node, index + word.length);
            const isBroken = new Set([...range.getClientRects()].map(({ top }) => top)).size > 1;
            if (isBroken && !parent.closest("code, dd")) found.push(`${word} is broken`);
        }
    }
    const pen = document.createElement("canvas").getContext("2d");
    for (const field of top.querySelectorAll("select, input[placeholder]")) {
        if (!field.checkVisibility()) continue;
        const { fontSize, fontFamily, paddingLeft, paddingRight } = getComputedStyle(field);
        const room = field.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
        pen.font = `${fontSize} ${fontFamily}`;
        const texts = field.options ? [...field.options].map((at) => at.text) : [field.placeholder];
        found.push(...texts.filter((text) => pen.measureText(text).width > room + 1));
    }
    return [...new Set(found)];
}"""


class Reader:
    def __init__(self, page, code, names=()):
        self.page = page
        self.faults = []
        self._catalogue = CATALOGUES[code]
        self._known = f"{list(self._catalogue.values())} {SAME_EVERYWHERE} {names}".replace(
            "\\xa0", " "
        )

    def says(self, key):
        """A pattern for how that entry starts, with anything for its parameters."""
        parts = re.split(r"\{.+?\}", self._catalogue[key])
        return re.compile("^" + ".+".join(map(re.escape, parts)).replace("/", r"\/") + r"(?!\w)")

    async def press(self, *keys):
        for key in keys:
            on_top = self.page.locator("body:not(:has(dialog[open])), dialog[open]").last
            await on_top.get_by_role("button", name=self.says(key)).last.click()

    async def sees(self, key):
        found = self.page.get_by_text(self.says(key)).filter(visible=True)
        await expect(found.first).to_be_visible()

    async def check(self, screen):
        """Notes text that does not fit, and words that are not the catalogue's."""
        await expect(self.page.locator(".spinner:visible")).to_have_count(0)
        await self.page.evaluate(TWO_FRAMES)
        known = set(_WORD.findall(f"{self._known} {await self.page.evaluate(_CALENDAR)}".lower()))
        text = _CODE_OR_LINK.sub(" ", await self.page.evaluate(_ALL_TEXT))
        foreign = set(_WORD.findall(text.lower())) - known
        self.faults += [f"{screen}: {word} is not in the catalogue" for word in foreign]
        self.faults += [f"{screen}: {text}" for text in await self.page.evaluate(_MISFITS)]
        if folder := os.environ.get("HOLECARD_SCREENSHOTS"):
            code = self._catalogue["language.locale"]
            await self.page.screenshot(path=f"{folder}/{code}-{screen}.png")

    async def check_dialog(self, screen, *keys):
        """Opens it by those presses, unfolds it, checks it and closes it."""
        await self.press(*keys)
        await expect(self.page.locator("dialog").last).to_be_visible()
        await self.page.evaluate(
            "for (const at of document.querySelectorAll('details')) at.open = 1"
        )
        await self.check(screen)
        await self.page.evaluate("for (const at of document.querySelectorAll('dialog')) at.close()")
        await expect(self.page.locator("dialog")).to_have_count(0)
