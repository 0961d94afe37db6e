from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.forms import model_to_dict
from django.utils import timezone

from config.runtime.database import plain
from config.runtime.refusal import Refused
from games.ledger.models import Game, Score
from games.ledger.queries import sheet_of
from games.ledger.services.entries import refresh_results
from games.ledger.services.games import Occasion
from games.rules.athlete.moves import End, Play, Shift
from games.rules.errors import IllegalMove
from games.rules.kort_og_lang.melds import Meld
from games.rules.kort_og_lang.moves import Discard, Draw, LayDown, LayOff, Swap
from games.rules.records import read_record
from games.tables.models import Table
from games.tables.services import moves, scoring
from games.tables.services.locking import Stale
from games.tables.services.moves import make_move
from games.tables.storage import audit
from tests.support.tables import (
    ATHLETE,
    KORT_OG_LANG,
    athlete_table,
    played_table,
    rummy_table,
    snapshot,
    state,
)


@pytest.mark.parametrize(("kind", "options"), [(ATHLETE, {"medals": 2}), (KORT_OG_LANG, {"rounds": [1, 4]})])
def test_a_finished_game_has_its_record_and_every_round_in_the_ledger(three, kind, options):
    table = played_table(kind, three, options=options)
    replayed = read_record(table.game.record.data).replay()
    assert (table.stage, table.game.status) == ("finished", "finished")
    assert sheet_of(table.game).scores == [list(row) for row in replayed.scores]
    assert [each.seat for each in table.game.participants.filter(place=1)] == list(replayed.winners)
    assert list(audit.mismatches()) == []


def test_a_game_closed_at_its_table_has_the_results_that_its_entries_give(three):
    game = played_table(KORT_OG_LANG, three, options={"rounds": [1, 4]}).game

    def stored():
        return list(Game.objects.values()), list(game.participants.values())

    closed = stored()
    refresh_results(game)
    assert stored() == closed
    assert game.best_total is not None
    assert [model_to_dict(each) for each in plain.select(Game, id=game.pk)] == [model_to_dict(game)]


def test_the_audit_finds_a_tampered_state_and_a_tampered_move(three):
    first, second = (played_table(ATHLETE, three, up_to=6) for _ in range(2))
    Table.objects.filter(pk=first.pk).update(state=first.state.replace('"play"', '"over"'))
    second.moves.filter(pk=second.moves.last().pk).update(data={"move": "end", "seat": 9})
    found = sorted(audit.mismatches())
    assert len(found) == 2
    assert any("stored state" in line for line in found)
    assert any("illegal" in line for line in found)


def test_a_resent_move_does_not_play_the_twin(three):
    table = rummy_table(three, "9S 9S KH|2S|3S", melds=[(0, "set", "9H 9D 9C")])
    seen = make_move(table.pk, 0, [Draw(0)]).version
    make_move(table.pk, 0, [LayOff(0, "9S", 0)], seen)
    with pytest.raises(Stale):
        make_move(table.pk, 0, [LayOff(0, "9S", 0)], seen)
    assert state(table).hands[0].count("9S") == 1


def test_a_version_from_the_future_is_stale(three):
    table = rummy_table(three, "9S|2S|3S")
    with pytest.raises(Stale):
        make_move(table.pk, 0, [Draw(0)], snapshot(table).version + 1)


def test_of_the_same_move_made_at_once_only_one_counts(transactional_db, three):
    table = rummy_table(three, "9S 9S 9S KH|2S|3S", melds=[(0, "set", "9H 9D 9C")])
    seen = make_move(table.pk, 0, [Draw(0)]).version

    def attempt(_):
        try:
            return bool(make_move(table.pk, 0, [LayOff(0, "9S", 0)], seen))
        except Stale:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(attempt, range(4))) == 1
    assert state(table).hands[0].count("9S") == 2


def test_a_gesture_with_an_illegal_step_changes_nothing(three):
    table = athlete_table(three, "R4 P1|R1|R2")
    before = snapshot(table)
    with pytest.raises(IllegalMove):
        make_move(table.pk, 0, [Play(0, "R4", 0), Play(0, "P1", 0)])
    assert snapshot(table) == before


@pytest.mark.parametrize("gesture", [[End(1)], [], [End(0), End(0)]])
def test_a_gesture_is_one_move_or_steps_that_can_be_undone_by_one_seat(three, gesture):
    with pytest.raises(Refused):
        make_move(athlete_table(three, "R4|R1|R2").pk, 0, gesture)


