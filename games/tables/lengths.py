"""Presets for a shorter evening, and how long a game is likely to take."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games.ledger.kinds import Kind
from games.rules.kort_og_lang.contracts import CONTRACTS
from games.rules.reading import Json
from games.rules.registry import GAMES

# The turns are averages of games between computer players: `normal` ones in kort og lang, and halfway between
# `easy` and `normal` in the medal game. The seconds are a guess at a family's pace.
TURNS_A_MEDAL = 10.5  # for each medal needed to win, however many play
SECONDS_A_MEDAL_TURN = 35
TURNS_A_CARD_DEALT = 1.0, 0.35  # for the table, and more for each player
SECONDS_A_RUMMY_TURN = 15


class Preset(NamedTuple):
    name: object
    options: Json


PRESETS = {
    Kind.ATHLETE.value: (
        Preset(_("One medal"), {"medals": 1}),
        Preset(_("Three medals"), {"medals": 3}),
        Preset(_("Full game"), {"medals": 5}),
    ),
    Kind.KORT_OG_LANG.value: (
        Preset(_("Two rounds"), {"rounds": [1, 4]}),
        Preset(_("Four rounds"), {"rounds": [1, 4, 7, 12]}),
        Preset(_("Full game"), {"rounds": list(CONTRACTS)}),
    ),
}


def likely_minutes(kind: str, options: Json, players: int) -> int:
    """To the nearest five minutes."""
    players = max(players, 2)
    rules = GAMES[kind].house_rules(players, options)
    if kind == Kind.ATHLETE:
        seconds = rules["medals"] * TURNS_A_MEDAL * SECONDS_A_MEDAL_TURN
    else:
        base, more = TURNS_A_CARD_DEALT
        cards = sum(CONTRACTS[number].cards for number in rules["rounds"])
        seconds = cards * (base + more * players) * SECONDS_A_RUMMY_TURN
    return max(5, 5 * round(float(seconds) / 300))
