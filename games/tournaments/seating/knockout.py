"""Knockouts, where the best few of each table go on until one table is left."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

from games.tournaments.seating.seat_order import share_seats
from games.tournaments.seating.shapes import Seating, even_sizes, small_turns


@dataclass(frozen=True)
class Stage:
    sizes: tuple[int, ...]
    byes: int = 0


@cache
def bracket(players: int, size: int, advance: int) -> tuple[Stage, ...]:
    """The rounds up to the final: as few as possible, with byes only where needed, and then as early as possible.

    Every table seats more than go on from it, so that each has something to play for.
    """
    if players <= size:
        return (Stage((players,)),)
    options = [
        (tables, players - seated, bracket(left, size, advance))
        for tables in range(1, players // (advance + 1) + 1)
        for seated in range(tables * (advance + 1), min(tables * size, players) + 1)
        if (left := players - seated + tables * advance) > 1
    ]
    tables, byes, rest = min(options, key=lambda o: (len(o[2]), [stage.byes for stage in o[2][::-1]], o[1], o[0]))
    return (Stage(tuple(even_sizes(players - byes, tables)), byes), *rest)


def knockout_round(
    seeded: Sequence[int], size: int, advance: int, *, past: Sequence[Seating] = ()
) -> tuple[Seating, list[int]]:
    """The tables and the byes. The best seeds get the byes, and the next best are kept apart."""
    stage = bracket(len(seeded), size, advance)[0]
    byes, playing = list(seeded[: stage.byes]), seeded[stage.byes :]
    sizes = stage.sizes[::-1]
    tables: Seating = [[] for _ in sizes]
    queue = iter(playing)
    for lap in range(max(sizes)):
        for table, seats in list(zip(tables, sizes, strict=True))[:: -1 if lap % 2 else 1]:
            if len(table) < seats:
                table.append(next(queue))
    _even_small_turns(tables, playing, past)
    return share_seats([tables], past)[0], byes


def _even_small_turns(tables: Seating, seeded: Sequence[int], past: Sequence[Seating]) -> None:
    """Hand seats at smaller tables to those who have had fewer, disturbing the seeding as little as possible."""
    turns, rank = small_turns(past), {player: number for number, player in enumerate(seeded)}
    while swaps := [
        (abs(rank[a] - rank[b]), a, b, small, large)
        for small, large in product(tables, tables)
        if len(small) < len(large)
        for a, b in product(small, large)
        if turns[a] > turns[b]
    ]:
        _, a, b, small, large = min(swaps)
        small[small.index(a)], large[large.index(b)] = b, a
