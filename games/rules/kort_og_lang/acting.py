"""The second half of a turn: laying down, laying off, swapping and discarding."""

from games.rules.cards import replaced
from games.rules.errors import IllegalMove, Reason
from games.rules.kort_og_lang.contracts import Terms
from games.rules.kort_og_lang.melds import Meld, TableMeld
from games.rules.kort_og_lang.moves import Discard, LayDown, LayOff, Swap
from games.rules.kort_og_lang.options import Options
from games.rules.kort_og_lang.rounds import end_round, end_round_if_out, give_up, pick_up
from games.rules.kort_og_lang.state import State, is_down


def lay_down(state: State, move: LayDown) -> State:
    options, down = state.options, is_down(state, move.seat)
    sizes = _extra_sizes(options, move.melds) if down else _contract_sizes(state.contract, move.melds)
    for meld, size in zip(move.melds, sizes, strict=True):
        if fault := meld.fault(options.wrap, options.wilds, size):
            raise IllegalMove(fault)
        if options.joker_limit and not meld.is_mostly_real(options.wilds):
            raise IllegalMove(Reason.TOO_MANY_JOKERS)
        state = give_up(state, move.seat, meld.cards)
    if state.contract.all_at_once and not down and len(state.hands[move.seat]) > 1:
        raise IllegalMove(Reason.MUST_GO_OUT)
    laid = tuple(TableMeld(move.seat, meld) for meld in move.melds)
    return end_round_if_out(state._replace(melds=state.melds + laid))


def lay_off(state: State, move: LayOff) -> State:
    meld = _target(state, move)
    if meld.kind == "run" and move.end is None:
        raise IllegalMove(Reason.END_MISSING)
    state = give_up(state, move.seat, (move.card,))
    longer = meld.extended(move.card, move.end)
    if fault := state.options.meld_fault(longer):
        raise IllegalMove(fault)
    return end_round_if_out(_with_meld(state, move.meld, longer))


def swap(state: State, move: Swap) -> State:
    meld, options = _target(state, move), state.options
    if options.swap == "none":
        raise IllegalMove(Reason.NO_SWAPPING)
    if meld.kind == "set" and options.swap != "any":
        raise IllegalMove(Reason.JOKER_STAYS)
    state = give_up(state, move.seat, (move.card,))
    place = options.swap_place(meld, move.card)
    if place is None:
        raise IllegalMove(Reason.NO_JOKER_FOR_CARD if meld.kind == "run" else Reason.NO_JOKER_IN_SET)
    state = _with_meld(state, move.meld, Meld(meld.kind, replaced(meld.cards, place, move.card)))
    return pick_up(state, move.seat, meld.cards[place])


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


def _contract_sizes(contract: Terms, melds: tuple[Meld, ...]) -> list[int]:
    """The fewest cards that each meld may have: the longest of a kind answers for the longest asked for."""
    kinds = [meld.kind for meld in melds]
    if (kinds.count("set"), kinds.count("run")) != (contract.sets, contract.runs):
        raise IllegalMove(Reason.WRONG_CONTRACT)
    asked = {"set": iter(contract.set_sizes), "run": iter(contract.run_sizes)}
    longest_first = sorted(range(len(melds)), key=lambda index: -len(melds[index].cards))
    sizes = {index: next(asked[kinds[index]]) for index in longest_first}
    return [sizes[index] for index in range(len(melds))]


def _extra_sizes(options: Options, melds: tuple[Meld, ...]) -> list[int]:
    if not options.extra_melds or not melds:
        raise IllegalMove(Reason.ALREADY_DOWN)
    return [options.shortest(meld.kind) for meld in melds]


def _with_meld(state: State, index: int, meld: Meld) -> State:
    return state._replace(melds=replaced(state.melds, index, TableMeld(state.melds[index].owner, meld)))
