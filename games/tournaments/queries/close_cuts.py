"""What decided a cut that points could not. Later rounds reorder the standings, so it is looked up as it was then."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from games.tournaments.queries.advancing import follows_cut, rivals_for
from games.tournaments.queries.progress import Progress
from games.tournaments.queries.results import RoundResult
from games.tournaments.ranking import Line, TieBreak
from games.tournaments.wording import TIE_BREAKS, Explained


@dataclass(frozen=True)
class CloseCut:
    """An entrant's side of it."""

    entrant: int
    after_round: int
    split_by: TieBreak | None
    """None if they were level on everything, and it was settled at the desk."""
    value: Fraction | None = None

    @property
    def tie_break(self) -> Explained | None:
        return TIE_BREAKS[self.split_by] if self.split_by else None


def close_cuts(progress: Progress) -> Iterator[CloseCut]:
    for result in progress.published:
        number = result.round.number
        if follows_cut(progress.tournament, number):
            lines = [line for line in progress.standings_after(number - 1) if line.entrant not in result.round.excused]
            for _match, rivals in rivals_for(progress, number):
                yield from _at_cut(progress, result, [line for line in lines if line.entrant in rivals])


def _at_cut(progress: Progress, result: RoundResult, lines: list[Line]) -> list[CloseCut]:
    """Follows the last who went on, and the first who did not, through the tie-breaks until one parts them."""
    seated, before = result.seats, result.round.number - 1
    last_in = next((line for line in reversed(lines) if line.entrant in seated), None)
    first_out = next((line for line in lines if line.entrant not in seated), None)
    if last_in is None or first_out is None or last_in.place > first_out.place:  # the last is an upset
        return []
    level = [line for line in lines if line.points == last_in.points]
    if progress.tournament.is_knockout:
        seats = progress.published[before - 1].seats
        level = [line for line in level if seats[line.entrant].place == seats[last_in.entrant].place]
    if first_out not in level:
        return []
    for tie_break, value in last_in.tie_breaks.items():
        if first_out.tie_breaks[tie_break] != value:
            return [CloseCut(line.entrant, before, tie_break, line.figure_for(tie_break)) for line in level]
        level = [line for line in level if line.tie_breaks[tie_break] == value]
    return [CloseCut(line.entrant, before, None) for line in level]
