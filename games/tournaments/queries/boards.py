"""The standings and the bracket, laid out for a page."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from games.tournaments.models import MIN_ENTRANTS, Entrant, Round
from games.tournaments.queries.advancing import next_field
from games.tournaments.queries.close_cuts import CloseCut, close_cuts
from games.tournaments.queries.progress import Progress
from games.tournaments.queries.results import RoundResult, SeatResult
from games.tournaments.ranking import Line
from games.tournaments.seating import Stage, bracket
from games.tournaments.wording import TIE_BREAKS, Explained


@dataclass(frozen=True)
class Cell:
    """An entrant's round in the standings. With nothing set, they did not play in it."""

    points: Fraction | None = None
    final_place: int | None = None
    pending: bool = False
    is_final: bool = False


@dataclass(frozen=True)
class StandingsRow:
    line: Line
    entrant: Entrant
    cells: list[Cell]
    cuts: Sequence[CloseCut] = ()
    last_seat: SeatResult | None = None
    """In a knockout or a final, where it outranks their points."""

    @property
    def tie_break(self) -> Explained | None:
        """Unless one of the cuts says the same."""
        split_by, told = self.line.split_by, [(cut.split_by, cut.value) for cut in self.cuts]
        return TIE_BREAKS[split_by] if split_by and (split_by, self.tie_break_value) not in told else None

    @property
    def tie_break_value(self) -> Fraction | None:
        return self.line.figure_for(self.line.split_by) if self.line.split_by else None


@dataclass(frozen=True)
class BracketColumn:
    round: Round
    result: RoundResult | None = None
    going_on: frozenset[int] = frozenset()
    stage: Stage | None = None
    """The empty tables of a round that is still to come."""


def standings_rows(progress: Progress) -> list[StandingsRow]:
    rounds = [(result.round, result.seats) for result in progress.published]
    deciding = [seats for round, seats in rounds if progress.tournament.is_knockout or round.is_final]
    last_seats = {pk: seat for seats in deciding for pk, seat in seats.items()}
    cuts = list(close_cuts(progress))
    return [
        StandingsRow(
            line,
            progress.entrants[line.entrant],
            [_cell(round, seats.get(line.entrant)) for round, seats in rounds],
            [cut for cut in cuts if cut.entrant == line.entrant],
            last_seats.get(line.entrant),
        )
        for line in progress.standings
    ]


def _cell(round: Round, seat: SeatResult | None) -> Cell:
    if seat is None or seat.chair.no_show:
        return Cell(is_final=round.is_final)
    return Cell(
        seat.points, seat.place if round.is_final else None, pending=seat.place is None, is_final=round.is_final
    )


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
        staying = (sum(seat.entrant.is_active for seat in table.present) for table in current.matches)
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
