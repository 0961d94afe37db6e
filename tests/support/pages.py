"""Screen sizes, and what every page must live up to."""

from axe_playwright_python.sync_playwright import Axe

PATIENCE_SECONDS = 60  # only a failing test waits this long
PHONE = {"width": 360, "height": 740}
TABLET = {"width": 1024, "height": 768}
DESKTOP = {"width": 1280, "height": 800}
TV = {"width": 1920, "height": 1080}
OVERHANG = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def assert_accessible(page):
    found = Axe().run(page).response["violations"]
    grave = [violation for violation in found if violation["impact"] in ("serious", "critical")]
    assert [(violation["id"], [node["html"][:150] for node in violation["nodes"][:3]]) for violation in grave] == []


def assert_no_sideways_scroll(page):
    assert page.evaluate(OVERHANG) <= 0
