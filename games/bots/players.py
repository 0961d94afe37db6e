"""Every game's computer players, by level."""

from typing import Any

from games.bots.athlete.levels import AthleteBots
from games.bots.base import Bots
from games.bots.kort_og_lang.levels import KortOgLangBots
from games.rules.athlete import ATHLETE
from games.rules.kort_og_lang import KORT_OG_LANG
from games.rules.moves import Move

LEVELS = ("easy", "casual", "normal", "strong")
BOTS: dict[str, Bots] = {ATHLETE.id: AthleteBots(), KORT_OG_LANG.id: KortOgLangBots()}
PLAYERS = {game_id: bots.levels for game_id, bots in BOTS.items()}  # for programs written against 0.1.0


def choose(game_id: str, view: Any, level: str, seed: int) -> list[Move]:
    """The seat's next moves, up to and including the first that uncovers a card or passes the turn.

    Out of turn that is one move or nothing. The moves are one plan: make them all before asking again.
    """
    if view.seat is None or view.phase in ("deal", "over"):
        return []
    return BOTS[game_id].levels[level](view, seed)
