"""The ceremonies that are being held."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Family
from games.seasons.models import Show

FORGOTTEN_AFTER = timedelta(hours=1)


def running_show(family: Family) -> Show | None:
    """The one that a TV should be on, at its `get_absolute_url()`. Every step of it is a `family_changed`.

    One that was left without being ended keeps its place, but lets go of the TV.
    """
    recent = Show.objects.filter(season__family=family, moved_at__gt=timezone.now() - FORGOTTEN_AFTER)
    return recent.select_related("season").order_by("-moved_at").first()
