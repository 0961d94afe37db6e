"""Fixed rounds: even turns at smaller tables first, then the fewest repeated meetings, then a shared first seat."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from random import Random

from games.tournaments.seating import designs
from games.tournaments.seating.problem import Problem
from games.tournaments.seating.rotation import rotated
from games.tournaments.seating.search import Search
from games.tournaments.seating.seat_order import share_seats
from games.tournaments.seating.shapes import Seating, renamed

# Budgets count work, not seconds, so that a seed gives the same plan on every machine.
SWAPS_TO_WEIGH = 600_000
ROTATION_STEPS = 100_000


def plan(
    players: Sequence[int],
    size: int,
    rounds: int,
    *,
    seed: int = 0,
    past: Sequence[Seating] = (),
    intended: Sequence[Seating] = (),
) -> list[Seating]:
    """Seat the players for `rounds` more rounds.

    `past` may hold players who have left. `intended` is the rest of an earlier plan: if it still fits the field,
    the answer is no worse.
    """
    random = Random(seed)
    players = random.sample(players, len(players))
    problem = Problem.of(players, size, rounds, past)
    floor = problem.lowest_cost()
    steps = min(SWAPS_TO_WEIGH // (len(players) + 12), 4 * (len(players) * rounds) ** 2 // 3)
    if len(problem.sizes) == 1:
        steps = 0

    starts = _constructions(problem, random) if not past else _still_fitting(intended, players, problem)
    searches = []
    for start in starts:
        searches.append(Search(problem, start, random))
        if searches[-1].best_cost <= floor:
            break
    else:
        searches = sorted(searches, key=lambda search: search.cost)[:1]
        searches.append(Search(problem, problem.fair_start(random), random))
        for search in searches:
            search.run(steps // 5, floor)
        min(searches, key=lambda search: search.best_cost).run(steps * 3 // 5, floor)
    best = min(searches, key=lambda search: search.best_cost).best
    return share_seats(renamed([sorted(seating, key=len, reverse=True) for seating in best], players), past)


def _still_fitting(intended: Sequence[Seating], players: list[int], problem: Problem) -> Iterator[list[Seating]]:
    if len(intended) == problem.rounds and all(
        sorted(map(len, seating), reverse=True) == problem.sizes
        and {player for table in seating for player in table} == set(players)
        for seating in intended
    ):
        yield renamed(intended, {player: number for number, player in enumerate(players)})


def _constructions(problem: Problem, random: Random) -> Iterator[list[Seating]]:
    """Designs for full tables. The chairs beyond the field stay empty, and no table may have two of those."""
    tables, size, players = len(problem.sizes), problem.sizes[0], len(problem.players)

    def cut(design: list[Seating]) -> Iterator[list[Seating]]:
        rounds = [[[player for player in table if player < players] for table in seating] for seating in design]
        if usable := [seating for seating in rounds if min(map(len, seating)) >= problem.sizes[-1]]:
            yield list(islice(cycle(usable), problem.rounds))

    if size == 2:
        yield from cut(designs.round_robin(tables))
        return
    yield from cut(designs.grid_lines(tables, size))
    crowded = 2 * problem.rounds * (size - 1) > players
    if crowded and tables >= size and tables * size - players <= 1:
        most = (tables * size - 1) // (size - 1)
        if design := rotated(tables, size, min(problem.rounds, most), random, ROTATION_STEPS):
            yield from cut(design)
