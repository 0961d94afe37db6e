"""The three loads: one table, tables that never pause, and a crowd at a human pace."""

import asyncio
import gc
import random
import statistics
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import psutil

from benchmarks.live.table import Table

CROWD_PAUSE = 2.0

Figures = dict[str, float]


def milliseconds(seconds: Sequence[float], percentile: int = 50) -> float:
    return round(1000 * statistics.quantiles(seconds, n=100)[percentile - 1], 2)


def megabytes(pid: int) -> float:
    """Resident memory of the process and its workers."""
    process = psutil.Process(pid)
    return round(sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]) / 1e6, 1)


@asynccontextmanager
async def seated(tables: Sequence[Table], moves_ahead: int) -> AsyncIterator[None]:
    for table in tables:
        await table.open()
        await table.move()  # which also reads what the screens were told while the others arrived
        table.think_ahead(moves_ahead)
    gc.collect()
    gc.disable()  # the driver's own pauses are not the server's
    try:
        yield
    finally:
        gc.enable()
        await asyncio.gather(*(table.close() for table in tables))


async def one_table(table: Table, moves: int) -> tuple[list[float], list[int]]:
    """Each move's seconds, and the most bytes that it sent to any one screen."""
    seconds: list[float] = []
    sizes = []
    async with seated([table], 0):
        while len(seconds) < moves and not table.is_over:
            seconds.append(await table.move())
            sizes.append(max(table.received))
    return seconds, sizes


async def saturated(tables: Sequence[Table], seconds: float) -> Figures:
    async def play(table: Table) -> int:
        moves = 0
        while time.perf_counter() - started < seconds and not table.is_over:
            await table.move()
            moves += 1
        return moves

    async with seated(tables, 0):
        started = time.perf_counter()
        moves = sum(await asyncio.gather(*map(play, tables)))
        return {"moves_per_s": round(moves / (time.perf_counter() - started), 1)}


async def crowd(tables: Sequence[Table], seconds: float, pids: Sequence[int]) -> Figures:
    """Each table moves on a schedule of its own. A move that is sent late counts from when it was due."""
    moves, chance = int(seconds / CROWD_PAUSE), random.Random(1)

    async def play(table: Table, offset: float) -> list[float]:
        waits = []
        for number in range(moves):
            late = time.perf_counter() - (started + offset + number * CROWD_PAUSE)
            await asyncio.sleep(-late)
            waits.append(max(0, late) + await table.move())
        return waits

    async with seated(tables, moves):
        started = time.perf_counter() + 0.5
        played = await asyncio.gather(*(play(table, chance.random() * CROWD_PAUSE) for table in tables))
        waits = [wait for table in played for wait in table]
        memory = max(map(megabytes, pids))
    return {"crowd_p50_ms": milliseconds(waits), "crowd_p95_ms": milliseconds(waits, 95), "crowd_mb": memory}
