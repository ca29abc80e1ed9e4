"""The pages are tested in a real browser, where Chromium and its driver are installed."""

import os
import shutil
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

QUIET = ("--disable-background-networking", "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND")


class Browser(webdriver.Chrome):
    def open(self, page, width=1400, height=900, *, touch=False):
        size = {"width": width, "height": height, "deviceScaleFactor": 2 if touch else 1, "mobile": touch}
        self.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        self.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": touch})
        self.get("about:blank")
        self.get(page.as_uri())

    def one(self, selector):
        return self.find_element("css selector", selector)

    def all(self, selector):
        return self.find_elements("css selector", selector)

    def texts(self, selector):
        return self.value(f"[...document.querySelectorAll({selector!r})].map(found => found.innerText)")

    def value(self, expression):
        """Of JavaScript, once the page has been drawn."""
        script = f"requestAnimationFrame(() => requestAnimationFrame(async () => arguments[0](await ({expression}))))"
        return self.execute_async_script(script)

    def is_in_sight(self, element):
        script = "const {x, y} = arguments[0].getBoundingClientRect(); return document.elementFromPoint(x + 3, y + 3)"
        return self.execute_script(
            "return arguments[0].contains(arguments[1])", element, self.execute_script(script, element)
        )

    def clipboard(self):
        self.execute_cdp_cmd(
            "Browser.grantPermissions", {"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]}
        )
        return self.value("navigator.clipboard.readText()")

    @contextmanager
    def saving(self, file):
        self.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(file.parent)})
        yield
        WebDriverWait(self, 60, 0.05).until(lambda _: file.exists() and file.stat().st_size)


@pytest.fixture(scope="session")
def chromium():
    driver = shutil.which("chromedriver")
    if not driver:
        pytest.skip("Chromium's driver is not installed")
    options = webdriver.ChromeOptions()
    for argument in ("--headless", "--disable-gpu", "--window-size=1500,1100", *QUIET):
        options.add_argument(argument)
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # Chromium refuses to start its sandbox as root
        options.add_argument("--no-sandbox")
    with Browser(options, webdriver.ChromeService(driver)) as started:
        yield started


@pytest.fixture
def browser(chromium):
    """A script's error, or any request to a server, fails the test."""
    yield chromium
    assert chromium.get_log("browser") == []
