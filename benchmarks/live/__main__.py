"""Times moves from sending to their arrival on the last screen: Kortkveld, the floor and boardgame.io."""

import argparse
import asyncio
import json
import shutil
import statistics
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from benchmarks.harness.server import Server
from benchmarks.harness.services import Postgres, Redis
from benchmarks.live import loads
from benchmarks.live.loads import Figures, milliseconds
from benchmarks.live.site import SiteTable, seed_tables
from benchmarks.live.table import Table
from benchmarks.live.yardsticks import Floor, FloorTable, Peer, PeerTable
from config.hosting.serving.ports import allow_many_sockets

BUSY_TABLES = 25
ENDS = 100  # how many moves count as the start, and the end, of a game


class Effort(NamedTuple):
    moves: int
    saturated_seconds: float
    crowd_tables: int
    crowd_seconds: float

    @property
    def tables(self) -> int:
        return 1 + BUSY_TABLES + self.crowd_tables


QUICK, FULL = Effort(400, 4, 0, 0), Effort(2000, 15, 250, 40)

LABELS = {
    "p50_ms": "One table, median (ms)",
    "p95_ms": "One table, 95th percentile (ms)",
    "moves_per_s": f"{BUSY_TABLES} saturated tables (moves/s)",
    "crowd_p50_ms": "250 tables, median (ms)",
    "crowd_p95_ms": "250 tables, 95th percentile (ms)",
    "crowd_mb": "250 tables, memory (MB)",
    "bytes_p50": "Bytes to a screen, median",
    "bytes_p95": "Bytes to a screen, 95th percentile",
    "first_ms": f"First {ENDS} moves of a game, median (ms)",
    "last_ms": f"Last {ENDS} moves of a game, median (ms)",
    "closing_ms": "The move that closes the game (ms)",
}


async def measure(tables: Sequence[Table], effort: Effort, pids: Sequence[int]) -> Figures:
    lone, busy, crowd = tables[0], tables[1 : 1 + BUSY_TABLES], tables[1 + BUSY_TABLES :]
    seconds, sizes = await loads.one_table(lone, effort.moves)
    figures = {"p50_ms": milliseconds(seconds), "p95_ms": milliseconds(seconds, 95)}
    figures |= {"bytes_p50": round(statistics.median(sizes)), "bytes_p95": round(statistics.quantiles(sizes, n=20)[-1])}
    if isinstance(lone, SiteTable) and lone.is_over:
        figures |= {"first_ms": milliseconds(seconds[:ENDS]), "last_ms": milliseconds(seconds[-ENDS:])}
        figures |= {"closing_ms": round(1000 * seconds[-1], 2)}
    figures |= await loads.saturated(busy, effort.saturated_seconds)
    if crowd:
        figures |= await loads.crowd(crowd, effort.crowd_seconds, pids)
    return figures


def kortkveld(effort: Effort, *, cluster: bool = False) -> Figures:
    with ExitStack() as stack:
        data, env = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "data", {}
        if cluster:
            postgres, redis = stack.enter_context(Postgres(durable=True)), stack.enter_context(Redis())
            env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        servers = [Server(data, env) for _ in range(2 if cluster else 1)]
        tables = seed_tables(servers, effort.tables)
        return asyncio.run(measure(tables, effort, [stack.enter_context(server).pid for server in servers]))


def floor(effort: Effort) -> Figures:
    with Floor() as server:
        return asyncio.run(measure([FloorTable(server) for _ in range(effort.tables)], effort, [server.pid]))


def peer(effort: Effort) -> Figures:
    # Its log is rewritten on every move, so it gets a match no longer than a real game.
    with Peer() as server:
        tables = [PeerTable(server) for _ in range(effort.tables)]
        return asyncio.run(measure(tables, effort._replace(moves=min(effort.moves, 800)), [server.pid]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="shorter, without the 250 tables and boardgame.io")
    parser.add_argument("--cluster", action="store_true", help="also two processes on PostgreSQL and Redis")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    effort = QUICK if options.quick else FULL
    allow_many_sockets()

    results = {"kortkveld": kortkveld(effort), "floor": floor(effort)}
    if not options.quick and shutil.which("node") and shutil.which("npm"):
        results["boardgame.io"] = peer(effort)
    if options.cluster:
        results["two processes"] = kortkveld(effort, cluster=True)

    if options.json:
        print(json.dumps(results))
        return
    print(f"{'':42}", *(f"{name:>14}" for name in results))
    for key, label in LABELS.items():
        if key in results["kortkveld"]:
            print(f"{label:42}", *(f"{figures.get(key, ''):>14}" for figures in results.values()))


if __name__ == "__main__":
    main()