def test_a_round_is_scored_in_the_transaction_of_its_last_move(three, monkeypatch):
    table = athlete_table(three, "R4|R1|R2")
    before = make_move(table.pk, 0, [Play(0, "R4", 0)])
    monkeypatch.setattr(scoring, "record_round", lambda *args, **kwargs: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        make_move(table.pk, 0, [End(0)])
    assert (snapshot(table), Score.objects.count()) == (before, 0)


def test_a_player_cannot_choose_the_shuffle(three):
    piles = "Y1 Y2 Y3 Y4 Y5 Y6 Y7 Y8 Y9 Y10|B1 B2 B3 B4 B5 B6 B7 B8 B9 B10|G7|O7|R10"
    table = athlete_table(three, "R4|R1|R2", piles, stock="")
    wished = tuple(card for pile in state(table).piles for card in pile[:-1])
    make_move(table.pk, 0, [End(0, shuffle=wished)])
    assert table.moves.last().data["shuffle"] != list(wished)


def test_undo_takes_back_one_gesture_at_a_time_until_the_turn_ends(three, ask):
    table = athlete_table(three, "R4 P1|R1|R2", piles="Y4|B2|G6 G7|O7|R10")
    positions = [state(table)]
    for gesture in [Play(0, "R4", 0)], [Shift(0, 2, 3)] * 2, [Play(0, "P1", 2)]:
        positions.append(make_move(table.pk, 0, gesture).state)
    for expected in reversed(positions[1:-1]):
        assert ask(table, three[0], "undo", seat=0).state == expected
    assert table.moves.filter(withdrawn=True).count() == 3
    make_move(table.pk, 0, [End(0)])
    for player, seat in (three[0], 0), (three[1], 1):
        with pytest.raises(Refused, match="nothing to undo"):
            ask(table, player, "undo", seat=seat)


def test_laying_down_laying_off_and_swapping_can_be_undone_but_not_the_draw(three, ask):
    table = rummy_table(three, "9S 9H 9D 9C 10C KH|2S|3S", melds=[(1, "run", "8C 9C JK JC QC")])
    drawn = make_move(table.pk, 0, [Draw(0)]).state
    for move in LayDown(0, (Meld("set", ("9S", "9H", "9D")),)), LayOff(0, "9C", 1), Swap(0, "10C", 0):
        make_move(table.pk, 0, [move])
    for _ in range(3):
        undone = ask(table, three[0], "undo", seat=0)
    assert undone.state == drawn
    with pytest.raises(Refused):
        ask(table, three[0], "undo", seat=0)


def test_going_out_cannot_be_undone(three, ask):
    table = rummy_table(three, "9S 9H|2S|3S", stock="9D")
    make_move(table.pk, 0, [Draw(0)])
    make_move(table.pk, 0, [LayDown(0, (Meld("set", ("9S", "9H", "9D")),))])
    with pytest.raises(Refused):
        ask(table, three[0], "undo", seat=0)


def test_a_turn_cannot_go_on_for_ever(three, monkeypatch):
    monkeypatch.setattr(moves, "MOST_STEPS_IN_A_TURN", 2)
    table = athlete_table(three, "R4|R1|R2", piles="Y4|B2|G6 G7|O7|R10")
    make_move(table.pk, 0, [Shift(0, 2, 3)])
    make_move(table.pk, 0, [Shift(0, 3, 2)])
    with pytest.raises(Refused):
        make_move(table.pk, 0, [Shift(0, 2, 3)])
    assert make_move(table.pk, 0, [End(0)]).state.turn == 1


def test_the_next_deal_comes_when_all_are_ready_or_the_host_says_so(three, ask):
    for hurried in False, True:
        table = rummy_table([three[1], three[0], "easy"], "9S|2S|3S", melds=[(0, "set", "3H 3S 3C")])
        make_move(table.pk, 0, [Draw(0)])
        make_move(table.pk, 0, [LayOff(0, "3D", 0)])
        make_move(table.pk, 0, [Discard(0, "9S")])
        assert ask(table, three[1], "ready").state.phase == "deal"
        with pytest.raises(Refused):
            ask(table, three[0], "deal")
        dealt = ask(table, three[1], "deal") if hurried else ask(table, three[0], "ready")
        assert (dealt.state.phase, dealt.state.round) == ("draw", 2)


def _past_its_time():
    return Occasion("Easter cup", "/tournaments/1/", timezone.now() - timedelta(minutes=1))


def test_a_time_limit_lets_the_medal_game_finish_its_lap(three):
    table = athlete_table(three, "R4|R1|R2", occasion=_past_its_time())
    assert [make_move(table.pk, seat, [End(seat)]).stage for seat in range(3)] == ["playing", "playing", "finished"]
    assert [each.place for each in table.game.participants.all()] == [1, 1, 1]


def test_a_time_limit_lets_kort_og_lang_finish_its_deal(three):
    table = played_table(KORT_OG_LANG, three, options={"rounds": [1]}, occasion=_past_its_time())
    assert (table.stage, table.game.short) == ("finished", False)
    table = rummy_table(three, "9S 9H|2S|3S", stock="9D", occasion=_past_its_time())
    assert make_move(table.pk, 0, [Draw(0)]).stage == "playing"
    assert make_move(table.pk, 0, [LayDown(0, (Meld("set", ("9S", "9H", "9D")),))]).stage == "finished"
    assert Table.objects.get(pk=table.pk).game.short
