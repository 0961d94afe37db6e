"""A move in words. The page puts the player's name in front, and since every hand is open nothing is left out."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from config.ui.card_names import card_name
from games.rules.athlete.moves import End, Play, Shift
from games.rules.kort_og_lang.moves import Allow, Discard, Draw, Knock, LayDown, LayOff, Refuse, Swap, Take
from games.rules.moves import Move


def narrate(before: Any, move: Move, after: Any, names: Sequence[str]) -> str:
    if isinstance(move, Play | Shift | End):
        return _medal_game_move(before, move)
    if isinstance(move, Draw | Take | Knock | Allow | Refuse):
        return _drawing_move(before, move, after, names)
    if isinstance(move, LayDown | LayOff | Swap | Discard):
        words = _shedding_move(move)
        return words if after.hands[move.seat] else _("%(move)s and goes out!") % {"move": words}
    return _("The cards are dealt")


def _medal_game_move(before: Any, move: Play | Shift | End) -> str:
    if isinstance(move, End):
        return _("ends the turn and draws") if before.hands[move.seat] else _("wins a medal!")
    if isinstance(move, Play):
        if pile := before.piles[move.pile]:
            return _("plays %(card)s on %(top)s") % {"card": card_name(move.card), "top": card_name(pile[-1])}
        return _("plays %(card)s in a hole") % {"card": card_name(move.card)}
    source, target = before.piles[move.source], before.piles[move.target]
    words = _("shifts %(card)s to %(top)s") if len(source) > 1 else _("shifts %(card)s to %(top)s and makes a hole")
    return words % {"card": card_name(source[-1]), "top": card_name(target[-1])}


def _drawing_move(before: Any, move: Draw | Take | Knock | Allow | Refuse, after: Any, names: Sequence[str]) -> str:
    match move:
        case Draw() if after.hands == before.hands:
            return _("finds the stock empty, which ends the round")
        case Draw():
            return _("draws %(card)s from the stock") % {"card": card_name(after.hands[move.seat][-1])}
        case Refuse():
            return _("refuses the knock")
    discard = card_name(before.discards[-1])
    if isinstance(move, Allow):
        return _("lets %(name)s have %(card)s") % {"name": names[move.to], "card": discard}
    words = _("knocks for %(card)s") if isinstance(move, Knock) else _("takes %(card)s from the discard pile")
    return words % {"card": discard}


def _shedding_move(move: LayDown | LayOff | Swap | Discard) -> str:
    match move:
        case LayDown():
            return _("lays down the contract")
        case LayOff():
            words = _("lays off %(card)s")
        case Swap():
            words = _("swaps %(card)s for a joker")
        case Discard():
            words = _("discards %(card)s")
    return words % {"card": card_name(move.card)}
