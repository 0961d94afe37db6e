"""Standing knocks: made by the server under the usual rules, and their owner's secret."""

import pytest

from config.runtime.refusal import Refused
from games.rules.errors import IllegalMove, Malformed
from games.rules.kort_og_lang.melds import Meld
from games.rules.kort_og_lang.moves import Allow, Discard, Draw, Knock, LayDown, Refuse, Take
from games.tables.models import Table
from games.tables.services import opening, seating, unattended
from games.tables.services.moves import make_move
from tests.support.households import person
from tests.support.tables import KORT_OG_LANG, athlete_table, rummy_table, snapshot, state, unhurried


@pytest.fixture
def four(berg, three):
    return [*three, person(berg.family, "Per")]


@pytest.fixture
def wish(ask, four):
    def wish(table, seat, what, stands=True):
        return ask(table, four[seat], "wish", seat=seat, wish=what, stands=stands)

    return wish


def table_of(four, **settings):
    return rummy_table(four, "QH JK 2D 9S|2S 3H|3S|4S", discards="8C", **settings)


def discard(table, card="QH"):
    """Seat 0 discards, and the server does whatever is then due."""
    make_move(table.pk, 0, [Draw(0)])
    make_move(table.pk, 0, [Discard(0, card)])
    unattended.end_wait(table.pk)


@pytest.mark.parametrize(
    ("what", "card", "settings", "knocks"),
    [
        ("Q*", "QH", {}, (2,)),
        ("QH", "QH", {}, (2,)),
        ("QS", "QH", {}, ()),
        ("J*", "JK", {}, ()),
        ("JK", "JK", {}, (2,)),
        ("JK", "2D", {}, ()),
        ("JK", "2D", {"options": {"wild_twos": True}}, (2,)),
        ("Q*", "QH", {"turns": 0}, ()),
        ("Q*", "QH", {"options": {"knock_limit": 0}}, ()),
        ("Q*", "QH", {"options": {"knock_when_down": False}, "melds": [(2, "set", "5S 5H 5D")]}, ()),
    ],
)
def test_it_is_made_for_the_wished_card_where_the_rules_allow_a_knock(four, wish, what, card, settings, knocks):
    table = table_of(four, **settings)
    for seat in 0, 1, 2:  # the one who discards and the one in turn never knock
        wish(table, seat, what)
    discard(table, card)
    assert state(table).knocks == knocks


def test_the_nearest_buyer_gets_the_card_and_the_penalty_and_only_that_wish_is_used_up(four, wish):
    table = table_of(four, options={"knocking": "nearest"})
    for seat, what in (3, "QH"), (2, "Q*"), (2, "7H"):
        wish(table, seat, what)
    discard(table)
    assert state(table).knocks == (2, 3)
    with pytest.raises(IllegalMove):
        make_move(table.pk, 1, [Allow(1, 3)])
    after = make_move(table.pk, 1, [Allow(1, 2)])
    assert after.state.hands[2] == ("3S", "QH", "4D")
    assert after.flow.wishes == ((3, "QH"), (2, "7H"))
    assert table.moves.filter(data={"move": "knock", "seat": 2}).count() == 1  # as if it had been tapped


def test_a_refused_knock_is_not_made_again_and_stands_for_the_next_card(four, wish):
    table = table_of(four)
    wish(table, 2, "Q*")
    discard(table)
    make_move(table.pk, 1, [Refuse(1)])
    after = make_move(table.pk, 1, [Draw(1)])
    assert (after.state.phase, after.flow.wishes_of(2)) == ("act", ("Q*",))


def test_laying_down_ends_a_seats_wishes_and_the_rounds_end_everyones(four, wish):
    table = rummy_table(four, "9S 9H 9D|2S|3S|4S")
    wish(table, 0, "Q*")
    wish(table, 2, "Q*")
    make_move(table.pk, 0, [Draw(0)])
    assert make_move(table.pk, 0, [LayDown(0, (Meld("set", ("9S", "9H", "9D")),))]).flow.wishes == ((2, "Q*"),)
    assert make_move(table.pk, 0, [Discard(0, "3D")]).flow.wishes == ()


def test_a_draw_cannot_outrun_it(four, wish):
    table = table_of(four)
    wish(table, 2, "Q*")
    make_move(table.pk, 0, [Draw(0)])
    make_move(table.pk, 0, [Discard(0, "QH")])
    assert make_move(table.pk, 1, [Draw(1)]).state.phase == "draw"
    unattended.end_wait(table.pk)
    assert (state(table).knocks, snapshot(table).flow.draw_waiting) == ((2,), False)


def test_a_draw_cannot_outrun_the_computer_players_at_an_unhurried_table(four):
    table = unhurried(table_of([*four[:3], "normal"]))
    make_move(table.pk, 0, [Draw(0)])
    make_move(table.pk, 0, [Discard(0, "QH")])
    held = make_move(table.pk, 1, [Draw(1)])
    assert held.state.phase == "draw"
    unattended.move_robots_out_of_turn(table.pk, held.version, [])
    unattended.end_wait(table.pk)
    assert state(table).phase == "act"


@pytest.mark.parametrize(("then", "knocks"), [("knock", (3, 2)), ("pass", ()), ("take", ()), ("stand in", ())])
def test_in_a_window_it_takes_as_long_as_a_finger_unless_something_comes_first(four, wish, ask, then, knocks):
    table = table_of(four, knock_window=600)
    wish(table, 2, "Q*")
    discard(table)
    table.refresh_from_db()
    assert state(table).knocks == ()
    assert 100 < table.deadline - snapshot(table).flow.since < 500
    {
        "knock": lambda: make_move(table.pk, 3, [Knock(3)]),
        "pass": lambda: ask(table, four[2], "pass"),
        "take": lambda: make_move(table.pk, 1, [Take(1)]),
        "stand in": lambda: ask(table, four[2], "stand_in", seat=2),
    }[then]()
    assert state(table).knocks == knocks
    assert Table.objects.get(pk=table.pk).deadline is None


def test_setting_and_removing_one_makes_no_new_version(four, wish):
    table = table_of(four)
    version = snapshot(table).version
    assert wish(table, 2, "Q*").flow.wishes == wish(table, 2, "Q*").flow.wishes == ((2, "Q*"),)
    assert wish(table, 2, "Q*", stands=False).flow.wishes == ()
    assert snapshot(table).version == version


def test_a_substitute_does_not_inherit_them(berg, four, wish):
    table = table_of(four)
    wish(table, 2, "Q*")
    seating.substitute(table, four[2], person(berg.family, "Liv"))
    assert snapshot(table).flow.wishes == ()


def test_what_cannot_be_wished_is_refused(four, wish, ask):
    table = table_of(four)
    with pytest.raises(Refused, match="your own seat"):
        ask(table, four[1], "wish", seat=2, wish="Q*", stands=True)
    with pytest.raises(Refused, match="practice"):
        wish(opening.open_lesson(four[0], KORT_OG_LANG), 0, "Q*")
    for where, what in (table, "Q"), (table, ["QH"]), (athlete_table(four[:2], "R1|R2"), "Q*"):
        with pytest.raises(Malformed):
            wish(where, 0, what)
