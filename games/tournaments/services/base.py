"""What every change to a tournament begins with."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

from config.runtime import live
from config.runtime.refusal import Refused
from games.tournaments.models import Tournament
from games.tournaments.queries import Progress


class AlreadyDone(Refused):
    """A second click, or another organiser, got there first."""


def changed_meanwhile() -> AlreadyDone:
    return AlreadyDone(gettext("That was changed a moment ago. This is how things stand now."))


@contextmanager
def changing(tournament: Tournament, *, even_if_finished: bool = False) -> Iterator[Progress]:
    """One change at a time, each judged on what the one before it left."""
    with transaction.atomic():
        Tournament.objects.select_for_update().only("pk").get(pk=tournament.pk)
        progress = Progress.of(tournament)
        if not even_if_finished:
            require_unfinished(progress)
        yield progress
        Tournament.objects.filter(pk=tournament.pk).update(changed_at=timezone.now())
        live.family_changed(tournament.family_id)


def require_unfinished(progress: Progress) -> None:
    if progress.tournament.finished_at:
        raise AlreadyDone(gettext("The tournament is over."))


def require_results(progress: Progress) -> None:
    if progress.unsettled:
        waiting = progress.unsettled[0]
        names = {"round": waiting.round, "table": waiting.unsettled[0].match}
        raise Refused(gettext("%(round)s, %(table)s has no result yet.") % names)
