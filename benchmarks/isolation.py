"""The worst move at another family's table, and the worst /healthz, while each kind of long work runs.

Run as `python -m benchmarks.isolation`. It fails if either passes 250 ms.
"""

import asyncio
import gc
import json
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.harness.browser import Browser
from benchmarks.harness.server import Server
from benchmarks.harness.services import Postgres
from benchmarks.imports import random_games, round_sheets
from benchmarks.live.site import SiteTable, seed_tables
from games.bots.players import choose
from games.bots.selfplay import count_turns, play_moves
from games.rules.athlete import ATHLETE
from games.rules.athlete.moves import End
from games.rules.moves import Move
from games.rules.records import Record

MOST_MILLISECONDS = 250
PAUSE_SECONDS = 0.05  # between two moves, and between two looks at /healthz
REVIEW_SECONDS = 45  # watched at most. It comes last, since it may go on for longer.
TABLES = 12  # played one after the other
ENTRANTS, RELOADS, PASSWORD = 200, 6, "benchmark 12345"


def long_medal_game() -> Record:
    """Over 500 turns, since its players let most of theirs pass."""
    chance, options = Random(1), {"must_play": False}

    def dawdle(game_id: str, view: Any, level: str, seed: int) -> list[Move]:
        return choose(game_id, view, level, seed) if chance.random() < 0.2 else [End(view.seat)]

    moves = tuple(move for move, _state in play_moves("athlete", ["easy"] * 4, 1, options=options, chooser=dawdle))
    assert count_turns(moves) > 500, count_turns(moves)
    return Record(ATHLETE, ("A", "B", "C", "D"), options, moves)


def seed() -> None:
    """Runs in `kortkveld shell`, and prints what the long work needs."""
    from django.conf import settings
    from django.test import Client
    from django.urls import reverse

    from accounts.models import User
    from accounts.services.families import found_family
    from games.ledger.services.bulk import FinishedGame, add_finished_games
    from games.tournaments.services import drawing, entries, lifecycle

    adults, sessions = [], []
    for name in ("Berg", "Lund", "Dahl"):
        user, client = User.objects.create_user(name, password=PASSWORD), Client()
        adults.append(found_family(name, user, "Kari"))
        client.force_login(user, settings.AUTHENTICATION_BACKENDS[-1])
        sessions.append(client.cookies[settings.SESSION_COOKIE_NAME].value)
    host = adults[-1]
    tournament = lifecycle.create_tournament(host.family, "Open", format="swiss")
    entries.enter_with_names(tournament, [host], [f"Guest {number}" for number in range(1, ENTRANTS)])
    drawing.set_online(drawing.draw_round(tournament, 1, seed=1), range(ENTRANTS))
    record = long_medal_game()
    seats = [*host.family.players.all()[:4]]
    played = FinishedGame(
        kind="athlete", seats=seats, played_on=None, rounds=record.replay().scores, record=record.to_json()
    )
    [game] = add_finished_games(host.family, [played])
    paths = {
        "desk": tournament.desk_url,
        "review": reverse("replays:missed", args=[game]),
        "delete": reverse("people:erase_family", args=[adults[1].family_id]),
    }
    print(json.dumps({"sessions": sessions, "paths": paths}))


