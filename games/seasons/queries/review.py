"""The year in review: what was played, and who stood out."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from games.ledger.kinds import Kind
from games.seasons.formula import Formula, Outcome, PlayedGame
from games.seasons.models import Season
from games.seasons.queries.games import played_games
from games.seasons.queries.tables import listed_players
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
        players=len(outcomes),
        medals=sum(outcome.medals for own in outcomes.values() for outcome in own),
        months={kind: [by_month[kind, month] for month in range(1, 13)] for kind in Kind.values},
        busiest_day=next(iter(by_day.most_common(1)), None),
        tournaments=_tournaments(season, games),
        awards=_awards(
            {player: outcomes[pk] for pk, player in listed_players(season.family).items() if pk in outcomes}
        ),
    )


def _tournaments(season: Season, games: list[PlayedGame]) -> list[Hosted]:
    hosts = tournament_of_games(season.family)
    played = Tournament.objects.filter(pk__in={hosts[game.id] for game in games if game.id in hosts}).order_by("pk")
    return [
        Hosted(each.tournament, [winner.player for winner in each.winners] if each.tournament.finished_at else [])
        for each in Progress.of_all(played)
    ]


def _awards(outcomes: Mapping[Player, Sequence[Outcome]]) -> list[Award]:
    awards = []

    def award(icon: str, name: str, measure: Callable[[Sequence[Outcome]], int], feat: Callable[[int], str]) -> None:
        measured = {player: measure(own) for player, own in outcomes.items()}
        if best := max(measured.values(), default=0):
            winners = [player for player, value in measured.items() if value == best]
            awards.append(Award(icon, name, winners, feat(best) % {"count": best}))

    def wins(count: int) -> str:
        return ngettext("%(count)d win", "%(count)d wins", count)

    def games(count: int) -> str:
        return ngettext("%(count)d game", "%(count)d games", count)

    def medals(count: int) -> str:
        return ngettext("%(count)d medal", "%(count)d medals", count)

    award("crown", _("Most wins"), lambda own: sum(each.won for each in own), wins)
    award("medal", _("Most medals"), lambda own: sum(each.medals for each in own), medals)
    award("cards", _("Best at kort og lang"), _kort_og_lang_wins, wins)
    award("star", _("Longest winning streak"), _longest_streak, wins)
    award("smile", _("Always up for a game"), len, games)
    award("flag", _("Most often runner-up"), lambda own: sum(map(_came_second, own)), games)
    return awards


def _kort_og_lang_wins(outcomes: Sequence[Outcome]) -> int:
    return sum(outcome.won for outcome in outcomes if outcome.game.kind == Kind.KORT_OG_LANG)


def _longest_streak(outcomes: Sequence[Outcome]) -> int:
    longest = max((len(list(run)) for won, run in groupby(each.won for each in outcomes) if won), default=0)
    return longest if longest > 1 else 0


def _came_second(outcome: Outcome) -> bool:
    return outcome.beaten + outcome.tied == len(outcome.game.seats) - 2
