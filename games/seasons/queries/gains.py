"""What one game gave its players towards the year's title."""

from dataclasses import dataclass

from accounts.models import Player
from games.seasons.formula import PlayedGame
from games.seasons.models import Placing, Season
from games.seasons.queries import breakdown, tables
from games.seasons.queries.games import until_ledger_changes
from games.seasons.queries.surprise import is_hidden


@dataclass(frozen=True)
class Gain:
    player: Player
    gave: float
    now: Placing | None  # the player's row in the season's table, unless that is a surprise


def gains(season: Season, game: PlayedGame) -> list[Gain]:
    """In the order that they finished in. Guests are not listed, as in the table."""
    listed = tables.listed_players(season.family)
    players = [listed[who] for who, _, _ in sorted(game.seats, key=lambda seat: seat[1]) if who in listed]
    rows = {} if is_hidden(season) else {row.player_id: row for row in tables.table(season)}
    return [Gain(player, _gave(season, game, player), rows.get(player.pk)) for player in players]


def _gave(season: Season, game: PlayedGame, player: Player) -> float:
    """Every screen at the table asks at the same moment."""

    def count() -> float:
        lines = breakdown.lines(season, player, "", season.rank_by)
        return sum(line.gave for line in lines if line.game.id == game.id and not line.left_out)

    return until_ledger_changes(season.family, ("gave", game.id, player.pk, season.formula), count)
