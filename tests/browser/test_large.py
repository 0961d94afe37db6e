"""The Large switch. That every page has it and follows it is checked in test_every_page.py."""

from playwright.sync_api import expect

from tests.support.pages import SMALLEST_LARGE_TEXT, TABLET, assert_no_sideways_scroll, small_text
from tests.support.playing import sit_down
from tests.support.tables import athlete_table, crowded_rummy

SWITCH = "Large text and cards"


def test_one_switch_enlarges_the_table_at_once_and_the_device_remembers_it(open_page, berg):
    table = athlete_table([berg.grandma, berg.child, berg.adult, "easy"], "R3 G9 B3 P1 P2|R4 O3|R5|R6", hints=True)
    page = sit_down(open_page, berg.grandma, table, size=TABLET)
    root, last_card = page.locator("html"), page.locator(".hand .card").last

    def sizes():
        parts = (last_card, page.locator("#pile-0 .card").last, page.locator(".seat__name").first)
        return [part.evaluate("part => parseFloat(getComputedStyle(part).fontSize)") for part in parts]

    before = sizes()
    assert small_text(page) == []
    page.get_by_role("button", name="Table menu").click()
    with page.expect_response("**/preferences/size/"):
        page.get_by_label(SWITCH).check()
    page.keyboard.press("Escape")
    assert all(large > small * 1.1 for large, small in zip(sizes(), before, strict=True))
    expect(last_card).to_be_in_viewport(ratio=1)
    felt = page.locator("#board").bounding_box()
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#coach b")).to_be_in_viewport(ratio=1)
    assert page.locator("#board").bounding_box() == felt
    (cookie,) = (each for each in page.context.cookies() if each["name"] == "size")
    assert cookie["expires"] > 0

    page.goto("/")
    assert small_text(page, SMALLEST_LARGE_TEXT) == []
    page.get_by_label(SWITCH).uncheck()
    page.go_back()
    expect(last_card).to_be_visible()
    expect(root).not_to_have_attribute("data-size", "large")


def test_the_fullest_table_has_no_small_text_on_the_narrowest_phone(open_page, berg):
    table = crowded_rummy([berg.grandma, *["easy"] * 7])
    page = sit_down(open_page, berg.grandma, table, size={"width": 320, "height": 568})
    expect(page.locator(".hand .card")).to_have_count(25)
    assert small_text(page) == []
    page.get_by_role("button", name="Table menu").click()
    page.get_by_label(SWITCH).check()
    assert small_text(page) == []
    assert_no_sideways_scroll(page)
