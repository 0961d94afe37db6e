"""Searches for one round that gives a whole plan when it is rotated, as in Kirkman's schoolgirl problem."""

from itertools import combinations
from math import exp
from random import Random

from games.tournaments.seating.fields import arithmetic
from games.tournaments.seating.shapes import Seating, fill, renamed

TEMPERATURE = 0.22


def rotated(tables: int, size: int, rounds: int, random: Random, steps: int) -> list[Seating] | None:
    """At least `rounds` rounds without a repeated meeting, if the steps suffice to find them."""
    players = tables * size
    # Those left over from the rings stand still, so no two of them may share a table.
    lengths = [n for n in range(rounds, (players - 1) // (size - 1) + 1) if players % n <= min(tables, size)]
    lengths = sorted(lengths, key=lambda length: length % 2 == 0)[:2]
    for length in lengths:
        add, _ = arithmetic(length)
        moving = players - players % length
        turns = [
            [p - p % length + add[p % length][turn] if p < moving else p for p in range(players)]
            for turn in range(length)
        ]
        if first := _first_round(turns, [size] * tables, random, steps // len(lengths)):
            return [renamed([first], turn)[0] for turn in turns]
    return None


def _first_round(turns: list[list[int]], sizes: list[int], random: Random, steps: int) -> Seating | None:
    """Pairs that rotate into each other form an orbit, and the round may use each orbit once."""
    players = len(turns[0])
    orbit = [[-1] * players for _ in range(players)]
    used: list[int] = []
    for a, b in combinations(range(players), 2):
        if orbit[a][b] < 0:
            pairs = {frozenset((turn[a], turn[b])) for turn in turns}
            for x, y in pairs:
                orbit[x][y] = orbit[y][x] = len(used)
            used.append(int(len(pairs) < len(turns)))  # a short orbit repeats by itself

    def exchange(table: list[int], seat: int, comer: int) -> int:
        old, new, change = orbit[table[seat]], orbit[comer], 0
        for mate in table:
            if mate != table[seat]:
                used[old[mate]] -= 1
                change += (used[new[mate]] > 0) - (used[old[mate]] > 0)
                used[new[mate]] += 1
        table[seat] = comer
        return change

    seating = fill(random.sample(range(players), players), sizes)
    clashes = 0
    for table in seating:
        for a, b in combinations(table, 2):
            clashes += used[orbit[a][b]] > 0
            used[orbit[a][b]] += 1
    seats = [(table, seat) for table in seating for seat in range(len(table))]
    for _ in range(steps):
        if not clashes:
            return seating
        (home, i), (away, j) = random.choices(seats, k=2)
        if home is not away:
            a, b = home[i], away[j]
            change = exchange(home, i, b) + exchange(away, j, a)
            if change > 0 and random.random() > exp(-change / TEMPERATURE):
                change += exchange(home, i, a) + exchange(away, j, b)
            clashes += change
    return None
