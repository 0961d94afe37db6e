"""What is waiting for an organiser."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.db.models import F, Q
from django.utils.translation import gettext, ngettext

from accounts.models import Family
from games.ledger.models import Status
from games.tournaments.models import Match, Tournament
from games.tournaments.queries.advancing import upsets
from games.tournaments.queries.progress import Progress
from games.tournaments.queries.results import Outcome
from games.tournaments.queries.steps import Step, next_step


@dataclass(frozen=True)
class Attention:
    tournament: Tournament
    text: str
    urgent: bool = False

    @property
    def url(self) -> str:
        return self.tournament.desk_url


def needs_attention(families: Iterable[Family]) -> list[Attention]:
    """The next step of each unfinished tournament, and whatever has gone wrong in any."""
    changed_since = Match.objects.filter(game__family__in=families).filter(
        Q(game__participants__scores__created_at__gt=F("round__tournament__finished_at"))
        | Q(game__status=Status.VOIDED)
    )
    watched = Tournament.objects.filter(
        Q(finished_at=None) | Q(pk__in=changed_since.values("round__tournament")), family__in=families
    )
    items = []
    for progress in Progress.of_all(watched):
        items += [Attention(progress.tournament, text, urgent=True) for text in _troubles(progress)]
        if not progress.tournament.finished_at:
            items.append(Attention(progress.tournament, describe_step(progress, next_step(progress))))
    return items


def describe_step(progress: Progress, step: Step) -> str:
    if step == Step.WAIT:
        waiting = progress.unsettled[0]
        count = len(waiting.unsettled)
        text = ngettext("%(round)s: waiting for %(count)d table.", "%(round)s: waiting for %(count)d tables.", count)
        return text % {"round": waiting.round, "count": count}
    if step == Step.DONE and (table := progress.undecided_by):
        text = gettext("%(round)s, %(table)s has no result, so there is no winner. Reopen the tournament to replay it.")
        return text % {"round": table.match.round, "table": table.match}
    return {
        Step.GATHER: gettext("At least three entrants are needed."),
        Step.DRAW: gettext("The next round can be drawn.") if progress.published else gettext("Ready for the draw."),
        Step.BREAK_TIE: gettext("There is a tie at the cut. Decide who goes on."),
        Step.REDRAW: gettext("The field has changed since the draw. Draw the round again."),
        Step.PUBLISH: gettext("The seating is drawn, but not yet published."),
        Step.FINISH: gettext("All results are in. Crown the winner."),
        Step.DONE: gettext("The tournament is over."),
    }[step]


def _troubles(progress: Progress) -> Iterator[str]:
    yield from map(str, upsets(progress))
    for result in progress.unsettled:
        for table in result.unsettled:
            names = {"round": result.round, "table": table.match}
            for leaver in table.leavers:
                text = gettext("%(round)s, %(table)s: %(name)s has withdrawn, but still has a seat in the game.")
                yield text % (names | {"name": leaver})
            if table.outcome == Outcome.MISSING:
                yield gettext("%(round)s, %(table)s: the game ended without a result.") % names
        if result.seconds_left == 0:
            yield gettext("%(round)s: the time is up.") % {"round": result.round}
