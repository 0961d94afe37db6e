"""The year in review: what was played, and who stood out."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from accounts.models import Player
from games.seasons.formula import Formula, PlayedGame
from games.seasons.models import Season
from games.seasons.queries.awards import distinctions, prizes
from games.seasons.queries.games import played_games
from games.seasons.queries.tables import kinds_in
from games.tournaments.models import Tournament
from games.tournaments.queries import Progress, tournament_of_games


@dataclass(frozen=True)
class Award:
    icon: str
    name: str
    players: list[Player]
    feat: str


@dataclass(frozen=True)
class Hosted:
    tournament: Tournament
    winners: list[Player]


@dataclass(frozen=True)
class Review:
    games: int
    days: int
    players: int
    medals: int
    months: dict[str, list[int]]  # games in each month, by kind
    busiest_day: tuple[date, int] | None
    tournaments: list[Hosted]
    awards: list[Award]


def review(season: Season) -> Review:
    """Of every game between people, whatever the season's own formula leaves out."""
    games = [game for game in played_games(season.family, year=season.year) if len(game.seats) > 1]
    outcomes = Formula().outcomes(games, {})
    dated = [game for game in games if not game.year_only]
    by_month = Counter((game.kind, game.day.month) for game in dated)
    by_day = Counter(game.day for game in dated)
    return Review(
        games=len(games),
        days=len(by_day),
        players=len({player for game in games for player, _place, _total in game.seats if player}),
        medals=sum(outcome.medals for own in outcomes.values() for outcome in own),
        months={kind: [by_month[kind, month] for month in range(1, 13)] for kind in kinds_in(season)},
        busiest_day=next(iter(by_day.most_common(1)), None),
        tournaments=_tournaments(season, games),
        awards=awards(season),
    )


def _tournaments(season: Season, games: list[PlayedGame]) -> list[Hosted]:
    hosts = tournament_of_games(season.family)
    played = Tournament.objects.filter(pk__in={hosts[game.id] for game in games if game.id in hosts}).order_by("pk")
    return [
        Hosted(each.tournament, [winner.player for winner in each.winners] if each.tournament.finished_at else [])
        for each in Progress.of_all(played)
    ]


def awards(season: Season) -> list[Award]:
    found = []
    for feat, group in groupby(distinctions(season), key=lambda each: each.feat):
        shares, prize = list(group), prizes()[feat]
        players = list(dict.fromkeys(each.player for each in shares))  # two who shared it may since have been merged
        found.append(Award(prize.icon, prize.name, players, prize.unit % {"count": shares[0].count}))
    return found
