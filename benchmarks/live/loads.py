"""The three loads: one table, tables that never pause, and a crowd at a human pace."""

import asyncio
import gc
import random
import statistics
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager

import psutil

from benchmarks.live.contenders import Contender
from benchmarks.live.table import Table

BUSY_TABLES, CROWD_TABLES = 25, 250
CROWD_PAUSE = 2.0
GAME_MOVES = 700
ENDS = 100  # how many moves count as the start, and the end, of a game

Figures = dict[str, float]


def milliseconds(seconds: Sequence[float], percentile: int = 50) -> float:
    return round(1000 * statistics.quantiles(seconds, n=100)[percentile - 1], 2)


def megabytes(pid: int) -> float:
    """Resident memory of the process and its workers."""
    process = psutil.Process(pid)
    return round(sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]) / 1e6, 1)


@asynccontextmanager
async def seated(tables: Sequence[Table]) -> AsyncIterator[None]:
    try:
        for table in tables:
            await table.open()
            await table.move()  # which also reads what the screens were told while the others arrived
        yield
    finally:
        await asyncio.gather(*(table.close() for table in tables))


@asynccontextmanager
async def timing(contender: Contender) -> AsyncIterator[Callable[[int], float]]:
    """Gives a function from a number of moves to the milliseconds of the server's processor that each has had."""
    await contender.come_to_rest()
    gc.collect()
    gc.disable()  # the driver's own pauses are not the server's
    before = contender.processor_seconds()
    try:
        yield lambda moves: round(1000 * (contender.processor_seconds() - before) / moves, 2)
    except Exception as error:
        error.add_note(f"The end of {contender.name}'s log:\n{contender.log.read_text()[-2000:]}")
        raise
    finally:
        gc.enable()
    await contender.come_to_rest()


async def one_table(contender: Contender) -> Figures:
    """A whole game. A yardstick, whose game has no end, plays about as many moves."""
    seconds: list[float] = []
    sizes = []
    [table] = contender.tables(1)
    async with seated([table]), timing(contender) as processor:
        while not table.is_over and (table.has_end or len(seconds) < GAME_MOVES):
            seconds.append(await table.move())
            sizes.append(max(table.received))
        figures = {"p50_ms": milliseconds(seconds), "p95_ms": milliseconds(seconds, 95)}
        figures["cpu_ms"] = processor(len(seconds))
    figures |= {"bytes_p50": round(statistics.median(sizes)), "bytes_p95": round(statistics.quantiles(sizes, n=20)[-1])}
    if table.is_over:
        figures |= {"first_ms": milliseconds(seconds[:ENDS]), "last_ms": milliseconds(seconds[-ENDS:])}
        figures["closing_ms"] = round(1000 * seconds[-1], 2)
    return figures


async def saturated(contender: Contender, moves: int) -> Figures:
    async def play(table: Table) -> None:
        for _ in range(moves):
            await table.move()

    tables, all_moves = contender.tables(BUSY_TABLES), BUSY_TABLES * moves
    async with seated(tables), timing(contender) as processor:
        started = time.perf_counter()
        await asyncio.gather(*map(play, tables))
        rate = round(all_moves / (time.perf_counter() - started), 1)
        return {"moves_per_s": rate, "saturated_cpu_ms": processor(all_moves)}


async def crowd(contender: Contender, tables: Sequence[Table], moves: int) -> Figures:
    """Seated tables, each moving on a schedule of its own. A move that is sent late counts from when it was due."""
    chance = random.Random(1)

    async def play(table: Table, offset: float) -> list[float]:
        waits = []
        for number in range(moves):
            late = time.perf_counter() - (started + offset + number * CROWD_PAUSE)
            await asyncio.sleep(-late)
            waits.append(max(0, late) + await table.move())
        return waits

    for table in tables:
        table.think_ahead(moves)
    async with timing(contender):
        started = time.perf_counter() + 0.5
        played = await asyncio.gather(*(play(table, chance.random() * CROWD_PAUSE) for table in tables))
    waits, memory = [wait for table in played for wait in table], max(map(megabytes, contender.pids))
    return {"crowd_p50_ms": milliseconds(waits), "crowd_p95_ms": milliseconds(waits, 95), "crowd_mb": memory}
