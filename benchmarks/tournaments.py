"""The CPU time of the steps and pages in round 5 of a Swiss tournament: python -m benchmarks.tournaments"""

import os
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

import django
from django.core.cache import cache
from django.core.management import call_command
from django.test import Client

FIELDS = (40, 200)
ROUNDS = 5
REPEATS = 5


def milliseconds(job: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        started = process_time()
        job()
        times.append(process_time() - started)
    return median(times) * 1000


def measure(entrants: int) -> dict[str, float]:
    from benchmarks.families import family_with_games
    from games.ledger.services.corrections import enter_totals
    from games.tournaments.queries import Progress
    from games.tournaments.services import drawing, entries, lifecycle, rounds

    family, random, client = family_with_games(0), Random(0), Client(headers={"host": "localhost"})
    family.players.exclude(user=None).update(is_organiser=True)
    organiser = family.players.get(is_organiser=True)
    assert organiser.user
    client.force_login(organiser.user, backend="accounts.backends.NameBackend")
    tournament = lifecycle.create_tournament(family, "Benchmark", format="swiss", round_count=ROUNDS)
    entries.enter_with_names(tournament, [organiser], [f"Guest {number}" for number in range(1, entrants)])

    def get(path: str, *, cached: bool = False) -> None:
        if not cached:
            cache.clear()
        assert client.get(path).status_code == 200

    for number in range(1, ROUNDS):
        rounds.publish(drawing.draw_round(tournament, number, seed=number))
        for table in Progress.of(tournament).published[-1].tables:
            assert table.match.game
            enter_totals(table.match.game, [random.randrange(400) for _ in table.seats], by=None)
    times = {"draw a round": milliseconds(partial(drawing.draw_round, tournament, ROUNDS, seed=0))}
    draft, page = tournament.rounds.get(number=ROUNDS), tournament.get_absolute_url()
    drawing.set_online(draft, range(0, entrants, 2))
    return times | {
        "publish it, half online": milliseconds(partial(rounds.publish, draft)),
        "the desk": milliseconds(partial(get, tournament.desk_url), REPEATS),
        "first phone after a score": milliseconds(partial(get, page), REPEATS),
        "each further phone": milliseconds(partial(get, page, cached=True), REPEATS),
    }


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)  # never the real database
        os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", KORTKVELD_DATA=folder)
        django.setup()
        call_command("migrate", verbosity=0)
        call_command("collectstatic", interactive=False, verbosity=0)
        for field in FIELDS:
            print(f"{field} entrants:", ", ".join(f"{name} {took:.0f} ms" for name, took in measure(field).items()))
