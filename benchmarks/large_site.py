"""The pages that read everything, on a very large site: python -m benchmarks.large_site [games] [families]"""

import os
import sys
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

import django
from django.core.cache import cache
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

REPEATS = 3


def report(client: Client, name: str, path: str) -> None:
    """The median processor time of a whole request with nothing cached, and its number of queries."""
    times = []
    for _ in range(REPEATS):
        cache.clear()
        with CaptureQueriesContext(connection) as queries:
            started = process_time()
            assert client.get(path).status_code == 200, path
            times.append(process_time() - started)
    print(f"{name:44}{median(times):8.2f} s{len(queries):7} queries", flush=True)


def main(games: int = 100_000, families: int = 200) -> None:
    from accounts.models import User
    from benchmarks.families import LAST_DAY, family_with_games

    for command in ("migrate", "collectstatic"):
        call_command(command, interactive=False, verbosity=0)
    client, backend = Client(headers={"host": "localhost"}), "accounts.backends.NameBackend"
    for seed in range(families):
        family_with_games(10, years=2, seed=seed)
    client.force_login(User.objects.create_superuser("admin"), backend)
    report(client, f"the admin's start page, {families} families", reverse("admin:index"))
    report(client, f"the admin's seasons, {families} families", reverse("admin:seasons_season_changelist"))

    client.force_login(User.objects.get(players__family=family_with_games(games)), backend)
    report(client, f"my data, {games:,} games", reverse("people:my_data"))
    report(client, f"ratings, {games:,} games", f"/seasons/{LAST_DAY.year}/ratings/?game=kort-og-lang")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)  # never the real database
        os.environ |= {"DJANGO_SETTINGS_MODULE": "config.settings", "KORTKVELD_DATA": folder}
        django.setup()
        main(*map(int, sys.argv[1:]))
