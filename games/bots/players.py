"""Every game's computer players, by level."""

from collections.abc import Callable, Mapping
from typing import Any

from games.bots.athlete import levels as athlete
from games.bots.kort_og_lang import levels as kort_og_lang
from games.rules.athlete import ATHLETE
from games.rules.kort_og_lang import KORT_OG_LANG
from games.rules.moves import Move

LEVELS = ("easy", "normal", "strong")

Player = Callable[[Any, int], list[Move]]

PLAYERS: Mapping[str, Mapping[str, Player]] = {
    ATHLETE.id: athlete.PLAYERS,
    KORT_OG_LANG.id: kort_og_lang.PLAYERS,
}


def choose(game_id: str, view: Any, level: str, seed: int) -> list[Move]:
    """The seat's next moves, up to and including the first that uncovers a card or passes the turn.

    Out of turn that is one knock or nothing. The moves are one plan: make them all before asking again.
    """
    if view.seat is None or view.phase in ("deal", "over"):
        return []
    return PLAYERS[game_id][level](view, seed)
