"""Someone who uses the page by its accessible names, with a pointer or by keyboard alone."""

import json
import re

from playwright.async_api import expect

from tests.browser.felt import Felt
from tests.support.waiting import eventually

MOST_TABS = 80
GAME_KEYS = {
    "Add $25": "3",
    "Hit": "h",
    "Stand": "s",
    "Double": "d",
    "Split": "p",
    "Surrender": "r",
}
_BACK_AND_FORTH = """() => new Promise((caught) => {
    let moves = 0;
    addEventListener("popstate", () => ++moves === 2 && caught());
    history.back();
})"""


def starting_with(words):
    return re.compile(rf"^{re.escape(words)}(?!\w)")


class Person:
    def __init__(self, page, *, keyboard=False):
        self.page = page
        self.felt = Felt(page)
        self.seat = self.felt.my_seat
        self._keyboard = keyboard
        self._frames = []

    @property
    def dialog(self):
        """The one on top."""
        return self.page.get_by_role("dialog").last

    def button(self, name):
        """Of several, the last: an open dialog comes after the page."""
        return self.page.get_by_role("button", name=starting_with(name)).last

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    async def press(self, *names):
        for name in names:
            await self.activate(self.button(name))
            if name == "Menu":
                # It loads on demand, and some of its entries are also in the bar behind it.
                await expect(self.page.locator("dialog.menu")).to_be_visible()

    async def activate(self, control, key="Enter"):
        if self._keyboard:
            await self._tab_to(control)
            await self.page.keyboard.press(key)
        else:
            await control.click()

    async def play(self, *names):
        """Presses the table's own buttons, which have keys of their own."""
        for name in names:
            if self._keyboard and name in GAME_KEYS:
                await expect(self.felt.button(name)).to_be_enabled()
                await self.page.keyboard.press(GAME_KEYS[name])
            else:
                await self.activate(self.felt.button(name))

    async def type(self, label, text):
        if self._keyboard:
            await self._tab_to(self.field(label))
            await self.page.keyboard.press("ControlOrMeta+a")
            await self.page.keyboard.insert_text(text)
        else:
            await self.field(label).fill(text)

    async def submit(self, label, text):
        await self.type(label, text)
        await self.page.keyboard.press("Enter")

    async def dismiss(self):
        """Closes the dialog on top."""
        dialog = await self.dialog.element_handle()
        await (self.page.keyboard.press("Escape") if self._keyboard else self._click_close())
        await self.page.wait_for_function("dialog => !dialog.isConnected", arg=dialog)

    async def go_back(self):
        """The browser's Back, for when the page will catch it and put the history as it was."""
        await self.page.evaluate(_BACK_AND_FORTH)

    async def wake(self):
        """As when a phone is picked up again."""
        await self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    async def open_another_tab(self, url):
        tab = Person(await self.page.context.new_page(), keyboard=self._keyboard)
        tab.page.on("websocket", lambda socket: socket.on("framereceived", tab._note_frame))
        await tab.page.goto(url)
        return tab

    async def hears_that_i_am_here_twice(self):
        """For a tab from `open_another_tab`. The page shows no sign of it."""
        await eventually(
            lambda: any(each.get("audience", each).get("connected_twice") for each in self._frames)
        )

    async def open_tab(self, name):
        """Chat, People or Log. On a phone this leaves a sheet open."""
        await expect(self.button("Menu")).to_be_attached()
        if not await self.page.get_by_role("tab").count():
            await self.press("Chat")
        await self._pick(self.page, "tab", name, selected=True)

    async def choose(self, group, name):
        """One of a group of radio buttons."""
        await self._pick(self.page.get_by_role("group", name=group), "radio", name, checked=True)

    async def rename(self, name):
        await self.submit("Your name", name)
        await expect(self.field("Your name")).to_have_count(0)

    async def sees(self, text):
        await expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    async def is_told(self, text):
        await expect(self.page.locator(".toasts")).to_contain_text(text)

    async def finds_in_log(self, *lines):
        for line in lines:
            await expect(self.page.locator("[aria-label='Table log']")).to_contain_text(line)

    def _note_frame(self, text):
        self._frames.append(json.loads(text))

    async def _pick(self, within, role, name, **picked):
        done = within.get_by_role(role, name=name, **picked)
        if self._keyboard:
            await self._tab_to(within.get_by_role(role, **picked))
            for _ in range(await within.get_by_role(role).count()):
                if not await done.count():
                    await self.page.keyboard.press("ArrowRight")
        else:
            await within.get_by_role(role, name=name).click()
        await expect(done).to_be_attached()

    async def _click_close(self):
        await self.dialog.get_by_role("button", name="Close", exact=True).click()

    async def _tab_to(self, control):
        await expect(control).to_be_visible()
        await expect(control).to_be_enabled()
        for _ in range(MOST_TABS):
            if await control.evaluate("control => control === document.activeElement"):
                return
            await self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {control}")
