"""The seasons that wait for an organiser."""

from collections.abc import Iterable

from django.db.models import QuerySet

from accounts.models import Family
from games.seasons.models import Season
from games.seasons.queries.drift import Drift
from games.seasons.queries.overview import overviews


def due_to_close(families: Iterable[Family]) -> list[Season]:
    """Past years that are still open and have someone to crown."""
    seasons = _seasons(families).filter(closed_at=None)
    return [each.season for each in overviews(season for season in seasons if season.is_over) if each.leaders]


def changed_since_closing(families: Iterable[Family]) -> list[tuple[Season, Drift]]:
    """Those whose title is touched come first."""
    seasons = _seasons(families).exclude(closed_at=None)
    changed = [(each.season, found) for each in overviews(seasons) if (found := each.unreviewed_change)]
    return sorted(changed, key=lambda pair: not pair[1].touches_title)


def _seasons(families: Iterable[Family]) -> QuerySet[Season]:
    return Season.objects.filter(family__in=families).select_related("family").order_by("family__name", "year")
