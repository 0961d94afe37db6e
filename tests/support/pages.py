"""Screen sizes, and what every page must live up to."""

from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT

PATIENCE_SECONDS = 60  # only a failing test waits this long
PHONE = {"width": 360, "height": 740}
TABLET = {"width": 1024, "height": 768}
DESKTOP = {"width": 1280, "height": 800}
TV = {"width": 1920, "height": 1080}
OVERHANG = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
# The page's own clock says how far apart two taps are, however slow this machine is.
STOP_THE_CLOCK = "now = 1e6; Object.defineProperty(Event.prototype, 'timeStamp', { get: () => now })"
SMALL_TEXT = (Path(__file__).parent / "small_text.js").read_text(encoding="utf-8")
SMALLEST_TEXT = 13
SMALLEST_LARGE_TEXT = 16
# Axe's lesser rules are not run at all, and it describes nothing that passed: both take much of its time.
GRAVE_VIOLATIONS = """async ({ within = document, without = [], ...options }) => {
    const lesser = axe._audit.rules.filter(({ impact }) => ["minor", "moderate"].includes(impact));
    const rules = Object.fromEntries([...lesser.map(({ id }) => id), ...without].map(id => [id, { enabled: false }]));
    const { violations } = await axe.run(within, { ...options, rules, resultTypes: ["violations"], selectors: false });
    return violations.map(({ id, nodes }) => `${id} ${nodes[0].html.slice(0, 150)}`);
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def grave_violations(page, **options):
    """What axe finds serious or critical."""
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(GRAVE_VIOLATIONS, options)


def assert_accessible(page):
    assert grave_violations(page) == []


def assert_no_sideways_scroll(page):
    assert page.evaluate(OVERHANG) <= 0


def small_text(page, least=SMALLEST_TEXT, within="body"):
    return page.eval_on_selector(within, SMALL_TEXT, least)
