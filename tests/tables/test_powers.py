"""Who may do what at a running table."""

import pytest

from config.runtime.refusal import Refused
from games.ledger.models import Game
from games.ledger.services.games import Occasion
from games.rules.athlete.moves import End, Play
from games.tables.devices import Here
from games.tables.services import seating
from games.tables.services.locking import lock_table
from games.tables.services.moves import make_move
from games.tables.storage.setup import setup_of
from tests.support.households import person
from tests.support.tables import athlete_table, snapshot

CUP = Occasion("Easter cup", "/tournaments/1/")


def with_a_medal_won(players, **settings):
    table = athlete_table(players, "R4|R1|R2", **settings)
    make_move(table.pk, 0, [Play(0, "R4", 0)])
    make_move(table.pk, 0, [End(0)])
    return table


@pytest.mark.parametrize(("claimed", "moved"), [(0, 0), (1, 0)])
def test_nobody_moves_for_another_seat(three, ask, claimed, moved):
    table = athlete_table(three, "R4|R1|R2")
    with pytest.raises(Refused, match="your own seat"):
        ask(table, three[1], "move", seat=claimed, moves=[{"move": "end", "seat": moved}])


def test_a_player_cannot_deal_by_sending_the_move(three, ask):
    with pytest.raises(Refused):
        ask(athlete_table(three, "R4|R1|R2"), three[0], "move", seat=0, moves=[{"move": "deal"}])


def test_before_any_score_a_child_may_abandon(berg, three, ask):
    ask(athlete_table(three, "R4|R1|R2"), berg.child, "stop", keep=True)
    assert Game.objects.get().status == "abandoned"


@pytest.mark.parametrize(("keep", "status"), [(True, "finished"), (False, "abandoned")])
def test_once_a_round_is_scored_only_an_adult_ends_the_game(berg, three, ask, keep, status):
    table = with_a_medal_won(three)
    with pytest.raises(Refused, match="adult"):
        ask(table, berg.child, "stop", keep=keep)
    ask(table, berg.adult, "stop", keep=keep)
    game = Game.objects.get()
    assert (game.status, game.short) == (status, keep)
    with pytest.raises(Refused, match="over"):
        ask(table, berg.adult, "move", seat=1, moves=[{"move": "end", "seat": 1}])


def test_a_tournaments_table_is_the_organisers_to_end_and_has_no_stand_ins(berg, three, ask):
    table = athlete_table(three, "R4|R1|R2", occasion=CUP, stand_ins=False, host=None)
    for do, fields in (
        ("stop", {"keep": False}),
        ("stand_in", {"seat": 1}),
        ("allow_hints", {"seat": 1, "allowed": True}),
    ):
        with pytest.raises(Refused):
            ask(table, berg.adult, do, **fields)
    organiser = person(berg.family, "Liv", is_organiser=True)
    assert ask(table, organiser, "stop", keep=False).stage == "abandoned"


def test_when_the_host_is_the_one_who_left_anyone_can_hand_the_seat_over_after_a_wait(berg, ask):
    table = athlete_table([berg.adult, berg.child], "R4|R1")
    with pytest.raises(Refused, match="two minutes"):
        ask(table, berg.child, "stand_in", seat=0)
    with lock_table(table.pk) as sitting:
        sitting.remember(since=sitting.now - 121)
    assert ask(table, berg.child, "stand_in", seat=0).flow.robots == ("normal", "")


def test_a_seat_is_shown_on_one_device_and_only_an_adult_or_its_player_moves_it(berg, three, ask):
    table = athlete_table(three, "R4|R1|R2")
    with pytest.raises(Refused):
        ask(table, berg.child, "fetch_seat", seat=1)
    assert ask(table, berg.adult, "fetch_seat", seat=0).flow.events[-1].what == "shares"
    assert (setup_of(table).played_on(Here(berg.adult.pk)), setup_of(table).played_on(Here(berg.child.pk))) == (
        (0, 1),
        (),
    )
    ask(table, berg.child, "fetch_seat", seat=0)
    assert setup_of(table).played_on(Here(berg.child.pk)) == (0,)


def test_a_substitute_takes_over_the_seat_and_its_scores(berg, three):
    table, per = with_a_medal_won(three), person(berg.family, "Per")
    seating.substitute(table, berg.child, per)
    assert setup_of(table).played_on(Here(per.pk)) == (0,)
    assert table.game.participants.get(player=per).total == 1


def test_reactions_do_not_crowd_moves_out_of_the_log_or_make_a_tap_stale(three, ask):
    table = athlete_table(three, "R4|R1|R2")
    seen = snapshot(table).version
    for _ in range(8):
        ask(table, three[1], "react", seat=1, reaction="clap")
    assert [event.what for event in make_move(table.pk, 0, [End(0)], seen).flow.events] == ["deal", "clap", "end"]
