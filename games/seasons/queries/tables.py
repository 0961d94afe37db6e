"""A season's table: counted from the ledger while it is open, and as it was frozen once it is closed."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import date

from django.utils import timezone

from accounts.models import Family, Player, Role
from games.catalog import GameType
from games.ledger.queries.games import finished_games, kinds_among
from games.seasons.formula import Figures, Outcome
from games.seasons.models import FIRST_YEAR, LAST_YEAR, Bonus, Placing, RankBy, Season, Title
from games.seasons.queries.games import played_games, until_ledger_changes, years_played
from games.seasons.queries.ratings import ratings_after_games
from games.seasons.queries.surprise import is_hidden

RACE_DAYS = 16


@dataclass(frozen=True)
class Tally:
    """Everyone's figures, guests' too. It holds no names or roles, which change without the ledger changing."""

    figures: dict[int, Figures]
    days: list[date]
    race: dict[int, list[float | None]]  # each player's score, bonus aside, at the end of those days


def this_year(family: Family) -> int:
    return timezone.localdate(timezone=family.zone).year


def season_of(family: Family, year: int | None = None) -> Season:
    """The stored season, or an unsaved one with the default formula."""
    year = year or this_year(family)
    return family.seasons.filter(year=year).first() or Season(family=family, year=year)


def years_with_a_season(family: Family) -> set[int]:
    """The seasons that appear by themselves."""
    return {year for year in (*years_played(family), this_year(family)) if FIRST_YEAR <= year <= LAST_YEAR}


def season_years(family: Family) -> set[int]:
    return years_with_a_season(family) | set(family.seasons.values_list("year", flat=True))


def listed_players(family: Family) -> dict[int, Player]:
    return family.players.exclude(role=Role.GUEST).in_bulk()


def kinds_in(season: Season, also: str = "") -> dict[str, GameType]:
    """The games that have a table of their own."""
    return kinds_among(season.family, finished_games(season.family).filter(played_on__year=season.year), also)


def table(season: Season, kind: str = "") -> list[Placing]:
    """Best first. `kind` picks one game's table instead of the overall one."""
    if season.is_closed:
        return list(season.placings.filter(kind=kind).select_related("player"))
    return counted_table(season, kind)


def counted_table(season: Season, kind: str = "", bonuses: Iterable[Bonus] | None = None) -> list[Placing]:
    """What the ledger gives now, as unsaved rows. A preview passes the bonuses that it would save."""
    return ranked(season, tally(season, kind, bonuses).figures, listed_players(season.family), kind)


def ranked(
    season: Season, everyones: Mapping[int, Figures], players: Mapping[int, Player], kind: str = ""
) -> list[Placing]:
    figures = {player: own for player, own in everyones.items() if player in players}
    places = season.formula.places(figures)
    rows = [
        Placing(kind=kind, player=players[player], place=places.get(player), **asdict(own))
        for player, own in figures.items()
    ]
    return sorted(rows, key=lambda row: (row.place is None, row.place, -row.score, row.player.name, row.player_id))


def top(family: Family, count: int = 3) -> list[Placing]:
    """The first places of this year's table, unless the family is keeping them a surprise."""
    season = season_of(family)
    return [] if is_hidden(season) else [row for row in table(season) if row.place][:count]


def leaders(rows: Iterable[Placing]) -> list[Player]:
    return [row.player for row in rows if row.place == 1]


def champions(season: Season) -> list[Player]:
    return holders(season.titles.select_related("player")) if season.is_closed else []


def holders(titles: Iterable[Title]) -> list[Player]:
    return list(dict.fromkeys(title.player for title in titles))  # two who shared it may since have been merged


def bonuses_in(season: Season, kind: str = "") -> list[Bonus]:
    """A bonus belongs to the overall table alone."""
    return list(season.bonuses.select_related("player")) if season.pk and not kind else []


def outcomes(season: Season, kind: str = "") -> dict[int, list[Outcome]]:
    ratings = ratings_after_games(season.family, season.year, kind) if season.rank_by == RankBy.RATING else {}
    return season.formula_of(kind).outcomes(played_games(season.family, year=season.year, kind=kind), ratings)


def bonus_sums(bonuses: Iterable[Bonus]) -> dict[int, float]:
    sums: dict[int, float] = defaultdict(float)
    for bonus in bonuses:
        sums[bonus.player_id] += float(bonus.amount)
    return sums


def tally(season: Season, kind: str = "", bonuses: Iterable[Bonus] | None = None) -> Tally:
    extra = bonus_sums(bonuses_in(season, kind) if bonuses is None else bonuses)
    formula = season.formula

    def count() -> Tally:
        played: dict[int, list[Outcome]] = {player: [] for player in extra} | outcomes(season, kind)
        days = race_days({outcome.game.day for own in played.values() for outcome in own})
        race: dict[int, list[float | None]] = {}
        for player, own in played.items():
            ends = [bisect_right(own, day, key=lambda outcome: outcome.game.day) for day in days]
            race[player] = [formula.score(own[:end]) if end else None for end in ends]
        return Tally(formula.everyones_figures(played, extra), days, race)

    return until_ledger_changes(season.family, (season.year, kind, formula, sorted(extra.items())), count)


def race_days(played: Iterable[date]) -> list[date]:
    """As many of the days as a chart has room for, evenly spread from the first to the last."""
    days: Sequence[date] = sorted(set(played))
    if len(days) <= RACE_DAYS:
        return list(days)
    return [days[step * (len(days) - 1) // (RACE_DAYS - 1)] for step in range(RACE_DAYS)]
