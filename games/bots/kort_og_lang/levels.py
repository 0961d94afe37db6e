"""The levels of kort og lang, and what the coach knows of it."""

from collections.abc import Sequence

from games.bots.base import Bots, Goal, Hint
from games.bots.kort_og_lang.casual import Casual
from games.bots.kort_og_lang.costs import costs_under
from games.bots.kort_og_lang.easy import Easy
from games.bots.kort_og_lang.going_out import way_out
from games.bots.kort_og_lang.laying_down import best_extra_meld, best_lay_down
from games.bots.kort_og_lang.normal import Normal, after_taking
from games.bots.kort_og_lang.strong import Strong
from games.bots.kort_og_lang.twos import as_jokers, with_twos, without_twos
from games.rules.kort_og_lang.melds import Meld
from games.rules.kort_og_lang.moves import Draw, LayDown, Take
from games.rules.kort_og_lang.state import State, View, is_down
from games.rules.moves import Move

PLAYERS = {"easy": Easy.choose, "casual": Casual.choose, "normal": Normal.choose, "strong": Strong.choose}


class KortOgLangBots(Bots):
    levels = PLAYERS
    uncovering = (Draw,)

    def seats_to_ask(self, state: State) -> list[int]:
        """Those who may knock, clockwise, and last the seat in turn."""
        players = len(state.hands)
        opens = players if state.options.first_lap_ban else 1
        if state.phase != "draw" or state.knocking != "open" or state.turns < opens:
            return [state.turn]
        return [*((state.turn + step) % players for step in range(1, players - 1)), state.turn]

    def win(self, view: View) -> Hint | None:
        if view.phase == "act" and (moves := way_out(view)):
            return Hint(Goal.GO_OUT, tuple(moves))
        may_take = view.phase == "draw" and view.discards and view.knocking != "allowed"
        if may_take and (moves := way_out(after_taking(view))):
            return Hint(Goal.GO_OUT, (Take(view.turn), *moves))
        return None

    def goal_of(self, moves: Sequence[Move]) -> Goal | None:
        return Goal.LAY_DOWN if any(isinstance(move, LayDown) for move in moves) else None


def contract_in_hand(view: View) -> tuple[Meld, ...] | None:
    """The melds that the seat could lay down, now or once it has drawn: its contract, or after that an extra one."""
    if view.seat is None or view.phase not in ("draw", "act"):
        return None
    options, hand = view.options, as_jokers(view.hand, view.options)
    if is_down(view, view.seat):
        melds = best_extra_meld(hand, options) if options.extra_melds else None
    elif view.contract.all_at_once:
        melds = _laid(way_out(without_twos(view)._replace(turn=view.seat)) or [])
    else:
        melds = best_lay_down(hand, view.contract, options.wrap, options.joker_limit, costs_under(options).points)
    return melds and _laid(with_twos(view, [LayDown(view.seat, melds)]))


def _laid(moves: list[Move]) -> tuple[Meld, ...] | None:
    return next((move.melds for move in moves if isinstance(move, LayDown)), None)
