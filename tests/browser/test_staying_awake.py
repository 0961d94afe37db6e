"""The screen stays on during a game. A headless browser has no screen, so the tests watch what the page asks of it."""

from playwright.sync_api import expect

from games.ledger.services.pads import open_pad
from tests.support.tables import KORT_OG_LANG, rummy_table

# As WebKit's WakeLock.cpp has it: refused until there has been a tap, and lost when the page is hidden.
SAFARIS_LOCK = """
    let tapped = false;
    const locks = [];
    addEventListener("click", () => (tapped = true), true);
    window.held = () => locks.filter(({ released }) => !released).length;
    window.hide = (hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        if (hidden) locks.forEach((lock) => lock.release());
        document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    };
    navigator.wakeLock.request = async () => {
        if (!tapped || document.hidden) throw new DOMException("", "NotAllowedError");
        locks.push({ released: false, release() { this.released = true; } });
        return locks.at(-1);
    };
"""
IPAD_ON_PLAIN_HTTP = """
    delete Navigator.prototype.wakeLock;
    Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
"""


def test_a_table_takes_the_lock_at_the_first_tap_and_keeps_it_until_the_game_is_over(open_page, berg):
    page = open_page(berg.adult)
    page.add_init_script(SAFARIS_LOCK)
    page.on("dialog", lambda question: question.accept())
    page.goto(rummy_table([berg.adult, berg.child], "9S 8S|KH QH").get_absolute_url())

    def holds(count):
        page.wait_for_function("count => held() === count", arg=count)

    holds(0)
    page.get_by_role("button", name="Table menu").click()
    holds(1)
    page.evaluate("hide(true)")
    holds(0)
    page.evaluate("hide(false)")
    holds(1)
    page.get_by_label("Keep the screen on").uncheck()
    holds(0)
    page.get_by_label("Keep the screen on").check()
    holds(1)
    page.get_by_role("button", name="Abandon").click()
    holds(0)


def test_without_a_lock_the_pad_plays_a_film_that_safari_counts_until_it_is_forgotten(open_page, berg):
    page = open_page(berg.adult)
    page.add_init_script(IPAD_ON_PLAIN_HTTP)
    page.clock.install()
    page.goto(open_pad(berg.family, KORT_OG_LANG, [berg.adult, berg.child], options={}).get_absolute_url())
    film = page.locator("video")

    page.get_by_role("heading", level=1).click()
    page.wait_for_function("film => film.currentTime > 0", arg=film.element_handle())
    assert film.evaluate("film => film.videoWidth && film.webkitAudioDecodedByteCount && !film.muted && !film.loop")
    film.evaluate("film => film.currentTime = 25")
    page.wait_for_function("film => film.currentTime < 20", arg=film.element_handle())
    expect(film).to_have_js_property("paused", False)

    page.clock.fast_forward("31:00")
    expect(film).to_have_js_property("paused", True)
