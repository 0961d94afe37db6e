import pytest

from games.rules.kort_og_lang.moves import Allow, Discard, Draw, Knock
from games.tables.models import Table
from games.tables.services import unattended
from games.tables.services.locking import Stale, lock_table
from games.tables.services.moves import make_move
from tests.support.households import person
from tests.support.tables import rummy_table, snapshot, state


@pytest.fixture
def four(berg, three):
    return [*three, person(berg.family, "Per")]


def after_discard(occupants, knock_window=600, **settings):
    """Seat 0 has discarded, seat 1 is to draw, and the others may knock."""
    table = rummy_table(occupants, "9S|2S|3S|4S", knock_window=knock_window, **settings)
    make_move(table.pk, 0, [Draw(0)])
    return table, make_move(table.pk, 0, [Discard(0, "9S")]).version


def test_an_early_draw_is_remembered_until_the_window_closes(four):
    table, seen = after_discard(four)
    waiting = make_move(table.pk, 1, [Draw(1)], seen)
    assert (waiting.state.phase, waiting.flow.draw_waiting) == ("draw", True)
    assert Table.objects.get(pk=table.pk).deadline == pytest.approx(waiting.flow.since + 600)
    unattended.end_wait(table.pk)
    assert state(table).phase == "draw"
    with lock_table(table.pk) as sitting:
        sitting.remember(window_ends=sitting.now - 1)
    unattended.end_wait(table.pk)
    assert state(table).hands[1] == ("2S", "4D")


def test_the_window_closes_when_all_have_passed(four, ask):
    table, seen = after_discard(four)
    make_move(table.pk, 1, [Draw(1)], seen)
    for player, phase in (four[2], "draw"), (four[3], "act"):
        ask(table, player, "pass", seen=seen)
        unattended.end_wait(table.pk)
        assert state(table).phase == phase


@pytest.mark.parametrize("why", ["first lap", "only computers", "no knocks allowed", "no window"])
def test_there_is_no_window_when_no_person_can_knock(four, why):
    occupants = [*four[:2], "easy", "easy"] if why == "only computers" else four
    settings = {
        "first lap": {"turns": 0},
        "no knocks allowed": {"options": {"knock_limit": 0}},
        "no window": {"knock_window": 0},
    }
    table, seen = after_discard(occupants, **settings.get(why, {}))
    assert make_move(table.pk, 1, [Draw(1)], seen).state.phase == "act"


def test_two_knocks_from_the_same_sight_both_count_and_spoil_no_answer(four):
    table, seen = after_discard(four)
    first = make_move(table.pk, 3, [Knock(3)], seen)
    assert make_move(table.pk, 2, [Knock(2)], seen).state.knocks == (3, 2)
    with pytest.raises(Stale):
        make_move(table.pk, 2, [Knock(2)], seen)
    assert make_move(table.pk, 1, [Allow(1, 3)], first.version).state.hands[3] == ("4S", "9S", "4D")


def test_a_knock_cancels_a_remembered_draw(four):
    table, seen = after_discard(four)
    make_move(table.pk, 1, [Draw(1)], seen)
    assert not make_move(table.pk, 2, [Knock(2)], seen).flow.draw_waiting
    assert Table.objects.get(pk=table.pk).deadline is None


def test_a_late_knock_never_lands_on_the_next_discard(four):
    table, seen = after_discard(four, knock_window=0)
    make_move(table.pk, 1, [Draw(1)])
    make_move(table.pk, 1, [Discard(1, "2S")])
    with pytest.raises(Stale):
        make_move(table.pk, 3, [Knock(3)], seen)


def test_a_computer_in_turn_leaves_the_window_open_for_people(four):
    table, _ = after_discard([four[0], "normal", *four[2:]])
    assert Table.objects.get(pk=table.pk).deadline == snapshot(table).flow.window_ends
