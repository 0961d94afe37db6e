"""The loop that carries out the tables' duties. Every server process runs one; versions make each happen once."""

import asyncio
import logging
import math
import time
from collections import deque
from contextlib import suppress
from typing import Any, NamedTuple

from config.runtime.database import in_database, in_writer
from games.rules.errors import IllegalMove
from games.rules.moves import Move
from games.rules.reading import Node
from games.tables.models import Stage, Table
from games.tables.services import unattended
from games.tables.services.locking import Stale
from games.tables.storage.snapshot import Snapshot, load_memory
from games.tables.unattended import alarms
from games.tables.unattended.duties import Task, next_duty
from games.tables.unattended.failures import describe, rest_after
from games.tables.unattended.thinking import think

SWEEP_SECONDS = 1

logger = logging.getLogger(__name__)


class Setback(NamedTuple):
    failures: int = 0  # in a row
    rests_until: float = -math.inf  # by the monotonic clock


async def watch() -> None:
    """Act on the tables' deadlines for as long as the server runs."""
    busy: set[int] = set()
    woken_again: set[int] = set()
    setbacks: dict[int, Setback] = {}
    # When the last few sweeps were. One would miss a move that was being saved just as the clock went back.
    swept = deque([math.inf], maxlen=3)  # nobody knows what the clock did while the server was down

    async def work(table_id: int) -> None:
        try:
            await attend(table_id)
            setbacks.pop(table_id, None)
        except Exception as error:
            # The deadline stays, so a later sweep tries again. A change at the table does so at once.
            failures = setbacks.get(table_id, Setback()).failures + 1
            rest = rest_after(failures)
            setbacks[table_id] = Setback(failures, time.monotonic() + rest)
            logger.error("Table %d could not move on, and rests for %d s: %s", table_id, rest, describe(error))
        busy.remove(table_id)
        if table_id in woken_again:
            woken_again.remove(table_id)
            wake(table_id)

    def wake(table_id: int) -> None:
        if table_id in busy:
            woken_again.add(table_id)
        else:
            busy.add(table_id)
            tasks.create_task(work(table_id))

    async with asyncio.TaskGroup() as tasks:
        with alarms.listening(wake):
            while True:
                swept.append(time.time())
                if swept[-1] < max(swept):
                    await follow_the_clock_back()
                for table_id in set(await in_database(_overdue)) - busy:
                    if setbacks.get(table_id, Setback()).rests_until <= time.monotonic():
                        wake(table_id)
                await asyncio.sleep(SWEEP_SECONDS)


def _overdue() -> list[int]:
    return list(Table.objects.filter(deadline__lte=time.time()).values_list("pk", flat=True))


async def follow_the_clock_back() -> None:
    """A table that cannot follow must not keep the others from moving."""
    for table_id, flow, window in await in_database(_in_play):
        try:
            memory, now = load_memory(flow), time.time()
            if memory.since > now or memory.window_ends > now + window:
                await in_writer(unattended.begin_wait_again, table_id)
        except Exception as error:
            logger.error("Table %d could not follow the clock: %s", table_id, describe(error))


def _in_play() -> list[tuple[int, str, int]]:
    return list(Table.objects.filter(stage=Stage.PLAYING).values_list("pk", "flow", "knock_window"))


async def attend(table_id: int) -> None:
    """Do the table's next duty, if its time has come."""
    table = await in_database(Table.objects.filter(pk=table_id, deadline__lte=time.time()).first)
    if table is None:
        return
    seen = Snapshot.of(table)
    duty = next_duty(table, seen.state, seen.flow)
    with suppress(Stale):
        if duty and duty.task is Task.ROBOT_STEP:
            await in_writer(unattended.take_robot_step, table_id, seen.version, await _plan(table, seen))
        elif duty and duty.task is Task.ASK_ROBOTS:
            seats = [seat for seat in table.play.out_of_turn.seats(seen.state) if seen.flow.robots[seat]]
            chosen = [move for seat in seats for move in await _choose(table, seen, seat)]
            await in_writer(unattended.move_robots_out_of_turn, table_id, seen.version, chosen)
        else:
            await in_writer(unattended.end_wait, table_id)


async def _plan(table: Table, seen: Snapshot) -> list[Move]:
    if table.lesson and (step := table.lesson.step_at(seen.flow.moves)):
        return [step.move]
    plan = [table.rules.read_move(Node(move, "plan")) for move in seen.flow.plan]
    plan = plan or await _choose(table, seen, seen.state.turn)
    return plan if plan and _is_legal(seen, plan) else [_plainest_move(seen)]


async def _choose(table: Table, seen: Snapshot, seat: int) -> list[Move]:
    view, seed = table.rules.view(seen.state, seat), table.pk * 10_000 + seen.flow.moves
    try:
        return await think(table.play.computer_players[seen.flow.robots[seat]], view, seed)
    except Exception as error:
        logger.error("A computer player at table %d failed: %s", table.pk, describe(error))
        return []


def _is_legal(seen: Snapshot, plan: list[Move]) -> bool:
    state = seen.state
    try:
        for move in plan:
            state, _ = seen.rules.play(state, move, lambda cards: cards)
    except IllegalMove:
        return False
    return True


def _plainest_move(seen: Snapshot) -> Move:
    """A table must not freeze because a computer player failed."""
    view: Any = seen.rules.view(seen.state, seen.state.turn)
    return next(move for move in seen.rules.offers(view) if not move.reversible)
