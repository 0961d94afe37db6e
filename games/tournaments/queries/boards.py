"""The standings and the bracket, laid out for a page."""

from dataclasses import dataclass
from fractions import Fraction

from games.tournaments.models import MIN_ENTRANTS, Entrant, Round
from games.tournaments.queries.advancing import next_field
from games.tournaments.queries.progress import Progress
from games.tournaments.queries.results import RoundResult, SeatResult
from games.tournaments.ranking import Line, TieBreak
from games.tournaments.seating import Stage, bracket
from games.tournaments.wording import TIE_BREAKS, Explained


@dataclass(frozen=True)
class Cell:
    """An entrant's round in the standings. With nothing set, they did not play in it."""

    points: Fraction | None = None
    final_place: int | None = None
    pending: bool = False


@dataclass(frozen=True)
class StandingsRow:
    line: Line
    entrant: Entrant
    cells: list[Cell]

    @property
    def tie_break(self) -> Explained | None:
        return TIE_BREAKS[self.line.split_by] if self.line.split_by else None

    @property
    def tie_break_value(self) -> Fraction | None:
        split_by = self.line.split_by
        return self.line.tie_breaks[split_by] if split_by and split_by != TieBreak.LOT else None


@dataclass(frozen=True)
class BracketColumn:
    round: Round
    result: RoundResult | None = None
    going_on: frozenset[int] = frozenset()
    stage: Stage | None = None
    """The empty tables of a round that is still to come."""


def standings_rows(progress: Progress) -> list[StandingsRow]:
    rounds = [(result.round, result.seats) for result in progress.published]
    return [
        StandingsRow(
            line, progress.entrants[line.entrant], [_cell(round, seats.get(line.entrant)) for round, seats in rounds]
        )
        for line in progress.standings
    ]


def _cell(round: Round, seat: SeatResult | None) -> Cell:
    if seat is None or seat.chair.no_show:
        return Cell()
    return Cell(seat.points, seat.place if round.is_final else None, pending=seat.place is None)


def bracket_columns(progress: Progress) -> list[BracketColumn]:
    """A knockout from its first round to its final. Other formats have no bracket."""
    tournament, published = progress.tournament, progress.published
    if not tournament.is_knockout:
        return []
    columns = [
        BracketColumn(result.round, result, _going_on(progress, number)) for number, result in enumerate(published, 1)
    ]
    if (current := progress.current) is None:
        left = len(progress.active) if len(progress.active) >= MIN_ENTRANTS else 0
    elif current.round.is_final or tournament.finished_at:
        left = 0
    else:
        staying = (sum(not seat.entrant.withdrawn for seat in table.present) for table in current.matches)
        left = sum(min(count, tournament.advance) for count in staying)
    stages = bracket(left, tournament.table_size, tournament.advance) if left > 1 else ()
    last = len(published) + len(stages)
    return columns + [
        BracketColumn(Round(number=number, is_final=number == last), stage=stage)
        for number, stage in enumerate(stages, len(published) + 1)
    ]


def _going_on(progress: Progress, number: int) -> frozenset[int]:
    if number < len(progress.published):
        return frozenset(progress.published[number].seats)
    return frozenset(() if progress.published[-1].round.is_final else next_field(progress).through)
