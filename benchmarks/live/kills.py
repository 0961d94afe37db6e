"""Kills the server at random moments of busy play, and checks that nothing which anyone was shown is lost."""

import argparse
import asyncio
import json
import random
import tempfile
from contextlib import suppress
from pathlib import Path

from websockets.exceptions import ConnectionClosed

from benchmarks.harness.server import Server
from benchmarks.live.site import SiteTable, query, seed_tables
from benchmarks.live.table import SEATS

BUSY_TABLES = 6
COUNTED = ("tables_storedmove", "ledger_round")
LONGEST_LIFE = 0.6  # seconds of play before a kill


async def play_until_killed(table: SiteTable) -> None:
    with suppress(ConnectionClosed):
        while not table.is_over:
            await table.move()


async def read_last_frames(table: SiteTable) -> None:
    for seat in range(SEATS):
        with suppress(ConnectionClosed):
            while True:
                await table.read(seat)
    await table.close()


def require_shown_moves(server: Server, table: SiteTable) -> None:
    rows = query(server, f"SELECT version, data FROM tables_storedmove WHERE table_id = {table.id}")
    stored = {version: json.loads(data) for version, data in rows}
    assert len(stored) == len(rows), f"Table {table.id} has a move twice."
    assert table.stored()[0] >= max(table.shown), f"Table {table.id} went back."
    for version, move in table.sent.items():
        if version <= max(table.shown):
            assert move.to_json().items() <= stored.get(version, {}).items(), f"Table {table.id} lost move {version}."


async def kill_repeatedly(server: Server, times: int) -> str:
    """Raises AssertionError if anything was lost, or if `check_ledger` finds fault."""
    chance, tables = random.Random(times), list[SiteTable]()
    for _ in range(times):
        tables = [table for table in tables if table.stored()[1].phase != "over"]
        if len(tables) < BUSY_TABLES:
            tables += seed_tables([server], BUSY_TABLES)
        busy = tables[:BUSY_TABLES]
        server.start()
        for table in busy:
            await table.open()
        playing = asyncio.gather(*map(play_until_killed, busy))
        await asyncio.sleep(chance.uniform(0.1, 1) * LONGEST_LIFE)
        server.kill()
        await playing
        for table in busy:
            await read_last_frames(table)
            require_shown_moves(server, table)
    server.run("check_ledger")
    [(moves,)], [(rounds,)] = (query(server, f"SELECT count(*) FROM {name}") for name in COUNTED)
    return f"{times} kills, {moves} moves and {rounds} rounds: nothing shown was lost, and the ledger is clean."


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--times", type=int, default=200)
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder) / "data")
        try:
            print(asyncio.run(kill_repeatedly(server, parser.parse_args().times)))
        finally:
            server.kill()
