"""Swiss rounds: players meet others who stand near them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from games.tournaments.seating.problem import REPEAT, Problem
from games.tournaments.seating.search import Search
from games.tournaments.seating.seat_order import share_seats
from games.tournaments.seating.shapes import Seating, renamed

STEPS_FOR_EACH_PLAYER = 5
FEWEST_STEPS = 600


def swiss_round(points: Mapping[int, float], size: int, *, seed: int = 0, past: Sequence[Seating] = ()) -> Seating:
    """`points` lists the players best first, on a scale where winning a table gives 1. The leader is at table 1.

    Pairs avoid a rematch at nearly any price, as in chess. At larger tables that would soon leave no room for the
    standing, so there a rematch weighs as much as half a win between two players.
    """
    players = list(points)
    spread = max(max(points.values()) - min(points.values()), 1)
    weight = REPEAT / (2 * spread**2) if size == 2 else 4 * REPEAT
    problem = replace(
        Problem.of(players, size, 1, past),
        mismatch=[[round(weight * (points[a] - points[b]) ** 2) for b in players] for a in players],
    )
    search = Search(problem, problem.fair_start(), Random(seed))
    search.run(max(STEPS_FOR_EACH_PLAYER * len(players), FEWEST_STEPS), good_enough=0)
    tables = sorted(sorted(table) for table in search.best[0])
    return share_seats(renamed([[table[::-1] for table in tables]], players), past)[0]
