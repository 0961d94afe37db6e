"""Never a move that was not meant, and a hand that stays in sight, on the smallest common phone."""

from itertools import combinations

from playwright.sync_api import expect

from games.rules.athlete.cards import DECK
from games.rules.kort_og_lang.moves import Discard, Draw, Knock, LayOff
from games.tables.services import lobby
from tests.support.households import person
from tests.support.pages import STOP_THE_CLOCK, assert_accessible, assert_no_sideways_scroll, button
from tests.support.playing import hand_of, in_hand, make, make_moves, move_elsewhere, pile, sit_down
from tests.support.tables import KORT_OG_LANG, athlete_table, rummy_table, state

SMALL = {"width": 360, "height": 640}
ROUND_12 = ("9S 9D 9H", "KS KD KC", "2H 3H 4H 5H 6H", "4C 5C 6C 7C 8C")
SIXTEEN = " ".join(ROUND_12)


def boxes(page, selector):
    return page.locator(selector).evaluate_all("""all => all.map((each) => {
        const { left, top, right, bottom } = each.getBoundingClientRect();
        return [left, top, right, bottom].map(Math.round);
    })""")


def cells(page):
    """Where the hand's cards lie, whether or not they are raised or dimmed."""
    return page.locator("#hand .card").evaluate_all("cards => cards.map((c) => [c.offsetLeft, c.offsetTop])")


def slotted(page):
    return page.locator(".slot").evaluate_all(
        "slots => slots.map((slot) => [...slot.querySelectorAll('.card')].map((c) => c.dataset.card).sort())"
    )


def out_of_reach(page, selector):
    return page.locator(selector).evaluate_all("""cards => cards.filter((card) => {
        const { left, top, width } = card.getBoundingClientRect();
        return [8, 38].some((down) => document.elementFromPoint(left + width / 2, top + down) !== card);
    }).map((card) => card.dataset.card)""")


def test_sixteen_whole_cards_and_their_slots_stay_put_whatever_comes_and_goes(open_page, berg):
    people = [berg.child, berg.adult, berg.grandma]
    table = rummy_table(people, f"{SIXTEEN}|2S 3S|4S 8D", round=12, turn=1, hints=True, knock_window=0)
    page = sit_down(open_page, berg.child, table, size=SMALL)
    cards = boxes(page, "#hand .card")
    assert len(cards) == 16
    assert not any(a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3] for a, b in combinations(cards, 2))
    assert out_of_reach(page, "#hand .card") == []
    expect(page.locator("#terms")).to_have_text("All at once: lay down only to go out.")
    expect(page.locator("#terms")).to_be_in_viewport(ratio=1)
    frame, places = boxes(page, "#hand, .slot, .heap"), cells(page)

    def assert_unmoved(cue):
        expect(cue).to_be_visible()
        assert (boxes(page, "#hand, .slot, .heap"), cells(page)[:16]) == (frame, places)

    page.locator(".slot").nth(2).click()
    for card in "2H", "6H":
        in_hand(page, card).click()
    assert_unmoved(page.locator(".slot.is-open .card").last)
    move_elsewhere(page, table, Draw(1), Discard(1, "2S"))
    assert_unmoved(button(page, "Knock!"))
    assert boxes(page, ".knock")[0][3] <= boxes(page, ".slot")[0][1]
    move_elsewhere(page, table, Draw(2), Discard(2, "4S"))
    assert_unmoved(button(page, "Hint"))
    hint = boxes(page, '[data-do="hint"]')
    move_elsewhere(page, table, Knock(1))
    assert_unmoved(button(page, "Take it myself"))
    assert boxes(page, '[data-do="hint"]') == hint
    assert_accessible(page)
    button(page, "Refuse").click()
    expect(button(page, "Refuse")).to_be_hidden()
    button(page, "Hint").click()
    assert_unmoved(page.locator("#coach b"))
    make(page, Draw(0))
    expect(page.locator("#prompt")).to_have_text("You have the contract!")
    assert boxes(page, "#hand, .slot, .heap") == frame
    button(page, "Table menu").click()
    page.locator("#table-menu").get_by_label("Large").click()
    page.keyboard.press("Escape")
    expect(page.locator("#hand .card").first).to_have_css("width", "55px")
    assert out_of_reach(page, "#hand .card") == []
    page.set_viewport_size({"width": 320, "height": 568})
    assert_no_sideways_scroll(page)


