import re

from django.urls import reverse
from playwright.sync_api import expect

from benchmarks.families import random_games
from benchmarks.history import pages
from games.ledger import audit
from games.ledger.models import Game
from games.ledger.queries import sheet_of
from games.ledger.services.bulk import add_finished_games
from tests.support.ledger import everyone, pad, results
from tests.support.pages import TV, assert_accessible, assert_no_sideways_scroll


def assert_usable(page):
    assert_accessible(page)
    assert_no_sideways_scroll(page)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def enter(page, number, seat, text):
    page.click(f"#seat-{number}-{seat}")
    page.keyboard.type(text)
    page.keyboard.press("Enter")


def shown(page, number, seat):
    return page.locator(f"#cell-{number}-{seat} [data-shows]")


def test_twelve_rounds_on_two_phones_and_a_correction(berg, open_page):
    kari = open_page(berg.adult, reverse("ledger:new_pad"))
    for name in ("Åse", "Ola", "Kari"):
        kari.get_by_role("checkbox", name=name).check()
    assert_usable(kari)
    press(kari, "Open the score pad")
    expect(kari.get_by_text("Åse deals 3 cards each")).to_be_visible()
    game = Game.objects.get()
    ola = open_page(berg.child, game.get_absolute_url())
    tv = open_page(berg.grandma, reverse("ledger:tv", args=[game.pk]), size=TV)

    # Round 1: a sum on the keys, cards tapped, and going out. Ola's keypad stays as it is while Kari saves.
    ola.click("#seat-1-1")
    press(ola, "Cards left in hand")
    for card in ("AS", "JK", "4C"):
        ola.click(f"#keypad [data-card='{card}']")
    kari.click("#seat-1-0")
    for key in "15+10+4":
        press(kari, key)
    expect(kari.locator("#keypad output")).to_have_text("= 29")
    assert_usable(kari)
    press(kari, "Save")
    expect(shown(ola, 1, 0)).to_have_text("29")
    press(ola, "Save")
    kari.click("#seat-1-2")
    press(kari, "Went out")
    expect(tv.get_by_text("Ola deals 5 cards each")).to_be_visible()
    expect(tv.locator(".pad-tv__standings li")).to_have_text(
        [re.compile(row) for row in (r"1\s*Kari\s*0", r"2\s*Åse\s*29", r"3\s*Ola\s*39")]
    )

    # Round 2 is typed without a connection, and round 3 is begun. Kari writes one of the same scores meanwhile.
    ola.context.set_offline(True)
    for number, seat, text in ((2, 0, "0"), (2, 1, "10+2"), (2, 2, "30"), (3, 0, "8")):
        enter(ola, number, seat, text)
    expect(ola.get_by_text("Kept on this device")).to_be_visible()
    enter(kari, 2, 2, "35")
    expect(kari.locator(".is-unsent")).to_have_count(0)
    ola.click("#seat-3-1")
    ola.keyboard.type("7+")
    phone = ola.context
    ola.close()
    phone.set_offline(False)
    ola = phone.new_page()
    ola.goto(game.get_absolute_url())
    expect(ola.get_by_text("Kari has just written 35 for Kari in round 2")).to_be_visible()
    press(ola, "Keep 35")
    expect(shown(kari, 3, 0)).to_have_text("8")
    ola.click("#seat-3-1")
    expect(ola.locator("#keypad input")).to_have_value("7+")
    ola.keyboard.press("Enter")
    expect(shown(kari, 3, 1)).to_have_text("7")

    # An odd entry gets a question, and is there to be changed.
    enter(kari, 3, 2, "9")
    expect(kari.get_by_text("Nobody went out in round 3")).to_be_visible()
    press(kari, "No, change it")
    expect(kari.locator("#keypad input")).to_have_value("9")
    press(kari, "Went out")

    later = [[0, 40, 50] if number % 2 else [45, 0, 33] for number in range(4, 13)]
    for number, scores in enumerate(later, 4):
        for seat, score in enumerate(scores):
            enter(ola if seat == 1 else kari, number, seat, str(score))
    ola.click("#cell-2-1")
    ola.keyboard.type("14")
    ola.keyboard.press("Enter")
    expect(shown(kari, 2, 1)).to_have_text("14")
    assert_usable(kari)
    press(kari, "Finish the game")
    for screen in (ola, tv):
        expect(screen.get_by_role("heading", name="The game is over")).to_be_visible()
    assert_usable(tv)
    assert sheet_of(game).scores == [[29, 39, 0], [0, 14, 35], [8, 7, 0], *later]
    assert results(game) == [("Åse", 262, 2), ("Ola", 220, 1), ("Kari", 400, 3)]

    kari.get_by_role("link", name="Correct the scores").click()
    kari.get_by_label("Ola, 12").fill("45+5")
    kari.get_by_label("Reason").fill("A joker under the plate")
    assert_usable(kari)
    press(kari, "Save the correction")
    expect(kari.get_by_text("A joker under the plate")).to_be_visible()
    expect(kari.locator(".podium li").first).to_contain_text("Åse")
    assert_usable(kari)
    press(kari, "Undo")
    expect(kari.locator(".podium li").first).to_contain_text("Ola")
    assert list(audit.mismatches()) == []


def test_medals_are_tapped_even_without_a_connection(berg, open_page):
    game = pad(berg, "athlete", medals=2)
    ola = open_page(berg.child, game.get_absolute_url(), color_scheme="dark")
    ola.dblclick("#seat-0")
    expect(ola.locator(".sheet tbody tr")).to_have_count(1)
    assert_usable(ola)
    ola.context.set_offline(True)
    for button in ("#seat-1", "#take-back", "#seat-2", "#seat-2"):
        ola.click(button)
    expect(ola.locator("#seat-2 [data-shows]")).to_have_text("2")
    ola.context.set_offline(False)
    press(ola, "Finish the game")
    expect(ola.get_by_text("Game finished")).to_be_visible()
    assert results(game) == [("Kari", 1, 2), ("Åse", 0, 3), ("Ola", 2, 1)]


def test_the_history_pages(berg, open_page):
    add_finished_games(berg.family, random_games(everyone(berg), 24, years=3))
    page, paths = open_page(berg.grandma, reverse("ledger:history")), pages(berg.family)
    page.get_by_label("Game", exact=True).select_option("athlete")
    expect(page.locator(".game-card")).to_have_count(6)
    assert_usable(page)
    for name in ("players", "player, kort og lang", "head to head", "record book"):
        page.goto(paths[name])
        assert_usable(page)
