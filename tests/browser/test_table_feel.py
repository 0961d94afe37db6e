"""How the table looks and sounds as cards move, and what it lets everyone see."""

import re

import pytest
from playwright.sync_api import expect

from games.rules.athlete.moves import End, Play
from games.rules.kort_og_lang.cards import PACK
from games.rules.kort_og_lang.moves import Discard, Draw, LayOff
from games.rules.moves import Move
from games.tables.models import DAY, HOUR
from tests.support.pages import TABLET, assert_accessible, assert_no_sideways_scroll, button
from tests.support.playing import in_hand, make, make_moves, pile, sit_down
from tests.support.screens import open_screen
from tests.support.tables import athlete_table, let_pass, rummy_table, set_up, unhurried

SMALL = {"width": 320, "height": 640}
GOING_OUT = Draw(0), LayOff(0, "9D", 0), Discard(0, "4H")
# Every card stops as it sets off, and every rustle of paper is counted.
FREEZE = """() => {
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...how) {
        const animation = animate.apply(this, how);
        animation.pause();
        return animation;
    };
    window.rustles = 0;
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...when) { rustles++; start.apply(this, when); };
}"""
SEEN_ON = """(place) => {
    const { left, top, width, height } = place.getBoundingClientRect();
    const covers = (box) => box.left < left + width / 2 && box.right > left + width / 2
        && box.top < top + height / 2 && box.bottom > top + height / 2;
    return [...place.parentElement.children, ...document.querySelectorAll("#sky > .card")]
        .findLast((card) => covers(card.getBoundingClientRect()) && getComputedStyle(card).opacity === "1")
        ?.dataset.card;
}"""


def faces(cards):
    return cards.evaluate_all("cards => cards.map((card) => card.dataset.card)")


def about_to_go_out(berg):
    """Kari has laid down, and will draw the card that fits her set."""
    people = [berg.adult, berg.child, berg.grandma]
    melds = [(0, "set", "9S 9H 9C")]
    return rummy_table(people, "4H|AS 5H KD|2S 3S 7C 8C", melds=melds, stock="9D 6C")


@pytest.fixture
def kari(server, berg):
    """Sends her requests through the server, which tells the other screens at once."""

    def ask(table, *requests):
        with open_screen(server, table, berg.adult) as screen:
            for each in requests:
                if isinstance(each, Move):
                    screen.ask("move", seat=0, moves=[{"move": each.name, **each.details()}])
                else:
                    screen.ask(each)

    return ask


def test_cards_slide_land_gather_and_are_dealt_with_their_sounds_unless_muted_or_still(open_page, berg, kari):
    table = about_to_go_out(berg)
    page = sit_down(open_page, berg.child, table, reduced_motion="no-preference", sound=True)
    calm = sit_down(open_page, berg.grandma, table)
    for each in page, calm:
        each.evaluate(FREEZE)
        each.locator("#prompt").click()
    flying, discards = page.locator("#sky > .card:not(.is-beneath)"), page.locator("#discards [data-card]")
    expect(page.locator("#seat-2").get_by_role("img", name="4 cards").locator("i")).to_have_count(4)

    kari(table, Draw(0))
    expect(page.locator("#seat-0 .seat__cards i")).to_have_count(2)
    assert faces(flying) == ["back"]
    page.locator("#prompt").click()  # a touch puts every card in its place
    expect(flying).to_have_count(0)

    kari(table, *GOING_OUT[1:])
    expect(discards).to_have_attribute("data-card", "4H")
    assert faces(flying) == ["9D", "4H"]
    assert discards.evaluate(SEEN_ON) == "2C"
    page.keyboard.press("Shift")
    expect(flying).to_have_count(0)
    assert discards.evaluate(SEEN_ON) == "4H"

    heard = page.evaluate("rustles")
    kari(table, "deal")
    for each in page, calm:
        expect(each.locator("#hand .card")).to_have_count(5)
    gathered, dealt = {"9S", "9H", "9C", "9D"}, faces(page.locator("#hand .card"))
    assert set(faces(flying)) >= {*gathered, *dealt, "back"}
    assert page.evaluate("rustles") > heard > 0
    assert (calm.locator("#sky > *").count(), calm.evaluate("rustles")) == (0, 0)