def test_a_card_is_taken_or_discarded_only_when_that_was_meant(open_page, berg):
    table = rummy_table([berg.child, berg.adult], "9S 9D 9H KS KD KC JK 4H 7C|2S 3S 4S", round=3)
    page = sit_down(open_page, berg.child, table, size=SMALL)
    discards, first_slot = page.locator("#discards button"), page.locator(".slot").first
    in_hand(page, "4H").click()
    for _ in range(2):
        discards.click()
        expect(page.locator("#toast")).to_contain_text("Draw first.")
    expect(page.locator("#stock .is-pointed")).to_be_visible()
    in_hand(page, "4H").click()
    first_slot.click()
    in_hand(page, "9S").click()
    discards.click()
    button(page, "Leave it").click()
    assert state(table).phase == "draw"

    make(page, Draw(0))
    assert page.locator("#toast").text_content() == ""
    expect(button(page, "Lay down")).to_be_visible()
    in_hand(page, "JK").click()
    discards.click()
    expect(page.locator("#discard-joker")).to_contain_text("Discard a joker?")
    assert_accessible(page)
    page.keyboard.press("Enter")
    in_hand(page, "JK").click()
    first_slot.click()
    in_hand(page, "4H").click()  # it does not fit the open slot
    expect(page.locator(".is-chosen")).to_have_attribute("data-card", "4H")
    assert slotted(page) == [["9S"], []]

    button(page, "Lay down").click()
    expect(page.locator(".meld")).to_have_count(2)
    laid = sorted(sorted(meld.cards) for _owner, meld in state(table).melds)
    page.reload()
    button(page, "Undo").click()
    expect(page.locator(".slot.is-good")).to_have_count(2)
    assert sorted(slotted(page)) == laid

    first_slot.click()
    for _ in slotted(page)[0]:
        page.locator("#hand .is-slotted").first.click()
    in_hand(page, "7C").click()  # an empty slot takes any card
    discards.click()
    button(page, "Discard it").click()
    expect(page.locator("#discards [data-card]")).to_have_attribute("data-card", "7C")
    assert "JK" in state(table).hands[0]


def test_round_twelve_is_arranged_in_few_key_presses_and_says_why_it_cannot_yet_be_laid(open_page, berg):
    table = rummy_table([berg.child, berg.adult], f"{SIXTEEN} QD|2S 3S", round=12, stock="JD 4D")
    page = sit_down(open_page, berg.child, table, size=SMALL)
    page.locator("#stock button").press("Enter")
    expect(page.locator("#hand .card")).to_have_count(18)
    expect(page.locator("#hand .card").first).to_be_focused()
    for key in "Enter", "ArrowRight", "Enter":  # choose 9S, step from the discards to the first slot, put it there
        page.keyboard.press(key)
    expect(in_hand(page, "KS")).to_be_focused()
    slot_of = {card: str(number) for number, meld in enumerate(ROUND_12, 1) for card in meld.split()}
    for card in hand_of(page):  # one key for each card
        page.keyboard.press(slot_of.get(card, "ArrowRight"))
    assert slotted(page) == [sorted(meld.split()) for meld in ROUND_12]
    expect(page.get_by_text("Not yet! In this round, all your cards but one must go into the melds.")).to_be_visible()


