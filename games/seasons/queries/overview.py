"""Many seasons' overall tables at once, in the same few queries however many families they belong to."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import TypeVar

from django.core.cache import cache
from django.db.models import QuerySet

from accounts.models import Player, Role
from games import catalog
from games.ledger.models import Revision
from games.ledger.queries.games import finished_in
from games.seasons.formula import Figures
from games.seasons.models import Bonus, Placing, RankBy, Season, Title
from games.seasons.queries import drift, tables
from games.seasons.queries.games import A_WEEK, digest, read_games
from games.seasons.queries.ratings import ratings_through

Row = TypeVar("Row")
Key = TypeVar("Key")
OfSeason = TypeVar("OfSeason", Placing, Title, Bonus)
Counted = dict[int, Figures]  # by player


@dataclass(frozen=True)
class Overview:
    season: Season
    today: list[Placing]  # what the ledger gives now
    frozen: list[Placing]
    champions: list[Player]
    bonuses: list[Bonus]

    @property
    def rows(self) -> list[Placing]:
        return self.frozen if self.season.is_closed else self.today

    @property
    def leaders(self) -> list[Player]:
        return tables.leaders(self.rows)

    @property
    def fingerprint(self) -> str:
        return drift.fingerprint(self.season, self.today)

    @property
    def change(self) -> drift.Drift | None:
        return drift.between(self.frozen, self.today, self.champions) if self.season.is_closed else None

    @property
    def unreviewed_change(self) -> drift.Drift | None:
        return drift.unless_accepted(self.season, self.change)


def overviews(stored: Iterable[Season]) -> list[Overview]:
    seasons = list(stored)
    listed = Player.objects.filter(family__in={season.family_id for season in seasons}).exclude(role=Role.GUEST)
    players = {player.pk: player for player in listed}
    frozen = _by_season(Placing.objects.filter(season__in=seasons, kind=""))
    titles = _by_season(Title.objects.filter(season__in=seasons))
    bonuses = _by_season(Bonus.objects.filter(season__in=seasons))
    counted = _remembered_figures(seasons, bonuses)
    return [
        Overview(
            season,
            tables.ranked(season, counted[season], players),
            frozen[season.pk],
            tables.holders(titles[season.pk]),
            bonuses[season.pk],
        )
        for season in seasons
    ]


def _remembered_figures(seasons: Sequence[Season], bonuses: dict[int, list[Bonus]]) -> dict[Season, Counted]:
    """A family's seasons share one entry, or a few hundred seasons would push each other out of the cache."""
    families = {season.family_id for season in seasons}
    revisions = dict(Revision.objects.filter(family__in=families).values_list("family", "number"))
    keys = {family: f"seasons:overview:{family}:{revisions.get(family, 0)}" for family in families}
    known: dict[int, dict[str, Counted]] = {family: cache.get(key, {}) for family, key in keys.items()}
    extra = {season: tables.bonus_sums(bonuses[season.pk]) for season in seasons}
    recipes = {season: digest((season.year, season.formula, sorted(extra[season].items()))) for season in seasons}
    if missing := {season: extra[season] for season in seasons if recipes[season] not in known[season.family_id]}:
        for season, figures in _count(missing).items():
            known[season.family_id][recipes[season]] = figures
        cache.set_many({keys[season.family_id]: known[season.family_id] for season in missing}, A_WEEK)
    return {season: known[season.family_id][recipes[season]] for season in seasons}


@catalog.remembering()
def _count(extra: dict[Season, dict[int, float]]) -> dict[Season, Counted]:
    """`extra` has the seasons to count, each with its bonuses by player."""
    years = [season.year for season in extra]
    span = date(min(years), 1, 1), date(max(years), 12, 31)
    games = finished_in({season.family_id for season in extra}).filter(played_on__range=span)
    family_of = dict(games.values_list("pk", "family"))
    played = _grouped(read_games(games), lambda game: (family_of.get(game.id), game.day.year))
    catalog.get_all({game.kind for own in played.values() for game in own})  # or each own game would cost a query
    rated = {season.family_id for season in extra if season.rank_by == RankBy.RATING}
    ratings = ratings_through(finished_in(rated).filter(played_on__lte=span[1]))
    counted = {}
    for season, bonuses in extra.items():
        outcomes = season.formula.outcomes(played[season.family_id, season.year], ratings)
        counted[season] = season.formula.everyones_figures(outcomes, bonuses)
    return counted


def _by_season(rows: QuerySet[OfSeason]) -> dict[int, list[OfSeason]]:
    return _grouped(rows.select_related("player"), lambda row: row.season_id)


def _grouped(rows: Iterable[Row], key: Callable[[Row], Key]) -> dict[Key, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups
