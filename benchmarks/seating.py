"""How good the seating plans are, and their CPU time: python -m benchmarks.seating"""

import sys
from collections.abc import Callable
from functools import partial
from random import Random
from time import process_time

from games.tournaments.seating import Seating, bracket, knockout_round, plan, swiss_round
from games.tournaments.seating.shapes import repeats

PERFECT = [(9, 3, 4), (16, 4, 5), (20, 4, 4), (25, 5, 6), (28, 4, 5), (32, 4, 6)]
PERFECT_SECONDS, LARGE_SECONDS = 5, 2
FIELD, ROUNDS = 200, 8


def timed(job: Callable[[], object]) -> float:
    start = process_time()
    job()
    return process_time() - start


def slowest_large_rounds(size: int) -> dict[str, float]:
    """Each format's hard case: a whole plan, the rest of one after a withdrawal, a late Swiss round, a new bracket."""
    past: list[Seating] = plan(range(FIELD), size, ROUNDS)[:3]
    random = Random(size)
    points = dict(enumerate(sorted((3 * random.random() for _ in range(FIELD)), reverse=True)))
    bracket.cache_clear()
    return {
        "whole plan": timed(partial(plan, range(FIELD), size, ROUNDS)),
        "after a withdrawal": timed(partial(plan, range(1, FIELD), size, ROUNDS - 3, past=past)),
        "Swiss": timed(partial(swiss_round, points, size, past=past)),
        "knockout": timed(partial(knockout_round, range(FIELD), size, size // 2)),
    }


def main() -> int:
    missed = False
    for players, size, rounds in PERFECT:
        job = partial(plan, range(players), size, rounds)
        seconds, repeated = timed(job), repeats(job())
        missed |= repeated > 0 or seconds > PERFECT_SECONDS
        print(f"{players}/{size}/{rounds}: {repeated} repeated meetings, {seconds:.3f} s")
    for size in range(2, 9):
        times = slowest_large_rounds(size)
        missed |= max(times.values()) > LARGE_SECONDS
        print(f"{FIELD} at tables of {size}: " + ", ".join(f"{name} {took:.2f} s" for name, took in times.items()))
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
