"""The loop that carries out the tables' duties. Every server process runs one; versions make each happen once."""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Any

from config.runtime.database import in_database
from games.rules.errors import IllegalMove
from games.rules.moves import Move
from games.rules.reading import Node
from games.tables.models import Table
from games.tables.services import unattended
from games.tables.services.locking import Stale
from games.tables.storage.snapshot import Snapshot
from games.tables.unattended import alarms
from games.tables.unattended.duties import Task, next_duty
from games.tables.unattended.thinking import think

SWEEP_SECONDS = 1

logger = logging.getLogger(__name__)


async def watch() -> None:
    """Act on the tables' deadlines for as long as the server runs."""
    busy: set[int] = set()
    woken_again: set[int] = set()

    async def work(table_id: int) -> None:
        try:
            await attend(table_id)
        except Exception as error:
            # The deadline stays, so the next sweep tries again. The error's text might name a card.
            logger.error("Table %d could not move on: %s", table_id, type(error).__name__)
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
                for table_id in set(await in_database(_overdue)) - busy:
                    wake(table_id)
                await asyncio.sleep(SWEEP_SECONDS)


def _overdue() -> list[int]:
    return list(Table.objects.filter(deadline__lte=time.time()).values_list("pk", flat=True))


async def attend(table_id: int) -> None:
    """Do the table's next duty, if its time has come."""
    table = await in_database(Table.objects.filter(pk=table_id, deadline__lte=time.time()).first)
    if table is None:
        return
    seen = Snapshot.of(table)
    duty = next_duty(table, seen.state, seen.flow)
    with suppress(Stale):
        if duty and duty.task is Task.ROBOT_STEP:
            await in_database(unattended.take_robot_step, table_id, seen.version, await _plan(table, seen))
        elif duty and duty.task is Task.ASK_ROBOTS:
            seats = [seat for seat in table.play.out_of_turn.seats(seen.state) if seen.flow.robots[seat]]
            chosen = [move for seat in seats for move in await _choose(table, seen, seat)]
            await in_database(unattended.move_robots_out_of_turn, table_id, seen.version, chosen)
        else:
            await in_database(unattended.end_wait, table_id)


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
        logger.error("A computer player at table %d failed: %s", table.pk, type(error).__name__)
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
