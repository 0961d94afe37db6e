"""Moves that arrive together share a commit, and each fares as it would have alone."""

import asyncio
from functools import partial

import pytest
from channels.layers import get_channel_layer
from django.db import IntegrityError, connection, transaction

from config.runtime import live
from config.runtime.database import in_database, in_writer
from games.rules.athlete.moves import End, Play
from games.rules.errors import IllegalMove
from games.tables.models import StoredMove
from games.tables.services import moves
from games.tables.services.locking import lock_table
from games.tables.storage.snapshot import Snapshot
from tests.support.tables import athlete_table, snapshot


@pytest.fixture
def tables(transactional_db, three):
    return [athlete_table(three, "Y5 R1|R2|R3") for _ in range(3)]


def good_move(table):
    return moves.make_move(table.pk, 0, [Play(0, "Y5", 0)])


def illegal_move(table):
    moves.make_move(table.pk, 0, [Play(0, "R1", 0)])


def fault_after_writing(table):
    with lock_table(table.pk) as sitting:
        moves.play(sitting, 0, [End(0)])
        sitting.save()
        raise KeyError


def failing_statement(table):
    StoredMove.objects.create(table=table, version=None, data={})


def failing_commit(table):
    with transaction.atomic():
        good_move(table)
        StoredMove.objects.create(table_id=10**9, version=1, data={})  # foreign keys are checked at the commit


def stored(table):
    return snapshot(table).version, table.moves.count()


@pytest.mark.parametrize(
    ("bad", "error"),
    [
        (illegal_move, IllegalMove),
        (fault_after_writing, KeyError),
        (failing_statement, IntegrityError),
        (failing_commit, IntegrityError),
    ],
)
async def test_a_failure_spoils_no_other_move_and_is_not_announced(tables, bad, error):
    layer = get_channel_layer()
    channel = await layer.new_channel()
    for table in tables:
        await layer.group_add(live.table_group(table.pk), channel)
    version, count = await in_database(stored, tables[0])

    works = zip((good_move, bad, good_move), tables, strict=True)
    first, failed, last = await asyncio.gather(*(in_writer(*work) for work in works), return_exceptions=True)

    assert isinstance(failed, error)
    moved, unmoved = (version + 1, count + 1), (version, count)
    assert [await in_database(stored, table) for table in tables] == [moved, unmoved, moved]
    assert [Snapshot(*(await layer.receive(channel))["table"]) for _ in range(2)] == [first, last]
    assert layer.queues[channel].empty()


@pytest.mark.skipif(connection.vendor != "sqlite", reason="On PostgreSQL each move commits by itself.")
async def test_moves_that_arrive_together_are_one_transaction(tables):
    statements = []
    trace = partial(in_writer, lambda callback: connection.connection.set_trace_callback(callback))
    await in_writer(lambda: connection.ensure_connection())
    await trace(statements.append)
    try:
        await asyncio.gather(*(in_writer(good_move, table) for table in tables))
    finally:
        await trace(None)
    assert [statement for statement in statements if statement.startswith(("BEGIN", "COMMIT"))] == [
        "BEGIN IMMEDIATE",
        "COMMIT",
    ]
