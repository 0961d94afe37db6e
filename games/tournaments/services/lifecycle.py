"""A tournament from its creation to its winner."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import Family
from config.runtime import live
from config.runtime.refusal import Refused
from games.ledger.models import Game
from games.tournaments.models import Entrant, Tournament
from games.tournaments.models.tournament import random_number
from games.tournaments.queries import Progress
from games.tournaments.services.base import AlreadyDone, changing, require_results

# The settings that the seating depends on.
SHAPE = ("kind", "format", "table_size", "advance", "round_count", "final_size")
NOT_COPIED = ("id", "link_salt", "created_at", "finished_at", "starts_at")


def create_tournament(family: Family, name: str, **settings: Any) -> Tournament:
    """Raises `ValidationError` for an impossible set-up."""
    tournament = Tournament(family=family, name=name, **settings)
    tournament.full_clean()
    save_settings(tournament)
    return tournament


def fixed_settings(progress: Progress) -> set[str]:
    """What can no longer change, because rounds have been played by it."""
    if not progress.published:
        return set()
    if progress.tournament.finished_at:
        return {*SHAPE, "scheme", "tie_breaks"}
    if progress.published[-1].round.is_final:
        return set(SHAPE)
    return {"kind", "format", "advance"} | ({"table_size"} if progress.tournament.is_knockout else set())


@transaction.atomic
def save_settings(tournament: Tournament) -> None:
    """A draft that was drawn for another shape is dropped."""
    if tournament.pk:
        before = Tournament.objects.select_for_update().get(pk=tournament.pk)
        if any(getattr(before, name) != getattr(tournament, name) for name in SHAPE):
            tournament.rounds.filter(published_at=None).delete()
        Game.objects.filter(occasion_key=tournament.occasion_key).update(occasion=tournament.name)
    tournament.save()
    live.family_changed(tournament.family_id)


@transaction.atomic
def copy_tournament(original: Tournament, name: str) -> Tournament:
    """The same set-up and the same field, with nothing played."""
    fields = (field.attname for field in Tournament._meta.concrete_fields if field.name not in NOT_COPIED)
    copy = Tournament(**{field: getattr(original, field) for field in fields} | {"name": name})
    save_settings(copy)
    staying = original.entrants.filter(withdrawn=False, player__left_at=None)
    Entrant.objects.bulk_create(Entrant(tournament=copy, player_id=entrant.player_id) for entrant in staying)
    return copy


def set_entry_open(tournament: Tournament, is_open: bool) -> None:
    with changing(tournament):
        Tournament.objects.filter(pk=tournament.pk).update(entry_open=is_open)


def renew_entry_link(tournament: Tournament) -> None:
    with changing(tournament):
        Tournament.objects.filter(pk=tournament.pk).update(link_salt=random_number())


def finish(tournament: Tournament, *, at: datetime | None = None) -> list[Entrant]:
    """End it on the rounds that have been played, and return the winners."""
    with changing(tournament) as progress:
        if not progress.published:
            raise Refused(gettext("No round has been played."))
        require_results(progress)
        tournament.rounds.filter(published_at=None).delete()
        Tournament.objects.filter(pk=tournament.pk).update(finished_at=at or timezone.now())
        return progress.winners


def reopen(tournament: Tournament) -> None:
    with changing(tournament, even_if_finished=True) as progress:
        if not progress.tournament.finished_at:
            raise AlreadyDone(gettext("The tournament is already running."))
        Tournament.objects.filter(pk=tournament.pk).update(finished_at=None)
