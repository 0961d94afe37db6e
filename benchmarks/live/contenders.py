"""The servers that are compared. All of them run at once, and take turns at being loaded."""

import asyncio
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.harness.server import Server
from benchmarks.harness.services import Postgres, Redis
from benchmarks.live.site import seed_tables
from benchmarks.live.table import Table
from benchmarks.live.yardsticks import Floor, FloorTable, Peer, PeerTable

SITE, FLOOR, PEER, CLUSTER = "kortkveld", "floor", "boardgame.io", "two processes"
GLANCE_SECONDS = 0.25


class Contender(NamedTuple):
    name: str
    pids: Sequence[int]
    tables: Callable[[int], list[Table]]  # so many at which nobody has played
    log: Path

    def processor_seconds(self) -> float:
        return sum(sum(psutil.Process(pid).cpu_times()[:2]) for pid in self.pids)

    async def come_to_rest(self) -> None:
        """boardgame.io saves after it has answered, and that must not fall on the next contender."""
        before = 0.0
        while (now := self.processor_seconds()) - before > GLANCE_SECONDS / 4:
            before = now
            await asyncio.sleep(GLANCE_SECONDS)


@contextmanager
def site(tables: int, *, cluster: bool = False) -> Iterator[Contender]:
    with ExitStack() as stack:
        data, env = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "data", {}
        if cluster:
            postgres, redis = stack.enter_context(Postgres(durable=True)), stack.enter_context(Redis())
            env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        servers = [Server(data, env) for _ in range(2 if cluster else 1)]
        unused = iter(seed_tables(servers, tables))
        pids = [stack.enter_context(server).pid for server in servers]
        yield Contender(
            CLUSTER if cluster else SITE, pids, lambda count: list(islice(unused, count)), servers[0].log_file
        )


@contextmanager
def floor() -> Iterator[Contender]:
    with Floor() as server:
        yield Contender(
            FLOOR, [server.pid], lambda count: [FloorTable(server) for _ in range(count)], server.folder / "log"
        )


@contextmanager
def peer() -> Iterator[Contender]:
    with Peer() as server:
        yield Contender(
            PEER, [server.pid], lambda count: [PeerTable(server) for _ in range(count)], server.folder / "log"
        )
