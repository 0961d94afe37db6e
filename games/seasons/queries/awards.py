"""Who stood out in a year: counted from the ledger while it is open, and as it was frozen once it is closed."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext_lazy

from accounts.models import Player
from games import catalog
from games.ledger.queries.players import streaks
from games.seasons.formula import Formula, Outcome, PlayedGame
from games.seasons.models import Distinction, Season
from games.seasons.queries.crowns import IMPROVED, JUNIOR, junior_champions, most_improved
from games.seasons.queries.games import played_games, until_ledger_changes
from games.seasons.queries.past import played_games_at
from games.seasons.queries.tables import listed_players, table

WINS = ngettext_lazy("%(count)d win", "%(count)d wins", "count")
GAMES = ngettext_lazy("%(count)d game", "%(count)d games", "count")
MEDALS = ngettext_lazy("%(count)d medal", "%(count)d medals", "count")


class Prize(NamedTuple):
    name: str
    icon: str
    unit: Any


class Measure(NamedTuple):
    name: str
    icon: str
    unit: Any
    count: Callable[[Sequence[Outcome]], int]


def _wins_at(kind: str, outcomes: Sequence[Outcome]) -> int:
    return sum(outcome.won for outcome in outcomes if outcome.game.kind == kind)


def _longest_streak(outcomes: Sequence[Outcome]) -> int:
    _now, longest = streaks([each.won for each in outcomes])
    return longest if longest > 1 else 0


def _second_places(outcomes: Sequence[Outcome]) -> int:
    return sum(each.beaten + each.tied == len(each.game.seats) - 2 for each in outcomes)


def measures() -> dict[str, Measure]:
    """The awards in the order they are given, by the key that a closed season stores."""
    titles = {kind: str(game.scoring.award) for kind, game in catalog.GAME_TYPES.items() if game.scoring.award}
    return {
        "wins": Measure(_("Most wins"), "crown", WINS, lambda own: sum(each.won for each in own)),
        "medals": Measure(_("Most medals"), "medal", MEDALS, lambda own: sum(each.medals for each in own)),
        **{kind: Measure(title, "cards", WINS, partial(_wins_at, kind)) for kind, title in titles.items()},
        "streak": Measure(_("Longest winning streak"), "star", WINS, _longest_streak),
        "games": Measure(_("Always up for a game"), "smile", GAMES, len),
        "runner-up": Measure(_("Most often runner-up"), "flag", GAMES, _second_places),
    }


def prizes() -> dict[str, Prize]:
    """All that a `Distinction` can stand for: the two crowns, and then the awards."""
    gain = ngettext_lazy(
        "Ahead %(count)d more time in 100 than the year before",
        "Ahead %(count)d more times in 100 than the year before",
        "count",
    )
    return {
        JUNIOR: Prize(_("Junior athlete of the year"), "trophy", _("Number %(count)d in the table")),
        IMPROVED: Prize(_("Most improved"), "chart", gain),
        **{feat: Prize(measure.name, measure.icon, measure.unit) for feat, measure in measures().items()},
    }


def distinctions(season: Season) -> list[Distinction]:
    if not season.is_closed:
        return counted_distinctions(season)
    return list(season.distinctions.select_related("player")) or _as_at_closing(season)


def counted_distinctions(season: Season) -> list[Distinction]:
    """What the ledger gives now, as unsaved rows."""
    games, players = played_games(season.family, year=season.year), listed_players(season.family).values()
    return [*junior_champions(season), *most_improved(season, games, players), *_best(season, games, players)]


def _as_at_closing(season: Season) -> list[Distinction]:
    """Version 0.1.0 froze the tables alone, and crowned nobody but the champion."""
    family, year, moment = season.family, season.year, season.closed_at
    assert moment
    games = until_ledger_changes(family, ("games at", moment, year), lambda: played_games_at(moment, family, year))
    guests_then = season.formula.outcomes(games, {}).keys() - {row.player_id for row in table(season)}
    return _best(season, games, [player for pk, player in listed_players(family).items() if pk not in guests_then])


def _best(season: Season, games: list[PlayedGame], players: Iterable[Player]) -> list[Distinction]:
    """Of every game between people, whatever the season's own formula leaves out."""
    outcomes, found = Formula().outcomes(games, {}), []
    played = {player: outcomes[player.pk] for player in players if player.pk in outcomes}
    for feat, measure in measures().items():
        counts = {player: measure.count(own) for player, own in played.items()}
        if best := max(counts.values(), default=0):
            winners = [player for player, count in counts.items() if count == best]
            found += [Distinction(season=season, feat=feat, player=player, count=best) for player in winners]
    return found