class LongWork:
    """Each kind as a user would ask for it, from the first click until it is over."""

    def __init__(self, server: Server, games: int) -> None:
        code = "from benchmarks.isolation import seed; seed()"
        seeded = json.loads(server.run("shell", "--no-imports", "--command", code).stdout)
        self.server, self.games, self.paths = server, games, seeded["paths"]
        self.berg, self.lund, self.dahl = (Browser(server, session) for session in seeded["sessions"])
        self.file = server.data.parent / "sheets.csv"
        self.file.write_text(round_sheets(random_games(games)), encoding="utf-8")
        self.imported = ""

    def kinds(self) -> dict[str, Callable[[], object]]:
        return {
            "Nothing": lambda: time.sleep(5),
            "Two web imports": self.import_twice,
            "import_scores": self.import_by_command,
            "Undoing an import": self.undo,
            "Deleting a family": self.delete,
            "Publishing a round": self.publish,
            "A review, reloaded": self.review,
        }

    def import_twice(self) -> None:
        def add(browser: Browser) -> str:
            preview = browser.wait(browser.upload("/sheets/import/", self.file.name, self.file.read_bytes()))
            result = browser.wait(browser.press(preview, "[name=confirm]"))
            assert f"{self.games} games were added" in result.text
            return result.path

        with ThreadPoolExecutor(2) as both:
            self.imported, _other = both.map(add, [self.berg, self.lund])

    def import_by_command(self) -> None:
        done = self.server.run("import_scores", self.file, "--family", "Moe", "--create-family")
        assert f"Added {self.games} of" in done.stdout

    def undo(self) -> None:
        assert f"{self.games} games were voided" in self.berg.wait(self.berg.post(f"{self.imported}undo/", [])).text

    def delete(self) -> None:
        asked = self.lund.post(self.paths["delete"], [("name", "Lund"), ("password", PASSWORD)])
        assert "The family is deleted" in self.lund.wait(asked).text

    def publish(self) -> None:
        asked = self.dahl.press(self.dahl.open(self.paths["desk"]), "#publish")
        assert "its tables are open" in self.dahl.wait(asked).text

    def review(self) -> None:
        with ThreadPoolExecutor(RELOADS) as tabs:
            assert all("<progress" in page.text for page in tabs.map(self.dahl.open, [self.paths["review"]] * RELOADS))
        enough = time.monotonic() + REVIEW_SECONDS
        while time.monotonic() < enough and "<progress" in self.dahl.open(self.paths["review"]).text:
            time.sleep(1)


class OtherFamily:
    """It plays all the while."""

    def __init__(self, tables: Iterator[SiteTable]) -> None:
        self.tables, self.table = tables, next(tables)

    async def move(self) -> float:
        if self.table.is_over:
            await self.table.close()
            self.table = next(self.tables)
        if not self.table.sockets:
            await self.table.open()
        return await self.table.move()


async def measure(server: Server, family: OtherFamily, work: Callable[[], object]) -> tuple[list[float], list[float]]:
    """The milliseconds of each move and each /healthz."""

    def health() -> float:
        began = time.perf_counter()
        assert server.is_healthy()
        return time.perf_counter() - began

    async def sample(take: Callable[[], Any]) -> list[float]:
        found: list[float] = []
        while not (found and working.done()):
            found.append(1000 * await take())
            await asyncio.sleep(PAUSE_SECONDS)
        return found

    working = asyncio.create_task(asyncio.to_thread(work))
    moves, looks, _ = await asyncio.gather(sample(family.move), sample(lambda: asyncio.to_thread(health)), working)
    return moves, looks


async def stalling(server: Server, games: int) -> list[str]:
    """Prints the figures, and returns the kinds of work that miss the target."""
    family, missed = OtherFamily(iter(seed_tables([server], TABLES))), []
    kinds = LongWork(server, games).kinds()
    await family.move()
    server.is_healthy()
    # This process also parses large pages, and its own pauses are not the server's.
    gc.disable()
    sys.setswitchinterval(0.0002)
    print(f"{'Meanwhile':<22}{'Seconds':>8}{'Moves':>7}{'Median ms':>11}{'Worst ms':>10}{'Worst /healthz':>16}")
    for name, work in kinds.items():
        began = time.perf_counter()
        moves, looks = await measure(server, family, work)
        figures = f"{len(moves):>7}{median(moves):>11.0f}{max(moves):>10.0f}{max(looks):>16.0f}"
        print(f"{name:<22}{time.perf_counter() - began:>8.1f}{figures}", flush=True)
        if max(*moves, *looks) > MOST_MILLISECONDS:
            missed.append(name)
    await family.table.close()
    return missed


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="in each import (default: 10000)")
    parser.add_argument("--postgres", action="store_true", help="in place of SQLite")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        env = {"DATABASE_URL": stack.enter_context(Postgres(durable=True)).new_database()} if options.postgres else {}
        missed = asyncio.run(stalling(stack.enter_context(Server(folder / "data", env)), options.games))
    if missed:
        sys.exit(f"Over {MOST_MILLISECONDS} ms: {', '.join(missed)}")


if __name__ == "__main__":
    main()
