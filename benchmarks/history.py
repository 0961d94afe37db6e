"""How long the score book's pages take with 1,000 and with 10,000 games: python -m benchmarks.history"""

import os
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from typing import TYPE_CHECKING

import django
from django.core.cache import cache
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

if TYPE_CHECKING:
    from accounts.models import Family

SIZES = (1_000, 10_000)
REPEATS = 15


def pages(family: "Family") -> dict[str, str]:
    player, rival = family.players.order_by("pk")[:2]
    history, career = reverse("ledger:history"), reverse("ledger:player", args=[player.pk])
    return {
        "history": history,
        "history, last page": f"{history}?page=9999",
        "history, one player": f"{history}?player={player.pk}",
        "history, every filter": f"{history}?player={player.pk}&kind=kort-og-lang&year=2025&source=cards",
        "game": family.games.earliest("pk").get_absolute_url(),
        "players": reverse("ledger:players"),
        "player, kort og lang": f"{career}?kind=kort-og-lang",
        "player, medal game": f"{career}?kind=athlete",
        "head to head": f"{reverse('ledger:head_to_head', args=[player.pk])}?rival={rival.pk}",
        "record book": reverse("ledger:records"),
    }


def measure(client: Client, path: str) -> str:
    """The median clock and processor time of a whole request with nothing cached, and its number of queries."""
    clock, processor = [], []
    for _ in range(REPEATS):
        cache.clear()
        started, used = perf_counter(), process_time()
        answer = client.get(path)
        clock.append(perf_counter() - started)
        processor.append(process_time() - used)
        assert answer.status_code == 200, path
    with CaptureQueriesContext(connection) as queries:
        client.get(path)
    return f"{median(clock) * 1000:.0f} ms ({median(processor) * 1000:.0f} CPU), {len(queries)} queries"


def main() -> None:
    from benchmarks.families import family_with_games

    for command in ("migrate", "collectstatic"):
        call_command(command, interactive=False, verbosity=0)
    columns = []
    for size in SIZES:
        family, client = family_with_games(size), Client(headers={"host": "localhost"})
        user = family.players.earliest("pk").user
        assert user is not None
        client.force_login(user, backend="accounts.backends.NameBackend")
        columns.append({name: measure(client, path) for name, path in pages(family).items()})
    print(f"{connection.vendor:24}", *(f"{size:>24,} games" for size in SIZES))
    for name in columns[0]:
        print(f"{name:24}", *(f"{column[name]:>30}" for column in columns))


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)  # never the real database
        os.environ |= {"DJANGO_SETTINGS_MODULE": "config.settings", "KORTKVELD_DATA": folder}
        django.setup()
        main()
