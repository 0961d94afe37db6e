"""Standings that a family keeps from itself, from the first of December until the ceremony."""

from django.utils import timezone

from accounts.models import Family
from games.seasons.models import Season, Surprise

DECEMBER = 12


def likes_surprises(family: Family) -> bool:
    return Surprise.objects.filter(family=family).exists()


def hidden_years(family: Family) -> set[int]:
    surprise = Surprise.objects.filter(family=family).first()
    if surprise is None:
        return set()
    today = timezone.localdate(timezone=family.zone)
    latest = today.year if today.month == DECEMBER else today.year - 1
    revealed = family.seasons.filter(revealed_at__lte=timezone.now()).values_list("year", flat=True)
    return set(range(surprise.since, latest + 1)).difference(revealed)


def is_hidden(season: Season) -> bool:
    """Ask before showing anyone a place, a season's points or an award."""
    return season.year in hidden_years(season.family)
