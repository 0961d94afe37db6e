"""Plans that are constructed rather than searched for. Each is a list of full rounds, to be cut or repeated."""

from games.tournaments.seating.fields import arithmetic
from games.tournaments.seating.shapes import Seating, fill


def round_robin(tables: int) -> list[Seating]:
    """Every pair once: one player keeps their chair while the others move round it."""
    others = 2 * tables - 1
    return [
        [[others, turn], *([(turn + step) % others, (turn - step) % others] for step in range(1, tables))]
        for turn in range(others)
    ]


def grid_lines(tables: int, size: int) -> list[Seating]:
    """Stand the players in `size` rows. A round is all the lines of one slope, and a table is a line.

    Over a finite field two lines cross at most once, so nobody meets twice when the number of tables is a prime
    power and at least the table size. When the rows divide into tables, they give one more round.
    """
    add, times = arithmetic(tables)
    rounds = [
        [[row * tables + add[start][times[slope][row % tables]] for row in range(size)] for start in range(tables)]
        for slope in range(tables)
    ]
    return [*rounds, fill(range(tables * size), [size] * tables)]
