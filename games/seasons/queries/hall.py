"""The hall of fame."""

from collections import defaultdict
from dataclasses import dataclass

from accounts.models import Family, Player
from games.seasons.models import Season
from games.seasons.queries.tables import years_with_a_season


@dataclass(frozen=True)
class Hall:
    seasons: list[Season]  # the closed ones, newest first
    holders: list[tuple[Player, list[int]]]  # most titles first
    undecided: list[int]


def hall_of_fame(family: Family) -> Hall:
    seasons = list(family.seasons.exclude(closed_at=None).order_by("-year").prefetch_related("titles__player"))
    years: dict[Player, list[int]] = defaultdict(list)
    for season in reversed(seasons):
        for player in {title.player for title in season.titles.all()}:
            years[player].append(season.year)
    holders = sorted(years.items(), key=lambda holder: (-len(holder[1]), -holder[1][-1], holder[0].name))
    undecided = years_with_a_season(family) - {season.year for season in seasons}
    return Hall(seasons, holders, sorted(undecided, reverse=True))
