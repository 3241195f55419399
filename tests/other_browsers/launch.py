"""A real Firefox and a real WebKit, driven by Selenium.

Each driver is named by its path, so Selenium Manager, which downloads drivers and sends
statistics, never runs.
"""

import os
import shutil
import subprocess
import sysconfig
import tempfile
from contextlib import contextmanager

from selenium import webdriver


def find_program(*names):
    path = os.pathsep.join([*os.get_exec_path(), sysconfig.get_path("scripts")])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    raise FileNotFoundError(f"{names[0]} is not on the PATH. scripts/test installs it.")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = find_program("firefox-esr", "firefox")
    options.add_argument("--headless")
    # With no names and no proxy, its own background requests go nowhere.
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    service = webdriver.FirefoxService(find_program("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit():
    """The engine of Safari and of every browser on an iPhone. This build needs a screen."""
    with _virtual_screen() as display, tempfile.TemporaryDirectory() as home:
        variables = {"DISPLAY": display, "GDK_BACKEND": "x11", "HOME": home}
        service = webdriver.WebKitGTKService(
            find_program("WebKitWebDriver"), env=os.environ | variables
        )
        with webdriver.WebKitGTK(service=service) as driver:
            yield driver


@contextmanager
def _virtual_screen():
    command = [find_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            number = screen.stdout.readline().strip()
            assert number, "Xvfb did not start."
            yield f":{number}"
        finally:
            screen.terminate()
