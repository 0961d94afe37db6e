"""The seasons that wait for an organiser."""

from collections.abc import Iterable

from django.db.models import QuerySet

from accounts.models import Family
from games.seasons.models import Season
from games.seasons.queries.drift import Drift, unreviewed_drift
from games.seasons.queries.tables import counted_table, leaders


def due_to_close(families: Iterable[Family]) -> list[Season]:
    """Past years that are still open and have someone to crown."""
    seasons = _seasons(families).filter(closed_at=None)
    return [season for season in seasons if season.is_over and leaders(counted_table(season))]


def changed_since_closing(families: Iterable[Family]) -> list[tuple[Season, Drift]]:
    """Those whose title is touched come first."""
    seasons = _seasons(families).exclude(closed_at=None)
    changed = [(season, found) for season in seasons if (found := unreviewed_drift(season))]
    return sorted(changed, key=lambda pair: not pair[1].touches_title)


def _seasons(families: Iterable[Family]) -> QuerySet[Season]:
    return Season.objects.filter(family__in=families).select_related("family").order_by("family__name", "year")
