"""The tables that a field fills, and what a list of rounds adds up to."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, islice

MAX_PLAYERS = 200
MAX_ROUNDS = 100
MAX_TABLE_SIZE = 8

Seating = list[list[int]]
"""One round: the players of each table, first seat first."""


def even_sizes(players: int, tables: int) -> list[int]:
    size, larger = divmod(players, tables)
    return [size + 1] * larger + [size] * (tables - larger)


def table_sizes(players: int, size: int) -> list[int]:
    """As few tables as the size allows, largest first. Nobody sits alone, so pairs may include one table of three."""
    return even_sizes(players, min(-(-players // size), players // 2))


def fill(players: Iterable[int], sizes: Iterable[int]) -> Seating:
    queue = iter(players)
    return [list(islice(queue, size)) for size in sizes]


def meetings(rounds: Iterable[Seating]) -> Counter[tuple[int, int]]:
    return Counter(pair for seating in rounds for table in seating for pair in combinations(sorted(table), 2))


def repeats(rounds: Iterable[Seating]) -> int:
    """Meetings of two players who have met before."""
    return sum(times - 1 for times in meetings(rounds).values())


def small_turns(rounds: Iterable[Seating]) -> Counter[int]:
    """How often each player sits at a table that is smaller than another of its round."""
    turns: Counter[int] = Counter()
    for seating in rounds:
        largest = max(map(len, seating), default=0)
        turns.update(player for table in seating if len(table) < largest for player in table)
    return turns


def first_seats(rounds: Iterable[Seating]) -> Counter[int]:
    return Counter(table[0] for seating in rounds for table in seating if table)


def renamed(rounds: Iterable[Seating], names: Sequence[int] | dict[int, int]) -> list[Seating]:
    return [[[names[player] for player in table] for table in seating] for seating in rounds]
