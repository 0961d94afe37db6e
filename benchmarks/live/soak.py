"""Opens, plays and closes tables for a long time, and reports the server's memory minute by minute."""

import argparse
import asyncio
import json
import random
import tempfile
import time
from pathlib import Path

from benchmarks.harness.server import Server
from benchmarks.live.loads import megabytes
from benchmarks.live.site import SiteTable, seed_tables

TABLES = 20
PAUSE = 0.1
LOBBY_FORM = {
    "rounds": "1",
    "jokers": "2",
    "knock_penalty": "1",
    "joker_points": "50",
    "knock_window": "0",
    "pace": "400",
    "turn_timer": "0",
    "start": "",
}


async def play_game_after_game(table: SiteTable, until: float) -> tuple[int, int]:
    """Short games, some finished and some abandoned, each followed by a rematch. Returns how many games and moves."""
    chance, games, moves = random.Random(table.id), 0, 0
    while time.monotonic() < until:
        await table.open()
        for _ in range(chance.randrange(20, 120)):
            if not table.is_over:
                await table.move()
                await asyncio.sleep(PAUSE)
                moves += 1
        if not table.is_over:
            await table.sockets[0].send(json.dumps({"do": "stop", "keep": False}))
            await table.wait_for(table.version + 1)
        await table.close()
        lobby = await asyncio.to_thread(table.post, 0, "rematch/")
        table = SiteTable(table.servers, int(lobby.location.split("/")[-2]), table.sessions)
        await asyncio.to_thread(table.post, 0, "set-up/", LOBBY_FORM)
        games += 1
    return games, moves


async def soak(server: Server, tables: list[SiteTable], minutes: int) -> None:
    idle, *busy = tables
    await idle.open()
    await idle.move()
    playing = asyncio.gather(*(play_game_after_game(table, time.monotonic() + 60 * minutes) for table in busy))
    for minute in range(1, minutes + 1):
        await asyncio.wait([playing], timeout=60)
        print(f"minute {minute:2}: {megabytes(server.pid)} MB", flush=True)
    games, moves = map(sum, zip(*await playing, strict=True))
    await idle.move()
    await idle.close()
    print(f"{games} tables opened and closed, {moves} moves. A table that idled throughout could still play.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=10)
    with tempfile.TemporaryDirectory() as folder:
        minutes, site = parser.parse_args().minutes, Server(Path(folder) / "data")
        tables = seed_tables([site], TABLES + 1)
        with site:
            asyncio.run(soak(site, tables, minutes))
