"""The table of a tournament: points first, then each tie-break in the organiser's order."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from itertools import groupby

from games.tournaments.ranking.points import Finish, Scheme, table_points


class TieBreak(StrEnum):
    WINS = "wins"
    HEAD_TO_HEAD = "head_to_head"
    OPPONENTS = "opponents"
    MARGIN = "margin"
    LOT = "lot"


DEFAULT_TIE_BREAKS = (TieBreak.WINS, TieBreak.HEAD_TO_HEAD, TieBreak.OPPONENTS, TieBreak.MARGIN)


@dataclass
class Line:
    entrant: int
    place: int = 0
    points: Fraction = Fraction(0)
    games: int = 0
    wins: int = 0
    margin: Fraction = Fraction(0)
    duels: list[tuple[int, int]] = field(default_factory=list)
    """Each opponent met, with 1 for finishing ahead of them, 0 for level and -1 for behind."""
    tie_breaks: dict[TieBreak, Fraction] = field(default_factory=dict)
    split_by: TieBreak | None = None
    """The last tie-break that set this line apart from others on equal points."""

    def figure_for(self, tie_break: TieBreak) -> Fraction | None:
        """The lot has no figure that would mean anything to a reader."""
        return None if tie_break == TieBreak.LOT else self.tie_breaks[tie_break]


def standings(
    entrants: Sequence[int],
    tables: Iterable[Sequence[Finish]],
    *,
    scheme: Scheme = Scheme.SHARE,
    tie_breaks: Sequence[TieBreak] = DEFAULT_TIE_BREAKS,
    reached: Mapping[int, tuple[int, ...]] | None = None,
) -> list[Line]:
    """`entrants` come in the order of the lot. `reached`, how far each got in a knockout or final, outranks points.

    Lines that nothing splits share their place: 1, 1, 3.
    """
    lines = {entrant: Line(entrant) for entrant in entrants}
    for table in tables:
        _add_table(lines, table, scheme)
    progress = reached or {}
    groups = _split(list(lines.values()), lambda line: (progress.get(line.entrant, ()), line.points))
    for tie_break in tie_breaks:
        groups = [part for group in groups for part in _break_tie(group, tie_break, lines)]

    ranked: list[Line] = []
    for group in groups:
        for line in group:
            line.place = len(ranked) + 1
        ranked += group
    return ranked


def _add_table(lines: dict[int, Line], table: Sequence[Finish], scheme: Scheme) -> None:
    points = table_points(table, scheme)
    scores = [finish.score for finish in table if finish.score is not None]
    for finish in table:
        line = lines[finish.entrant]
        line.points += points[finish.entrant]
        line.games += 1
        line.wins += all(finish.place <= other.place for other in table)
        line.duels += [
            (other.entrant, (finish.place < other.place) - (finish.place > other.place))
            for other in table
            if other is not finish
        ]
        if finish.score is not None:
            line.margin += finish.score - Fraction(sum(scores), len(scores))


def _break_tie(tied: list[Line], tie_break: TieBreak, lines: dict[int, Line]) -> list[list[Line]]:
    rivals = {line.entrant for line in tied}
    for number, line in enumerate(tied):
        match tie_break:
            case TieBreak.WINS:
                value = Fraction(line.wins)
            case TieBreak.HEAD_TO_HEAD:
                value = Fraction(sum(outcome for opponent, outcome in line.duels if opponent in rivals))
            case TieBreak.OPPONENTS:
                value = Fraction(sum(lines[opponent].points for opponent, _ in line.duels), len(line.duels) or 1)
            case TieBreak.MARGIN:
                value = line.margin
            case TieBreak.LOT:
                value = Fraction(-number)  # sorting is stable, so lines still tied are still in the lot's order
        line.tie_breaks[tie_break] = value
    parts = _split(tied, lambda line: ((), line.tie_breaks[tie_break]))
    if len(parts) > 1:
        for line in tied:
            line.split_by = tie_break
    return parts


def _split(lines: list[Line], key: Callable[[Line], tuple[tuple[int, ...], Fraction]]) -> list[list[Line]]:
    return [list(group) for _, group in groupby(sorted(lines, key=key, reverse=True), key)]
