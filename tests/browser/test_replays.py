import json

from django.urls import reverse
from playwright.sync_api import expect

from games.bots.selfplay import play_game
from tests.support.pages import DESKTOP, assert_accessible, assert_no_sideways_scroll
from tests.support.replays import MISSED_MEDAL, recorded_game


def test_a_child_sees_how_the_medal_could_have_been_won(open_page, berg):
    game = recorded_game(berg.family, [berg.child, berg.grandma], MISSED_MEDAL)
    page = open_page(berg.child, reverse("replays:game", args=[game.pk]))
    words = page.locator(".frame__words")
    expect(page.get_by_role("img", name="blue 10")).to_be_visible()

    page.get_by_role("button", name="Next round").click()
    expect(words).to_contain_text("Åse wins a medal!")
    expect(page.locator("#coach")).to_have_count(0)

    page.get_by_role("button", name="Turn 1").click()
    expect(page.locator("#coach")).to_contain_text("Ola could have won a medal in this turn.")
    page.get_by_role("button", name="Show how").click()
    expect(words).to_contain_text("Can you find the way?")
    assert_accessible(page)
    assert_no_sideways_scroll(page)

    page.get_by_role("button", name="Play by itself").click()
    expect(words).to_contain_text("Ola wins a medal!")
    expect(page.locator("#autoplay")).to_have_attribute("aria-pressed", "false")

    page.get_by_role("button", name="Back to the game").click()
    expect(words).to_contain_text("The game begins")
    page.get_by_role("button", name="Next move").click()
    expect(page.locator("#spoken")).to_contain_text("Ola plays green 7 on green 8")

    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    assert json.loads(download.value.path().read_bytes())["players"] == ["Ola", "Åse"]


def test_kort_og_lang_is_stepped_through_by_keyboard(open_page, berg):
    record = play_game("kort-og-lang", ["normal"] * 3, 2, options={"rounds": [1, 4, 7]})
    game = recorded_game(berg.family, [berg.child, berg.grandma, "normal"], record.to_json())
    page = open_page(berg.adult, reverse("replays:game", args=[game.pk]), size=DESKTOP)
    frame, place = page.locator(".frame"), page.locator("#place")

    # Quick presses all count, though each frame comes from the server.
    for key in ["ArrowRight"] * 6 + ["ArrowLeft"]:
        page.keyboard.press(key)
    expect(frame).to_have_attribute("data-at", "6")
    page.wait_for_url("**?at=6")
    page.reload()
    expect(frame).to_have_attribute("data-at", "6")

    page.keyboard.press("Home")
    page.keyboard.press("PageDown")
    expect(place).to_contain_text("Round 4")
    expect(page.locator(".open-seat__hand .card")).to_have_count(3 * 8)
    page.keyboard.press("Shift+ArrowLeft")
    expect(place).to_contain_text("Round 1")
    expect(frame).to_contain_text("and goes out!")

    page.keyboard.press("End")
    expect(frame).to_contain_text("Winner")
    page.keyboard.press("Space")
    expect(frame).to_have_attribute("data-at", "2")
    page.keyboard.press("Home")
    expect(page.locator("#autoplay")).to_have_attribute("aria-pressed", "false")
    page.get_by_role("slider").fill("12")
    expect(frame).to_have_attribute("data-at", "12")
