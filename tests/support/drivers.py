"""WebKit and Firefox as Debian ships them. Playwright drives only its own builds of those, so Selenium does it."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from benchmarks.harness.server import free_port
from tests.support.households import PASSWORD
from tests.support.pages import PATIENCE_SECONDS, PHONE

# GTK's toolbar would keep the window wider than a phone.
NARROW_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0; }"
QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.auto": False,
    "browser.region.update.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "toolkit.telemetry.enabled": False,
    # Whatever else would call home cannot look the name up. The site is reached by its number.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
}


def installed(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not installed. .ci/run shows where it comes from."
    return found


def _at_home_in(folder):
    """An environment in which a browser reads and leaves nothing outside the folder."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "WAYLAND_"))}
    return kept | {"HOME": str(folder), "LANGUAGE": "en_GB"}


@contextmanager
def _virtual_screen():
    command = [installed("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            number = screen.stdout.readline().strip()
            assert number, "Xvfb did not start."
            yield f":{number}"
        finally:
            screen.terminate()


@contextmanager
def webkit(folder):
    style = folder / ".config/gtk-3.0/gtk.css"
    style.parent.mkdir(parents=True)
    style.write_text(NARROW_TOOLBAR)
    options = webdriver.WebKitGTKOptions()
    options.binary_location = installed("MiniBrowser", *map(str, Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")))
    options.add_argument("--automation")
    with _virtual_screen() as display:
        env = _at_home_in(folder) | {"DISPLAY": display, "NO_AT_BRIDGE": "1", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(installed("WebKitWebDriver"), port=free_port(), env=env)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox-esr", "firefox")
    options.add_argument("--headless")
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(installed("geckodriver"), port=free_port(), env=_at_home_in(folder))
    with webdriver.Firefox(options, service) as driver:
        yield driver


class Phone:
    """A narrow window on the site. Each step waits for what it needs, as Playwright's do."""

    def __init__(self, driver, site):
        self.driver, self.site = driver, site
        driver.set_window_size(PHONE["width"], PHONE["height"] + 100)  # the toolbar takes the rest

    def until(self, condition, what):
        redrawn_or_covered = (StaleElementReferenceException, ElementClickInterceptedException)
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, poll_frequency=0.05, ignored_exceptions=redrawn_or_covered)
        return wait.until(lambda _: condition(), f"Waited for {what}.")

    def open(self, path):
        self.driver.get(self.site + path)

    def shown(self, selector, text=""):
        """The elements in sight that match the selector and hold the text, right now."""
        found = self.driver.find_elements(By.CSS_SELECTOR, selector)
        return [each for each in found if text in each.get_property("textContent") and each.is_displayed()]

    def see(self, selector, text=""):
        return self.until(lambda: self.shown(selector, text), f"{selector} {text}")[0]

    def tap(self, selector, text=""):
        def tapped():
            if self.driver.find_elements(By.CSS_SELECTOR, ".tap-shield"):  # it would swallow the tap as a double one
                return False
            for element in self.shown(selector, text):
                if element.is_enabled():
                    self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", element)
                    element.click()
                    return True
            return False

        self.until(tapped, f"{selector} {text} to take a tap")

    def sign_in(self, player):
        self.open("/accounts/login/")
        self.see("[name=username]").send_keys(player.user.username)
        self.see("[name=password]").send_keys(PASSWORD)
        self.tap("button", "Sign in")
        self.see("html[data-connection=online]")

    def sit_down(self, table):
        self.open(table.get_absolute_url())
        self.see("html[data-connection=online]")
