from datetime import timedelta

from playwright.sync_api import expect

from games.ledger.models import Game
from games.puzzles.models import Streak
from games.rules.kort_og_lang.moves import Discard
from games.tables.models import Stage, Table
from tests.puzzles.support import finish, set_puzzle, solution
from tests.support.pages import assert_accessible, assert_no_sideways_scroll, button
from tests.support.playing import await_version, hand_of, make
from tests.support.tables import snapshot


def open_puzzle(page, kind):
    page.locator(f"#puzzle-{kind}").click()
    expect(page.locator("#task")).to_contain_text("Today's puzzle")
    expect(page.locator("html")).to_have_attribute("data-connection", "online")
    return Table.objects.get(kind=kind)


def play(page, table, moves):
    for move in moves:
        version = snapshot(table).version
        make(page, move)
        await_version(page, version + 1)


def test_both_puzzles_are_solved_with_undo_and_hints_and_the_family_sees_it(open_page, berg):
    yesterday = set_puzzle(berg.family, "athlete").day - timedelta(1)
    set_puzzle(berg.family, "kort-og-lang")
    Streak.objects.create(player=berg.child, first_day=yesterday - timedelta(2), last_day=yesterday)
    page = open_page(berg.child, "/", size={"width": 320, "height": 640})
    expect(page.locator("#puzzle-athlete")).to_contain_text("Be the first!")
    expect(page.locator(".streaks .badge")).to_have_text("Ola 3")

    table = open_puzzle(page, "athlete")
    steps, told = solution(table), page.locator("#coach li")
    expect(button(page, "End turn")).to_have_count(0)
    play(page, table, steps[:1])
    button(page, "Undo").click()
    expect(button(page, "Start again")).to_be_disabled()
    button(page, "Hint").click()
    expect(page.locator("#coach")).to_contain_text("A medal is possible!")
    expect(told).to_have_count(0)
    button(page, "First step").click()
    expect(told).to_have_count(1)
    button(page, "Whole way").click()
    expect(told).to_have_count(len(steps))
    play(page, table, steps)
    expect(page.locator("#summary")).to_contain_text("You solved it, Ola!")
    button(page, "Result").click()
    expect(page.locator(".streaks .badge")).to_have_text("Ola 4")
    assert_accessible(page)

    table = open_puzzle(page, "kort-og-lang")
    steps, hand = solution(table), hand_of(page)
    button(page, "Lay down").click()
    expect(page.locator("#toast")).to_contain_text("Put the contract into the slots")
    play(page, table, [Discard(0, hand[0])])
    expect(page.locator("#prompt")).to_contain_text("Not quite")
    page.locator("#actions").get_by_role("button", name="Start again").click()
    expect(page.locator("#hand .card")).to_have_count(len(hand))
    play(page, table, steps)
    expect(page.locator("#summary")).to_contain_text("You solved it, Ola!")

    home = open_page(berg.grandma, "/", size={"width": 320, "height": 640})
    expect(home.locator(".puzzle .row__meta")).to_contain_text(["Solved by Ola"] * 2)
    expect(home.locator(".streaks .badge")).to_have_text("Ola 4")
    assert_accessible(home)
    assert_no_sideways_scroll(home)
    assert not Game.objects.exists()


def test_the_first_tap_of_the_day_has_a_worker_make_a_puzzle_that_can_be_solved(open_page, berg):
    table = finish(open_puzzle(open_page(berg.child, "/"), "athlete"))
    table.refresh_from_db()
    assert table.stage == Stage.FINISHED
