"""How long the athlete-of-the-year pages take for a family with 10,000 games: python -m benchmarks.leaderboards"""

import os
import sys
from collections.abc import Callable
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

import django
from django.core.cache import cache
from django.core.management import call_command
from django.test import Client

GAMES, YEAR, REPEATS, TARGET_MS = 10_000, 2025, 7, 100
CLOCK = process_time if "--cpu" in sys.argv else perf_counter


def measure(client: Client, path: str, prepare: Callable[[], object]) -> float:
    """The median time of a whole request, in milliseconds."""
    times = []
    for _ in range(REPEATS):
        prepare()
        started = CLOCK()
        answer = client.get(path)
        times.append(CLOCK() - started)
        assert answer.status_code == 200, path
    return median(times) * 1000


def report(years: int) -> float:
    """Print a row for each page, and return the slowest of the tables' times."""
    from benchmarks.families import family_with_games, random_games
    from games.ledger.services.bulk import add_finished_games

    family, client = family_with_games(GAMES, years=years), Client(headers={"host": "localhost"})
    players = list(family.players.order_by("pk"))
    assert players[0].user is not None
    client.force_login(players[0].user, backend="accounts.backends.NameBackend")

    def play() -> None:
        add_finished_games(family, random_games(players, 1))

    tables = {"overall table": "", "one game's table": "?game=kort-og-lang"}
    others = {
        "games behind": f"players/{players[0].pk}/",
        "year in review": "review/",
        "ratings": "ratings/?game=kort-og-lang",
    }
    print(f"\n{f'{GAMES:,} games in {years} years':28}{'cold':>10}{'after a game':>14}{'cached':>10}")
    slowest = 0.0
    for name, end in (tables | others).items():
        times = [measure(client, f"/seasons/{YEAR}/{end}", prepare) for prepare in (cache.clear, play, tuple)]
        print(f"{name:28}{times[0]:7.0f} ms{times[1]:11.0f} ms{times[2]:7.0f} ms")
        if name in tables:
            slowest = max(slowest, *times)
    return slowest


def main() -> int:
    for command in ("migrate", "collectstatic"):
        call_command(command, interactive=False, verbosity=0)
    slowest = report(years=30)
    report(years=1)
    return int(slowest > TARGET_MS)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)  # never the real database
        os.environ |= {"DJANGO_SETTINGS_MODULE": "config.settings", "KORTKVELD_DATA": folder}
        django.setup()
        sys.exit(main())
