"""Computer players, stand-ins and timers, driven by the deadline loop's own function."""

import asyncio
import os
import signal
import time
from types import SimpleNamespace

import pytest

from config.runtime.refusal import Refused
from games.ledger.models import Game
from games.rules.athlete.moves import End
from games.rules.kort_og_lang.moves import Discard, Draw
from games.rules.kort_og_lang.ready_sets import READY_SETS
from games.tables.models import Table
from games.tables.services import opening
from games.tables.services.locking import lock_table
from games.tables.services.moves import make_move
from games.tables.storage import audit
from games.tables.unattended import deadlines, thinking
from tests.support.loops import run
from tests.support.tables import ATHLETE, KORT_OG_LANG, athlete_table, rummy_table, snapshot, state

pytestmark = pytest.mark.django_db(transaction=True)


BUYING = READY_SETS["triss-och-stege"] | {"contracts": [{"sets": [3, 3], "deal": 4}]}  # no way down without buying


def attend(table, processes=1):
    """Let the table's wait run out, and have this many deadline loops act on it at once."""
    with lock_table(table.pk) as sitting:
        sitting.remember(since=1, window_ends=0)

    async def together():
        await asyncio.gather(*(deadlines.attend(table.pk) for _ in range(processes)))

    run(together())


@pytest.mark.parametrize(
    ("kind", "options"), [(ATHLETE, {"medals": 1}), (KORT_OG_LANG, {"rounds": [1, 3]}), (KORT_OG_LANG, BUYING)]
)
def test_computer_players_of_every_level_finish_a_game(berg, kind, options):
    table = opening.open_started_table(berg.family, kind, ["easy", "normal", "strong"], options=options)
    for _ in range(2000):
        attend(table)
        if snapshot(table).stage == "finished":
            break
    assert Game.objects.get().status == "finished"
    assert list(audit.mismatches()) == []


def test_a_computer_makes_one_visible_step_at_a_time_and_each_only_once(berg):
    table = athlete_table([berg.adult, "normal"], "R1|R4 R5 R6")
    make_move(table.pk, 0, [End(0)])
    attend(table, processes=3)
    assert [event.seat for event in snapshot(table).flow.events].count(1) == 1
    assert snapshot(table).flow.plan


def test_a_table_does_not_freeze_when_a_computer_player_fails(berg, caplog):
    table = athlete_table([berg.adult, "normal"], "R1|R4")
    make_move(table.pk, 0, [End(0)])
    with lock_table(table.pk) as sitting:
        sitting.remember(robots=("", "no such level"))
    attend(table)
    assert state(table).turn == 0
    assert "failed" in caplog.text
    assert "R4" not in caplog.text


def test_a_thought_outlives_its_worker():
    async def think_twice():
        worker = await thinking.think(os.getpid)
        thought = asyncio.create_task(thinking.think(time.sleep, 0.3))
        await asyncio.sleep(0)
        os.kill(worker, signal.SIGKILL)
        await thought
        return worker, await thinking.think(os.getpid)

    killed, next_one = run(think_twice())
    assert killed != next_one


def test_a_failing_duty_rests_ever_longer_and_logs_where_but_no_card(berg, monkeypatch, caplog):
    table = athlete_table([berg.adult, "normal"], "R1|R4")
    clock, tries = SimpleNamespace(seconds=0), []

    def sweep():
        clock.seconds += 1
        return [table.pk]  # a real deadline would be met by the server that other tests share

    async def fail(table_id):
        tries.append(clock.seconds)
        raise KeyError("R4")

    async def watch_eight_tries():
        watching = asyncio.create_task(deadlines.watch())
        while len(tries) < 8 and not watching.done():
            await asyncio.sleep(0.01)
        watching.cancel()

    monkeypatch.setattr(deadlines, "time", SimpleNamespace(time=time.time, monotonic=lambda: clock.seconds))
    for name, value in {"SWEEP_SECONDS": 0.001, "_overdue": sweep, "attend": fail}.items():
        monkeypatch.setattr(deadlines, name, value)
    run(watch_eight_tries())
    assert tries[:8] == [1, 3, 7, 15, 31, 63, 123, 183]
    assert "KeyError" in caplog.text
    assert "<locals>.fail, line" in caplog.text
    assert "R4" not in caplog.text


@pytest.mark.parametrize(("waiting", "seconds"), [("for a knock", 20), ("on the turn timer", 30)])
def test_a_wait_begins_again_when_the_clock_is_set_back(three, monkeypatch, waiting, seconds):
    table = rummy_table(three, "9S|2S|3S", knock_window=20)
    Table.objects.filter(pk=table.pk).update(turn_timer=30)
    make_move(table.pk, 0, [Draw(0)])
    if waiting == "for a knock":
        make_move(table.pk, 0, [Discard(0, "9S")])
        make_move(table.pk, 1, [Draw(1)])
    before = snapshot(table)
    run(deadlines.follow_the_clock_back())
    assert snapshot(table) == before
    an_hour_ago = time.time() - 3600
    monkeypatch.setattr(time, "time", lambda: an_hour_ago)
    run(deadlines.follow_the_clock_back())
    assert Table.objects.get().deadline == an_hour_ago + seconds


def test_a_stand_in_plays_until_the_seat_is_taken_back_and_marks_the_game(three, ask):
    table = athlete_table(three, "R4 R5 R6 P1|R1|R2", host=three[1])
    ask(table, three[1], "stand_in", seat=0)
    with pytest.raises(Refused, match="Take your seat back"):
        ask(table, three[0], "move", seat=0, moves=[{"move": "end", "seat": 0}])
    attend(table)
    taken_back = ask(table, three[0], "take_back", seat=0)
    attend(table)
    assert (state(table), taken_back.flow.moves) == (taken_back.state, 2)
    assert Game.objects.get().with_stand_in


def test_the_turn_timer_hands_over_every_seat_but_the_last_persons(berg):
    table = athlete_table([berg.adult, berg.child], "P1|R1")
    Table.objects.filter(pk=table.pk).update(turn_timer=30)
    attend(table)
    assert snapshot(table).flow.robots == ("normal", "")
    while state(table).turn == 0:
        attend(table)
    attend(table)
    assert snapshot(table).flow.robots == ("normal", "")


@pytest.mark.parametrize("kind", [ATHLETE, KORT_OG_LANG])
def test_a_lesson_follows_its_script_and_stays_out_of_the_ledger(berg, kind):
    table = opening.open_lesson(berg.child, kind)
    with pytest.raises(Refused, match="lesson"):
        make_move(table.pk, 0, [next(s.move for s in table.lesson.steps[1:] if s.move.seat == 0)])
    for step in table.lesson.steps:
        if step.move.seat == 0:
            make_move(table.pk, 0, [step.move])
        else:
            attend(table)
    assert snapshot(table).flow.moves == len(table.lesson.steps)
    opening.open_lesson(berg.child, kind)
    assert (Game.objects.count(), Table.objects.count()) == (0, 1)
