"""Moving a ceremony on. A tap names the step that it was made from, its cue, and does nothing at any other."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from config.runtime import live
from games.seasons.ceremony.programme import programme
from games.seasons.models import Season, Show
from games.seasons.queries.shows import DRUM_ROLL, LONG_DRUM_ROLL, seconds_of_suspense, show_of


@transaction.atomic
def begin(season: Season) -> None:
    if _locked(season).is_closed:
        Show.objects.get_or_create(season=season)
        live.family_changed(season.family_id)


@transaction.atomic
def move(season: Season, cue: str, *, forward: bool) -> None:
    season, show = _locked(season), show_of(season)
    if show is None or cue != str(show.step) or seconds_of_suspense(show):
        return
    planned = programme(season, show.started_at)
    step = min(show.step, planned.last_step) + (1 if forward else -1)  # a merge may have shortened the show
    show.step, show.moved_at, show.opens_at = max(0, min(step, planned.last_step)), timezone.now(), None
    if forward and (scene := planned.reveals_at(show.step)):
        show.opens_at = show.moved_at + timedelta(seconds=LONG_DRUM_ROLL if scene.place == 1 else DRUM_ROLL)
    if show.step >= planned.last_step - 1 and season.revealed_at is None:
        season.revealed_at = show.opens_at or show.moved_at
        season.save(update_fields=["revealed_at"])
    show.save()
    live.family_changed(season.family_id)


@transaction.atomic
def end(season: Season) -> None:
    """Standings that the show has not reached stay hidden."""
    Show.objects.filter(season=_locked(season)).delete()
    live.family_changed(season.family_id)


def _locked(season: Season) -> Season:
    return Season.objects.select_for_update().get(pk=season.pk)
