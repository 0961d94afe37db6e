"""Who belongs in a round, and whether those who were seated in it still do."""

from collections.abc import Collection
from dataclasses import dataclass

from django.utils.translation import gettext

from games.tournaments.models import Entrant, Format, Match, Round, Tournament
from games.tournaments.queries.progress import Progress
from games.tournaments.queries.results import RoundResult
from games.tournaments.ranking import Cut, cut
from games.tournaments.wording import listed


@dataclass(frozen=True)
class Field:
    through: list[int]
    """Best first."""
    ties: list[tuple[Match | None, Cut]]
    """Each with the knockout table where it arose."""


@dataclass(frozen=True)
class Upset:
    """A round whose players are not those that the results now say."""

    round: Round
    left_out: list[Entrant]
    let_in: list[Entrant]

    @property
    def concerned(self) -> list[int]:
        return [entrant.pk for entrant in (*self.left_out, *self.let_in)]

    def __str__(self) -> str:
        names = {"round": self.round, "left_out": listed(self.left_out), "let_in": listed(self.let_in)}
        if not self.let_in:
            text = gettext("%(round)s: as the results now stand, %(left_out)s would also have gone on.")
        elif not self.left_out:
            text = gettext("%(round)s: as the results now stand, %(let_in)s would not have gone on.")
        else:
            text = gettext("%(round)s: as the results now stand, %(left_out)s would have gone on, not %(let_in)s.")
        return text % names


def follows_cut(tournament: Tournament, number: int) -> bool:
    if tournament.is_knockout:
        return number > 1
    return tournament.format == Format.FINAL and number > tournament.round_count


def next_field(progress: Progress, preferred: Collection[int] = ()) -> Field:
    """Who plays in the round after the last published one. Of equals at a cut, the `preferred` go on."""
    return _field(progress, len(progress.published) + 1, set(progress.withdrawn_ids), preferred)


def draft_is_stale(progress: Progress) -> bool:
    """Whether an entry, a withdrawal or a correction has changed who belongs in the drawn round."""
    if progress.draft is None:
        return False
    seated = progress.draft.seats.keys()
    field = next_field(progress, seated)
    return bool(field.ties) or set(field.through) != seated


def upsets(progress: Progress) -> list[Upset]:
    """The cuts that a correction would have changed, except those that the organiser has let stand."""
    found = (
        _upset(progress, result)
        for result in progress.published
        if follows_cut(progress.tournament, result.round.number)
        and not any(earlier.unsettled for earlier in progress.published[: result.round.number - 1])
    )
    return [upset for upset in found if upset]


def rivals_for(progress: Progress, number: int) -> list[tuple[Match | None, Collection[int]]]:
    """Who compete for the places in a round that follows a cut: each table of a knockout, or else everybody."""
    if not progress.tournament.is_knockout:
        return [(None, progress.entrants.keys())]
    tables = progress.published[number - 2].matches
    return [(table.match, [finish.entrant for finish in table.finishes]) for table in tables]


def _upset(progress: Progress, result: RoundResult) -> Upset | None:
    seated = result.seats.keys()
    field = _field(progress, result.round.number, set(result.round.excused), seated)
    level = {pk for _, tie in field.ties for pk in tie.tied}
    left_out, let_in = set(field.through) - seated, seated - set(field.through) - level
    if not (left_out or let_in) or (left_out | let_in) == set(result.round.passed_over):
        return None
    return Upset(result.round, progress.named(left_out), progress.named(let_in))


def _field(progress: Progress, number: int, excused: set[int], preferred: Collection[int]) -> Field:
    """The place of somebody who has withdrawn passes to the next in line."""
    tournament = progress.tournament
    places = {line.entrant: line.place for line in progress.standings_after(number - 1) if line.entrant not in excused}
    if not follows_cut(tournament, number):
        return Field(list(places), [])
    groups = rivals_for(progress, number)
    room = tournament.advance if tournament.is_knockout else tournament.final_size
    cuts = [(match, cut({pk: (places[pk],) for pk in ids if pk in places}, room, preferred)) for match, ids in groups]
    through = {pk for _, made in cuts for pk in made.through}
    return Field([pk for pk in places if pk in through], [(match, made) for match, made in cuts if made.tied])
