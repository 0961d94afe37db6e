"""The hall of fame."""

from collections import defaultdict
from dataclasses import dataclass, field

from accounts.models import Family, Player
from games.seasons.models import Distinction, Season
from games.seasons.queries.awards import prizes
from games.seasons.queries.crowns import CROWNS
from games.seasons.queries.surprise import hidden_years
from games.seasons.queries.tables import years_with_a_season


@dataclass(frozen=True)
class Hall:
    seasons: list[Season]  # the closed ones, newest first
    holders: list[tuple[Player, list[int]]]  # most titles first
    undecided: list[int]
    crowns: dict[int, dict[str, list[Player]]] = field(default_factory=dict)  # by year, and then by their name

    @property
    def years(self) -> list[tuple[Season, dict[str, list[Player]]]]:
        return [(season, self.crowns.get(season.year, {})) for season in self.seasons]


def hall_of_fame(family: Family) -> Hall:
    """A year that is still a surprise stands among the undecided."""
    crowned = family.seasons.exclude(closed_at=None).exclude(year__in=hidden_years(family))
    seasons = list(crowned.order_by("-year").prefetch_related("titles__player"))
    years: dict[Player, list[int]] = defaultdict(list)
    for season in reversed(seasons):
        for player in {title.player for title in season.titles.all()}:
            years[player].append(season.year)
    holders = sorted(years.items(), key=lambda holder: (-len(holder[1]), -holder[1][-1], holder[0].name))
    undecided = years_with_a_season(family) - {season.year for season in seasons}
    return Hall(seasons, holders, sorted(undecided, reverse=True), _crowns(family))


def _crowns(family: Family) -> dict[int, dict[str, list[Player]]]:
    found: dict[int, dict[str, list[Player]]] = {}
    known = prizes()
    for share in Distinction.objects.filter(season__family=family, feat__in=CROWNS).select_related("season", "player"):
        holders = found.setdefault(share.season.year, {}).setdefault(known[share.feat].name, [])
        if share.player not in holders:  # two who shared it may since have been merged
            holders.append(share.player)
    return found
