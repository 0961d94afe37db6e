"""Standings that a family keeps from itself, from the first of December until the ceremony."""

from collections.abc import Sequence

from django.utils import timezone

from accounts.models import Family
from games.seasons.models import Season, Surprise

DECEMBER = 12


def likes_surprises(family: Family) -> bool:
    return Surprise.objects.filter(family=family).exists()


def hidden_years(family: Family) -> set[int]:
    surprise = Surprise.objects.filter(family=family).select_related("family").first()
    return _years(surprise) if surprise else set()


def is_hidden(season: Season) -> bool:
    """Ask before showing anyone a place, a season's points or an award."""
    return season.year in hidden_years(season.family)


def hidden_among(seasons: Sequence[Season]) -> set[Season]:
    """Of stored seasons, without a query for each."""
    surprises = Surprise.objects.filter(family__in={season.family_id for season in seasons}).select_related("family")
    years = {surprise.family_id: _years(surprise) for surprise in surprises}
    return {season for season in seasons if season.year in years.get(season.family_id, ())}


def _years(surprise: Surprise) -> set[int]:
    today = timezone.localdate(timezone=surprise.family.zone)
    latest = today.year if today.month == DECEMBER else today.year - 1
    revealed = surprise.family.seasons.filter(revealed_at__lte=timezone.now()).values_list("year", flat=True)
    return set(range(surprise.since, latest + 1)).difference(revealed)