def test_the_winning_hand_stays_on_the_table_and_then_stands_in_the_winners_row(open_page, berg, kari):
    table = about_to_go_out(berg)
    page = open_page(berg.child, size=SMALL)
    page.clock.pause_at("2100-01-01T00:00:00Z")
    page.goto(table.get_absolute_url())
    expect(page.locator("html")).to_have_attribute("data-connection", "online")
    kari(table, *GOING_OUT)
    expect(page.locator("#summary")).to_contain_text("Kari went out!")
    expect(page.locator(".meld")).to_be_in_viewport(ratio=1)

    page.clock.run_for(4000)
    winner = page.locator(".standing", has_text="Kari")
    expect(winner).to_be_in_viewport(ratio=1)
    assert sorted(faces(winner.locator(".card"))) == ["9C", "9D", "9H", "9S"]
    expect(page.locator(".meld")).to_be_hidden()
    assert_no_sideways_scroll(page)
    button(page, "Table").click()
    expect(page.locator(".meld")).to_be_visible()
    page.clock.resume()
    assert_accessible(page)


def test_the_timer_is_seen_warns_and_says_that_it_deals(open_page, berg):
    table = set_up(about_to_go_out(berg), turn_timer=600)
    page = sit_down(open_page, berg.adult, table, size=SMALL)
    timer, said = page.get_by_role("timer"), {"use_inner_text": True}
    expect(timer).to_have_text(re.compile(r"^\d+:\d\d$"), **said)
    expect(timer).not_to_have_text(timer.inner_text(), **said)
    expect(page.locator(".is-timed")).to_have_id("seat-0")
    button(page, "Table menu").click()
    expect(page.locator("#menu")).to_contain_text("After 10 minutes without a move, the computer plays")
    expect(page.locator("#menu")).not_to_contain_text("for days")
    page.keyboard.press("Escape")

    unhurried(table, turn_timer=3 * DAY)
    page.reload()
    expect(timer).to_have_text("3 days", **said)
    let_pass(table, 2 * DAY + HOUR)
    page.reload()
    warning = re.compile(r"^The computer takes over in \d+ hours$")
    expect(timer).to_have_text(warning, **said)
    expect(page.locator("#clock-warning")).to_have_text(warning)
    assert_accessible(page)
    assert_no_sideways_scroll(page)

    make(page, Draw(0))
    expect(page.locator("#clock-warning")).to_be_empty()
    set_up(table, is_unhurried=False, turn_timer=600)
    page.reload()
    for move in GOING_OUT[1:]:
        make(page, move)
    expect(timer).to_have_text(re.compile(r"^Next deal in \d+:\d\d$"), **said)


def test_the_log_scrolls_back_through_the_round_and_the_rules_lead_back_to_the_table(open_page, berg, kari):
    table = rummy_table([berg.adult, berg.child], "4H 5C|AS 5H", stock=" ".join(PACK[:12]))
    for turn, card in enumerate(PACK[:8]):
        make_moves(table, Draw(turn % 2), Discard(turn % 2, card))
    page = sit_down(open_page, berg.child, table, size=SMALL)
    lines = page.locator("#log-box li")
    button(page, "The whole round").click()
    expect(lines).to_have_count(17)
    expect(lines.last).to_be_in_viewport()
    expect(lines.first).not_to_be_in_viewport()
    lines.first.scroll_into_view_if_needed()
    kari(table, Draw(0))
    expect(lines.last).to_have_text("Kari drew a card.")
    expect(lines.first).to_have_text("The cards are dealt.")
    expect(lines.first).to_be_in_viewport()  # a new line does not tear the reader away

    button(page, "Table menu").click()
    page.get_by_role("link", name="How to play").click()
    page.get_by_role("link", name="Back to the table").first.click()
    expect(in_hand(page, "AS")).to_be_visible()


def test_the_last_card_lands_on_its_pile_and_the_end_shows_the_season_points(open_page, berg):
    table = athlete_table([berg.child, berg.adult], "R4|R1", options={"medals": 1})
    page = sit_down(open_page, berg.child, table, size=TABLET, reduced_motion="no-preference")
    page.evaluate(FREEZE)
    make(page, Play(0, "R4", 0))
    expect(pile(page, 0)).to_have_attribute("data-card", "R4")
    assert pile(page, 0).evaluate(SEEN_ON) == "Y4"
    make(page, End(0))
    expect(page.get_by_role("heading", name="Ola wins!")).to_be_visible()
    race = page.get_by_role("region", name="the race for the title")
    expect(race.get_by_role("listitem")).to_have_text(["Ola +1 point now 1", "Kari +0 points now 0"])
    assert_accessible(page)
    race.get_by_role("link").click()
    expect(page.locator("#standings")).to_contain_text("Ola")
