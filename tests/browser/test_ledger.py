import re

from django.conf import settings
from django.urls import reverse
from playwright.sync_api import expect

from benchmarks.families import random_games
from benchmarks.history import pages
from games.ledger import audit
from games.ledger.models import Game
from games.ledger.queries import sheet_of
from games.ledger.services.bulk import add_finished_games
from games.ledger.services.pads import finish_pad
from tests.support.households import PASSWORD
from tests.support.ledger import everyone, pad, results, score_round
from tests.support.pages import TV, assert_accessible, assert_no_sideways_scroll
from tests.support.tables import athlete_table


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


def test_going_back_to_a_new_pad_keeps_the_order_of_the_seats(berg, open_page):
    kari, order = open_page(berg.adult, reverse("ledger:new_pad")), ["Ola", "Åse", "Kari"]
    for name in order:
        kari.get_by_role("checkbox", name=name).check()
    press(kari, "Open the score pad")
    kari.wait_for_url("**/pad/")
    kari.go_back()
    press(kari, "Open the score pad")
    kari.wait_for_url("**/pad/")
    assert [[name for name, *_ in results(game)] for game in Game.objects.all()] == [order, order]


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
    expect(tv.locator(".tv-standings li")).to_have_text(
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
    expect(ola.get_by_role("heading", name="The game is over")).to_be_visible()
    press(ola, "Save as a picture")
    expect(ola.get_by_role("dialog").get_by_role("img")).to_have_accessible_name(re.compile("1. Ola 220 points"))
    expect(tv.get_by_role("heading", name="Ola wins!")).to_be_visible()
    assert_usable(tv)
    assert sheet_of(game).scores == [[29, 39, 0], [0, 14, 35], [8, 7, 0], *later]
    assert results(game) == [("Åse", 262, 2), ("Ola", 220, 1), ("Kari", 400, 3)]

    kari.get_by_role("link", name="Correct the scores").click()
    kari.get_by_label("Ola, 12").fill("45+5")
    kari.get_by_label("Reason").fill("A joker under the plate")
    assert_usable(kari)
    press(kari, "Save the correction")
    expect(kari.get_by_text("Nobody went out in round 12")).to_be_visible()
    press(kari, "Yes, save it")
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


def centre(page, selector):
    """Found and measured in one step, since a refresh may replace the element."""
    box = page.evaluate("(selector) => document.querySelector(selector).getBoundingClientRect().toJSON()", selector)
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def stop_the_clock(page):
    page.clock.install(time=0)
    page.clock.pause_at(3600)


def double_tap(page, selector):
    """As Safari sends it: two clicks that are both number 1. Then a second goes by."""
    spot = centre(page, selector)
    for _tap in range(2):
        page.mouse.click(*spot)
    page.clock.run_for(1000)


def test_a_double_tap_counts_once(berg, open_page):
    game, medals = pad(berg), pad(berg, "athlete")
    ola = open_page(berg.child, game.get_absolute_url())
    stop_the_clock(ola)
    for seat in range(3):  # some rows lie under a key, and some under the backdrop
        double_tap(ola, f"#seat-1-{seat}")
        expect(ola.locator("#keypad input")).to_be_visible()
        expect(ola.locator("#keypad input")).to_have_value("")
        ola.keyboard.press("Escape")
    double_tap(ola, "#seat-1-0")
    double_tap(ola, "[data-key='5']")
    double_tap(ola, "#keypad [value=save]")
    expect(shown(ola, 1, 0)).to_have_text("55")
    assert ola.url.endswith(game.get_absolute_url())

    ola.goto(medals.get_absolute_url())
    ola.context.set_offline(True)  # so that the page shows every tap at once
    for won in ("1", "2"):
        double_tap(ola, "#seat-0")
        expect(ola.locator("#seat-0 [data-shows]")).to_have_text(won)


def test_a_tap_survives_another_phones_score(berg, open_page):
    game = pad(berg)
    ola = open_page(berg.child, game.get_absolute_url())
    stop_the_clock(ola)
    ola.mouse.move(*centre(ola, "#seat-1-0"))
    ola.mouse.down()
    score_round(game, 1, None, 7)
    with ola.expect_event("requestfinished", lambda request: request.url == ola.url):
        ola.dispatch_event("body", "family-changed")
    ola.mouse.up()
    expect(ola.locator("#keypad")).to_be_visible()
    ola.clock.resume()
    expect(shown(ola, 1, 1)).to_have_text("7")


def test_the_keypad_forgets_what_was_cancelled_rejected_or_retyped(berg, open_page):
    game = pad(berg)
    ola = open_page(berg.child, game.get_absolute_url())
    typed = ola.locator("#keypad input")
    ola.click("#seat-1-0")
    ola.keyboard.type("9+9")
    press(ola, "Close")
    ola.click("#seat-1-0")
    expect(typed).to_have_value("")
    ola.keyboard.type("250")
    press(ola, "Save")
    press(ola, "No, change it")
    expect(typed).to_have_value("250")
    for key in ("2", "5", "Save"):
        press(ola, key)
    expect(ola.locator(".is-unsent")).to_have_count(0)

    ola.context.set_offline(True)
    for text in ("310", "31"):
        enter(ola, 1, 1, text)
    ola.context.set_offline(False)
    expect(ola.locator(".is-unsent")).to_have_count(0)
    assert [[entry.value for entry in cell.entries] for cell in sheet_of(game).line(1)] == [[25], [31], []]


def test_a_score_left_on_a_closed_page_is_told_of_when_the_game_is_over(berg, open_page):
    game = pad(berg)
    score_round(game, 1, 0, 5, 9)
    ola = open_page(berg.child, game.get_absolute_url())
    phone = ola.context
    phone.set_offline(True)
    ola.click("#cell-1-2")
    ola.keyboard.type("19")
    ola.keyboard.press("Enter")
    expect(ola.get_by_text("as soon as the connection is back")).to_be_visible()
    ola.close()
    finish_pad(game, by=berg.adult)
    phone.set_offline(False)
    ola = phone.new_page()
    ola.goto("/")
    expect(ola.get_by_text("but not saved: Ola, round 1: 19")).to_be_visible()
    assert_usable(ola)
    ola.get_by_role("alert").get_by_role("link").click()
    expect(ola.locator("#question")).to_contain_text("An adult can still correct the scores")
    expect(ola.locator("#question")).to_contain_text("Not saved: Ola, round 1: 19")
    press(ola, "OK")
    ola.wait_for_function("() => !Object.keys(localStorage).some((key) => key.startsWith('kortkveld-pad'))")


def test_an_unsent_score_does_not_push_a_hand_off_the_screen(berg, open_page):
    table = athlete_table([berg.child, berg.adult], "Y5 R2|B3 B4")
    ola = open_page(berg.child, pad(berg).get_absolute_url())
    ola.route("**/enter/", lambda route: route.abort())
    enter(ola, 1, 0, "12")
    expect(ola.get_by_text("as soon as the connection is back")).to_be_visible()
    ola.goto(table.get_absolute_url())
    expect(ola.locator("#room")).to_be_in_viewport(ratio=1)
    ola.goto("/")
    expect(ola.get_by_text("but not saved")).to_be_visible()


def test_a_medal_stays_in_view_when_the_link_drops_just_after_it_is_saved(berg, open_page):
    game = pad(berg, "athlete")
    ola = open_page(berg.child, game.get_absolute_url())
    ola.route("**/pad/", lambda route: route.abort())
    ola.click("#seat-0")
    expect(ola.get_by_text("as soon as the connection is back")).to_be_visible()
    ola.click("#seat-0")
    ola.unroute("**/pad/")
    expect(ola.locator(".sheet tbody tr")).to_have_count(2)


def test_a_signed_out_pad_says_so_and_loses_nothing(berg, open_page):
    game = pad(berg)
    kari = open_page(berg.adult, game.get_absolute_url())
    kari.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
    enter(kari, 1, 0, "12")
    expect(kari.get_by_text("You are signed out")).to_be_visible()
    expect(kari.get_by_text("as soon as the connection is back")).to_be_hidden()
    kari.get_by_role("link", name="Sign in").click()
    kari.fill("[name=username]", berg.adult.user.username)
    kari.fill("[name=password]", PASSWORD)
    press(kari, "Sign in")
    expect(shown(kari, 1, 0)).to_have_text("12")
    expect(kari.locator(".is-unsent")).to_have_count(0)
    assert sheet_of(game).row(1).values == [12, None, None]


def test_the_history_pages(berg, open_page):
    add_finished_games(berg.family, random_games(everyone(berg), 24, years=3))
    page, paths = open_page(berg.grandma, reverse("ledger:history")), pages(berg.family)
    page.get_by_label("Game", exact=True).select_option("athlete")
    expect(page.locator(".game-card")).to_have_count(6)
    assert_usable(page)
    for name in ("players", "player, kort og lang", "head to head", "record book"):
        page.goto(paths[name])
        assert_usable(page)
