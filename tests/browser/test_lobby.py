"""The lobby under quick fingers, and on two screens at once."""

import pytest
from playwright.sync_api import expect

from games.tables.models import Table
from games.tables.services import lobby
from tests.support.pages import STOP_THE_CLOCK
from tests.support.playing import sit_down
from tests.support.tables import ATHLETE, KORT_OG_LANG

COUNT_TAPS = "heard = 0; document.addEventListener('click', () => heard++)"


@pytest.mark.parametrize("link", ["fast", "slow"])
def test_a_double_tap_seats_one_computer_and_lands_on_nothing_else(open_page, berg, link):
    table = lobby.open_lobby(berg.adult, ATHLETE)
    page, held = sit_down(open_page, berg.adult, table, has_touch=True), []
    page.evaluate(f"{STOP_THE_CLOCK}; {COUNT_TAPS}")
    page.route("**/seats/", lambda route: held.append(route) if link == "slow" else route.continue_(), times=1)
    box = page.get_by_role("button", name="Easy").bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    with page.expect_request("**/seats/"):
        page.touchscreen.tap(*spot)
    if link == "slow":
        page.evaluate("now += 3000")
        page.touchscreen.tap(*spot)
        page.evaluate("now += 3000")
        held[0].continue_()
    expect(page.locator(".lobby__seat")).to_have_count(2)
    expect(page.locator("#seats.htmx-request")).to_have_count(0)
    page.touchscreen.tap(*spot)
    assert (page.evaluate("heard"), table.seats.count()) == (1, 2)

    page.evaluate("now += 1000")
    page.locator("#robot-easy").tap()
    expect(page.locator(".lobby__seat")).to_have_count(3)


def test_settings_saved_on_one_screen_reach_the_other_and_spare_what_is_being_typed(open_page, berg):
    table = lobby.open_lobby(berg.adult, KORT_OG_LANG)
    lobby.sit(table, berg.child)
    kari, ase = (sit_down(open_page, who, table) for who in (berg.adult, berg.grandma))
    for page in kari, ase:
        page.get_by_text("House rules and settings").click()
    ase.get_by_label("What a joker in hand costs").fill("50")
    ase.get_by_role("group", name="Time to knock").get_by_label("5 s").check()
    kari.get_by_label("Hints for everyone").check()
    kari.get_by_role("button", name="Two rounds").click()
    expect(ase.get_by_label("Hints for everyone")).to_be_checked()
    expect(ase.get_by_label("What a joker in hand costs")).to_have_value("50")
    ase.get_by_role("button", name="Start the game").click()
    expect(kari.locator("#hand .card").first).to_be_visible()
    table = Table.objects.get()
    assert (table.options["rounds"], table.options["joker_points"], table.knock_window) == ([1, 4], 50, 5)
    assert table.hints
