"""The second half of a turn: laying down, laying off, swapping and discarding."""

from games.rules.cards import replaced
from games.rules.errors import IllegalMove, Reason
from games.rules.kort_og_lang.cards import JOKER
from games.rules.kort_og_lang.contracts import ALL_AT_ONCE_ROUND, CONTRACTS
from games.rules.kort_og_lang.melds import Meld, TableMeld
from games.rules.kort_og_lang.moves import Discard, LayDown, LayOff, Swap
from games.rules.kort_og_lang.rounds import end_round, end_round_if_out, give_up, pick_up
from games.rules.kort_og_lang.state import State, is_down


def lay_down(state: State, move: LayDown) -> State:
    if is_down(state, move.seat):
        raise IllegalMove(Reason.ALREADY_DOWN)
    kinds = [meld.kind for meld in move.melds]
    if (kinds.count("set"), kinds.count("run")) != CONTRACTS[state.round]:
        raise IllegalMove(Reason.WRONG_CONTRACT)
    for meld in move.melds:
        _require_meld(state, meld)
        state = give_up(state, move.seat, meld.cards)
    if state.round == ALL_AT_ONCE_ROUND and len(state.hands[move.seat]) > 1:
        raise IllegalMove(Reason.MUST_GO_OUT)
    laid = tuple(TableMeld(move.seat, meld) for meld in move.melds)
    return end_round_if_out(state._replace(melds=state.melds + laid))


def lay_off(state: State, move: LayOff) -> State:
    meld = _target(state, move)
    if meld.kind == "run" and move.end is None:
        raise IllegalMove(Reason.END_MISSING)
    state = give_up(state, move.seat, (move.card,))
    longer = meld.extended(move.card, move.end)
    _require_meld(state, longer)
    return end_round_if_out(_with_meld(state, move.meld, longer))


def swap(state: State, move: Swap) -> State:
    meld = _target(state, move)
    if meld.kind == "set":
        raise IllegalMove(Reason.JOKER_STAYS)
    state = give_up(state, move.seat, (move.card,))
    place = meld.joker_place(move.card)
    if place is None:
        raise IllegalMove(Reason.NO_JOKER_FOR_CARD)
    state = _with_meld(state, move.meld, Meld("run", replaced(meld.cards, place, move.card)))
    return pick_up(state, move.seat, JOKER)


def discard(state: State, move: Discard) -> State:
    state = give_up(state, move.seat, (move.card,))
    discards, turns = (*state.discards, move.card), state.turns + 1
    if not state.hands[move.seat]:
        return end_round(state._replace(discards=discards, turns=turns))
    turn = (move.seat + 1) % len(state.hands)
    return state._replace(phase="draw", turn=turn, discards=discards, turns=turns, knocking="open")


def _target(state: State, move: LayOff | Swap) -> Meld:
    if not is_down(state, move.seat):
        raise IllegalMove(Reason.NOT_DOWN)
    if not 0 <= move.meld < len(state.melds):
        raise IllegalMove(Reason.NO_SUCH_MELD)
    return state.melds[move.meld].meld


def _require_meld(state: State, meld: Meld) -> None:
    if fault := meld.fault(state.options.wrap):
        raise IllegalMove(fault)


def _with_meld(state: State, index: int, meld: Meld) -> State:
    return state._replace(melds=replaced(state.melds, index, TableMeld(state.melds[index].owner, meld)))
