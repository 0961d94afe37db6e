"""Who stood out in a year: counted from the ledger while it is open, and as it was frozen once it is closed."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from accounts.models import Player
from games.ledger.kinds import Kind
from games.seasons.formula import Formula, Outcome, PlayedGame
from games.seasons.models import Distinction, Feat, Season
from games.seasons.queries.games import played_games, until_ledger_changes
from games.seasons.queries.past import played_games_at
from games.seasons.queries.tables import listed_players, table


class Measure(NamedTuple):
    icon: str
    unit: str
    count: Callable[[Sequence[Outcome]], int]


def _kort_og_lang_wins(outcomes: Sequence[Outcome]) -> int:
    return sum(outcome.won for outcome in outcomes if outcome.game.kind == Kind.KORT_OG_LANG)


def _longest_streak(outcomes: Sequence[Outcome]) -> int:
    longest = max((len(list(run)) for won, run in groupby(each.won for each in outcomes) if won), default=0)
    return longest if longest > 1 else 0


def _second_places(outcomes: Sequence[Outcome]) -> int:
    return sum(each.beaten + each.tied == len(each.game.seats) - 2 for each in outcomes)


MEASURES = {
    Feat.WINS: Measure("crown", "wins", lambda own: sum(each.won for each in own)),
    Feat.MEDALS: Measure("medal", "medals", lambda own: sum(each.medals for each in own)),
    Feat.KORT_OG_LANG: Measure("cards", "wins", _kort_og_lang_wins),
    Feat.STREAK: Measure("star", "wins", _longest_streak),
    Feat.GAMES: Measure("smile", "games", len),
    Feat.RUNNER_UP: Measure("flag", "games", _second_places),
}


def distinctions(season: Season) -> list[Distinction]:
    if not season.is_closed:
        return counted_distinctions(season)
    return list(season.distinctions.select_related("player")) or _as_at_closing(season)


def counted_distinctions(season: Season) -> list[Distinction]:
    """What the ledger gives now, as unsaved rows."""
    return _best(season, played_games(season.family, year=season.year), listed_players(season.family).values())


def _as_at_closing(season: Season) -> list[Distinction]:
    """Version 0.1.0 froze the tables alone."""
    family, year, moment = season.family, season.year, season.closed_at
    assert moment
    games = until_ledger_changes(family, ("games at", moment, year), lambda: played_games_at(moment, family, year))
    guests_then = season.formula.outcomes(games, {}).keys() - {row.player_id for row in table(season)}
    return _best(season, games, [player for pk, player in listed_players(family).items() if pk not in guests_then])


def _best(season: Season, games: list[PlayedGame], players: Iterable[Player]) -> list[Distinction]:
    """Of every game between people, whatever the season's own formula leaves out."""
    outcomes, found = Formula().outcomes(games, {}), []
    played = {player: outcomes[player.pk] for player in players if player.pk in outcomes}
    for feat, measure in MEASURES.items():
        counts = {player: measure.count(own) for player, own in played.items()}
        if best := max(counts.values(), default=0):
            winners = [player for player, count in counts.items() if count == best]
            found += [Distinction(season=season, feat=feat, player=player, count=best) for player in winners]
    return found
