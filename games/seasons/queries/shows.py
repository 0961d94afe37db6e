"""The ceremonies that are being held."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Family
from games.seasons.models import Season, Show

FORGOTTEN_AFTER = timedelta(hours=1)
DRUM_ROLL, LONG_DRUM_ROLL = 2.0, 5.0  # seconds


def running_show(family: Family) -> Show | None:
    """The one that a TV should be on, at its `get_absolute_url()`. Every step of it is a `family_changed`.

    One that was left without being ended keeps its place, but lets go of the TV.
    """
    recent = Show.objects.filter(season__family=family, moved_at__gt=timezone.now() - FORGOTTEN_AFTER)
    return recent.select_related("season").order_by("-moved_at").first()


def show_of(season: Season) -> Show | None:
    return Show.objects.filter(season=season).first()


def seconds_of_suspense(show: Show) -> float:
    """How long the drums have yet to roll. A clock that has gone back does not hold up the show."""
    now = timezone.now()
    return (show.opens_at - now).total_seconds() if show.opens_at and show.moved_at <= now < show.opens_at else 0
