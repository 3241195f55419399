"""A real Chromium, and pages in it that report their own faults."""

import os
import shutil
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urlsplit

from playwright.async_api import async_playwright, expect

DESKTOP = (1280, 800)
PHONE = (390, 844)
SMALL_PHONE = (360, 640)
LANDSCAPE = (844, 390)

INSECURE_HOST = "cardroom.test"
"""Resolves to loopback, and like a LAN address has no clipboard or `crypto.subtle`."""

PATIENCE_MS = 20_000
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"

SOURCES = Path(__file__).parents[2] / "client_demo" / "page"

HEADLESS_SHELL = "chromium-headless-shell"
"""The same engine without the browser around it, which makes a page cheaper to open."""

_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
_UNWANTED_FEATURES = [
    # The address bar's pop-ups cost a second of CPU in every new profile.
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "PreloadTopChromeWebUI",
    "InitialWebUI",
    "SpareRendererForSitePerProcess",
    # This list takes the place of Playwright's own, which keeps the browser off the network.
    "AimEnabled",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
]
_FLAGS = [
    f"--disable-features={','.join(_UNWANTED_FEATURES)}",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1",
]
_REPORT_CSP = """addEventListener("securitypolicyviolation", (event) =>
    reportError(new Error(`CSP: ${event.violatedDirective} blocked ${event.blockedURI}`)))"""
_RUN_AXE = """async () => {
    // Text that is still fading in has not reached its contrast.
    const isBrief = (motion) => motion.effect.getComputedTiming().endTime < 1500;
    const arrivals = document.getAnimations().filter(isBrief);
    await Promise.allSettled(arrivals.map((motion) => motion.finished));
    const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map((at) => `${id}: ${at.html} ${at.failureSummary}`));
}"""


def find_chromium(*preferred):
    named = os.environ.get("HOLECARD_CHROMIUM")
    names = [named] if named else [*preferred, *_NAMES]
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        raise FileNotFoundError("Install Chromium, or name its program in HOLECARD_CHROMIUM.")
    return found


@asynccontextmanager
async def launched(*preferred):
    expect.set_options(timeout=PATIENCE_MS)
    async with async_playwright() as playwright:
        program = find_chromium(*preferred)
        browser = await playwright.chromium.launch(executable_path=program, args=_FLAGS)
        try:
            yield browser
        finally:
            await browser.close()


class Devices:
    """Opens pages, each in a browser profile of its own, and gathers what goes wrong in them."""

    def __init__(self, browser):
        self._browser = browser
        self._contexts = []
        self.faults = []

    async def open(self, url=None, size=DESKTOP, *, motion=False, **context_options):
        """A phone's size also gives it touch. Without `motion`, it asks for reduced motion."""
        width, height = size
        is_phone = min(size) < 500
        options = {
            "viewport": {"width": width, "height": height},
            "has_touch": is_phone,
            "is_mobile": is_phone,
            "reduced_motion": "no-preference" if motion else "reduce",
        }
        context = await self._browser.new_context(**options | context_options)
        self._contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda fault: self.faults.append(fault.error.stack or fault.error))
        await context.add_init_script(_REPORT_CSP)
        page = await context.new_page()
        if url:
            await page.goto(url)
        return page

    async def close(self):
        for context in self._contexts:
            await context.close()


def insecure(url):
    """The same address under a name that the browser does not trust."""
    parts = urlsplit(url)
    return parts._replace(netloc=f"{INSECURE_HOST}:{parts.port}").geturl()


async def check_accessible(page):
    """Fails on whatever axe-core rates as serious or critical."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text(encoding="utf-8"))
    violations = await page.evaluate(_RUN_AXE)
    assert not violations, "\n".join(violations)
