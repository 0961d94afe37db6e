"""What a finish at one table is worth."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction


class Scheme(StrEnum):
    SHARE = "share"
    BEATEN = "beaten"
    WINNER = "winner"


@dataclass(frozen=True)
class Finish:
    entrant: int
    place: int
    score: int | None = None
    """The game's own total, turned so that higher is better."""


def table_points(table: Sequence[Finish], scheme: Scheme = Scheme.SHARE) -> dict[int, Fraction]:
    """Somebody alone at a table, after a bye or because nobody else came, has won it."""
    if len(table) == 1:
        return {table[0].entrant: Fraction(1)}
    points = {}
    for finish in table:
        beaten = sum(other.place > finish.place for other in table)
        tied = sum(other.place == finish.place for other in table) - 1
        match scheme:
            case Scheme.SHARE:
                points[finish.entrant] = (beaten + Fraction(tied, 2)) / (len(table) - 1)
            case Scheme.BEATEN:
                points[finish.entrant] = beaten + Fraction(tied, 2)
            case Scheme.WINNER:
                points[finish.entrant] = Fraction(beaten + tied == len(table) - 1, tied + 1)
    return points
