"""Someone who uses the page through Selenium, by its labels and its visible text."""

import re

from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.waiting import PATIENCE

_PASSING = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
_READY_BUTTONS = """return [...document.querySelectorAll("button, a, [role=button]")]
    .filter((it) => it.checkVisibility() && !it.matches(":disabled, [aria-disabled=true]"))
    .map((it) => [it, it.getAttribute("aria-label") ?? it.innerText])"""
_WATCH_FOR_PRESS = """const [button] = arguments;
    window.pressed = false;
    addEventListener("click", ({ target, defaultPrevented }) => {
        // A press that the page takes has already put its button under guard.
        const wasReady = button.ariaDisabled !== "true" || "guarded" in button.dataset;
        window.pressed = button.contains(target) && wasReady && !defaultPrevented;
    }, { capture: true, once: true })"""
_WATCH_FOR_FAULTS = """window.faults = [];
    addEventListener("error", (event) => faults.push(event.message));
    addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective))"""


class Visitor:
    def __init__(self, driver):
        self.driver = driver

    def open(self, url):
        self.driver.get(url)
        self.driver.execute_script(_WATCH_FOR_FAULTS)

    def reload(self):
        self.check_for_faults()
        self.driver.refresh()
        self.driver.execute_script(_WATCH_FOR_FAULTS)

    def check_for_faults(self):
        """Uncaught errors since the page loaded. WebKit's driver cannot watch from any earlier."""
        faults = self.driver.execute_script("return window.faults")
        assert faults == [], faults

    def text(self, within="body"):
        script = "return document.querySelector(arguments[0])?.innerText ?? ''"
        return " ".join(self.driver.execute_script(script, within).split())

    def sees(self, text, within="body"):
        self.waits_until(lambda: text in self.text(within), f"{text!r} shows in {within}")

    def button(self, name):
        """The last one that takes a press, and whose name starts so. Dialogs come last."""
        pattern = re.compile(rf"\s*{re.escape(name)}(?!\w)")
        buttons = reversed(self.driver.execute_script(_READY_BUTTONS))
        return next((button for button, label in buttons if pattern.match(label)), None)

    def press(self, *names):
        for name in names:
            self.waits_until(lambda name=name: self._click(name), f"{name} takes a press")

    def waits_until(self, is_true, what):
        try:
            WebDriverWait(self.driver, PATIENCE, 0.05, _PASSING).until(lambda _: is_true())
        except TimeoutException:
            raise AssertionError(f"Waited until {what}. The page says: {self.text()}") from None

    def _click(self, name):
        """The page may guard or move a button just after it was found, so a click can miss."""
        if not (button := self.button(name)):
            return False
        self.driver.execute_script(_WATCH_FOR_PRESS, button)
        button.click()
        return self.driver.execute_script("return window.pressed")