def test_the_second_tap_on_start_or_on_the_next_round_does_not_land_on_the_table(open_page, berg):
    table = lobby.open_lobby(berg.adult, KORT_OG_LANG)
    page = open_page(berg.adult, size=SMALL, has_touch=True)
    page.add_init_script(STOP_THE_CLOCK)
    page.goto(table.get_absolute_url())

    def assert_only_a_later_tap_lands():
        card = page.locator("#hand .card").first
        card.tap()
        expect(card).to_have_attribute("aria-pressed", "false")
        page.evaluate("now += 1000")
        card.tap()
        expect(card).to_have_attribute("aria-pressed", "true")

    page.locator("#robot-easy").click()
    expect(page.locator(".lobby__seat")).to_have_count(2)
    button(page, "Start the game").click()
    assert_only_a_later_tap_lands()

    table = rummy_table([berg.adult, berg.child], "AS 4H|KC", melds=[(1, "set", "KS KD KH")], turn=1)
    make_moves(table, Draw(1), LayOff(1, "KC", 0), Discard(1, "3D"))
    page.goto(table.get_absolute_url())
    button(page, "Ready for the next round").click()
    button(page, "Deal without waiting").wait_for()
    page.evaluate("now += 1000")
    button(page, "Deal without waiting").tap()
    assert_only_a_later_tap_lands()


def test_a_second_knock_neither_moves_the_hand_nor_catches_a_tap_meant_for_the_first(open_page, berg):
    people = [berg.child, berg.adult, berg.grandma, person(berg.family, "Torbjørn")]
    table = rummy_table(people, f"{SIXTEEN}|2S 3S|4S 8D|5S 7D", round=12, turn=3, hints=True)
    make_moves(table, Draw(3), Discard(3, "5S"), Knock(1))
    page = sit_down(open_page, berg.child, table, size=SMALL, has_touch=True)
    frame = boxes(page, "#hand, .slot, .heap")
    page.evaluate(STOP_THE_CLOCK)
    move_elsewhere(page, table, Knock(2))
    answers = page.locator('[data-move="allow"]')
    expect(answers).to_have_count(2)
    expect(page.locator("#prompt")).to_contain_text("Several players knocked for the")
    assert boxes(page, "#hand, .slot, .heap") == frame
    answers.last.tap()
    page.evaluate("now += 1000")
    answers.first.tap()
    expect(answers).to_have_count(0)
    assert "5S" in state(table).hands[1]


def test_a_long_hand_stays_in_sight_and_a_longer_one_scrolls_under_a_swipe(open_page, berg):
    piles = "Y3 Y4 Y5 Y6 R6 R5|B1 B2 B3|G4 G5|O6|P9 P8"
    rest = [card for card in DECK if card not in piles.replace("|", " ").split()]
    for count in 13, 25, 44:
        hands = f"{' '.join(rest[:count])}|{rest[-1]}"
        table = athlete_table([berg.child, berg.adult], hands, piles, rest[-2], hints=True)
        page = sit_down(open_page, berg.child, table, size=SMALL, has_touch=True)
        if count == 13:
            for stage in "Hint", "First step", "Whole way":
                button(page, stage).click()
            expect(page.locator("#coach li").nth(2)).to_be_attached()
        for _ in "in a row", "fanned out":
            for number in range(5):
                expect(pile(page, number)).to_be_in_viewport(ratio=0.95)
            assert count == 44 or out_of_reach(page, "#hand .card") == []
            assert page.evaluate("document.documentElement.scrollHeight") == SMALL["height"]
            page.click("#fan")

    order, touch = hand_of(page), page.context.new_cdp_session(page)
    for kind, y in ("Start", 620), *(("Move", y) for y in range(610, 400, -15)), ("End", None):
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [{"x": 180, "y": y}] * bool(y)})
    expect(page.locator("#hand .card").last).to_be_in_viewport(ratio=0.5)
    assert (hand_of(page), page.locator(".is-chosen").count()) == (order, 0)


def test_end_turn_is_quiet_while_a_card_fits(open_page, berg):
    page = sit_down(open_page, berg.child, athlete_table([berg.child, berg.adult], "R4 P1|R1"))
    expect(button(page, "End turn")).to_have_class("btn")
    in_hand(page, "R4").press("1")
    expect(button(page, "End turn")).to_have_class("btn btn--primary")
