from django.urls import reverse
from playwright.sync_api import expect

from games.ledger.models import Game
from tests.browser.test_ledger import assert_usable, enter, press, shown
from tests.support.ledger import results


def test_a_game_is_added_kept_on_two_phones_and_found_in_the_season(berg, open_page):
    kari = open_page(berg.adult, reverse("ledger:new_pad"))
    kari.get_by_role("link", name="Add a game").click()
    kari.get_by_label("Name", exact=True).fill("Bondebridge")
    kari.get_by_role("radio", name="Bullseye").check()
    kari.locator("summary").get_by_text("Rounds").click()
    kari.get_by_label("A fixed number").check()
    kari.get_by_label("How many rounds?").fill("1")
    expect(kari.get_by_label("The total that ends the game")).to_be_hidden()
    press(kari, "Add the game")
    for name in ("Ola", "Kari"):
        kari.get_by_role("checkbox", name=name).check()
    press(kari, "Open the score pad")
    kari.wait_for_url("**/pad/")

    ola = open_page(berg.child, kari.url)
    ola.click("#seat-1-0")
    for key in ("Minus", "5", "+", "2"):
        press(ola, key)
    expect(ola.locator("output")).to_have_text("= -3")
    assert_usable(ola)
    press(ola, "Save")
    expect(shown(kari, 1, 0)).to_have_text("-3")
    enter(kari, 1, 1, "12")
    expect(shown(ola, 1, 1)).to_have_text("12")
    press(kari, "Finish the game")
    expect(ola.get_by_role("heading", name="The game is over")).to_be_visible()

    # A game with one loser, for the same two.
    kari.goto(reverse("own:add"))
    kari.get_by_role("button", name="Old maid").click()
    kari.get_by_role("link", name="Same as last time: Ola, Kari").click()
    kari.wait_for_url("**players=*")
    press(kari, "Open the score pad")
    kari.click("#seat-0")
    press(kari, "Lost")
    press(kari, "Finish the game")
    expect(kari.get_by_role("link", name="Play again")).to_be_visible()
    assert results(Game.objects.latest("pk")) == [("Ola", None, 2), ("Kari", None, 1)]

    ola.goto(reverse("seasons:current"))
    expect(ola.get_by_role("row").nth(1)).to_contain_text("Kari")
    expect(ola.get_by_role("row").nth(1).locator("td.num").first).to_have_text("2")
    ola.get_by_role("link", name="Bondebridge").click()
    expect(ola.get_by_role("row").nth(1).locator("td.num").first).to_have_text("1")
