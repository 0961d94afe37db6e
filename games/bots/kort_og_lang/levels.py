"""The three levels of kort og lang, and what the coach knows of it."""

from collections.abc import Sequence

from games.bots.base import Bots, Goal, Hint
from games.bots.kort_og_lang.easy import Easy
from games.bots.kort_og_lang.going_out import way_out
from games.bots.kort_og_lang.laying_down import best_lay_down
from games.bots.kort_og_lang.normal import Normal, after_taking
from games.bots.kort_og_lang.strong import Strong
from games.rules.kort_og_lang.contracts import ALL_AT_ONCE_ROUND, CONTRACTS
from games.rules.kort_og_lang.melds import Meld
from games.rules.kort_og_lang.moves import Draw, LayDown, Take
from games.rules.kort_og_lang.state import State, View, is_down
from games.rules.moves import Move

PLAYERS = {"easy": Easy.choose, "normal": Normal.choose, "strong": Strong.choose}


class KortOgLangBots(Bots):
    levels = PLAYERS
    uncovering = (Draw,)

    def seats_to_ask(self, state: State) -> list[int]:
        """Those who may knock, clockwise, and last the seat in turn."""
        players = len(state.hands)
        if state.phase != "draw" or state.knocking != "open" or state.turns < players:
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
    """The melds that the seat could lay down, now or once it has drawn."""
    if view.seat is None or view.phase not in ("draw", "act") or is_down(view, view.seat):
        return None
    if view.round != ALL_AT_ONCE_ROUND:
        return best_lay_down(view.hand, CONTRACTS[view.round], view.options.wrap)
    moves = way_out(view._replace(turn=view.seat)) or ()
    return next((move.melds for move in moves if isinstance(move, LayDown)), None)
