"""The first half of a turn: drawing, taking, and the knocks for the top discard."""

from games.rules.cards import replaced
from games.rules.errors import IllegalMove, Reason
from games.rules.kort_og_lang.moves import Allow, Draw, Knock, Take
from games.rules.kort_og_lang.rounds import draw_from_stock, end_round, pick_up
from games.rules.kort_og_lang.state import State, View, is_down


def draw(state: State, move: Draw) -> State:
    if state.knocks:
        raise IllegalMove(Reason.ANSWER_KNOCKS if state.options.knocking == "ask" else Reason.NOT_NEAREST)
    after = draw_from_stock(state, move.seat, 1, move.shuffle)
    return end_round(after) if after.hands == state.hands else after._replace(phase="act")


def take(state: State, move: Take) -> State:
    if state.knocking == "allowed":
        raise IllegalMove(Reason.DISCARD_UNCOVERED)
    if not state.discards:
        raise IllegalMove(Reason.NO_DISCARD)
    return pick_up(state, move.seat, state.discards[-1])._replace(phase="act", discards=state.discards[:-1], knocks=())


def knock_fault(position: State | View, seat: int) -> Reason | None:
    """Why the seat may not knock now, if it may not. It follows from public facts alone."""
    players, options = len(position.granted), position.options
    if options.first_lap_ban and position.turns < players:
        return Reason.FIRST_LAP
    if not position.turns:
        return Reason.KNOCK_FOR_UPCARD
    if position.phase != "draw" or position.knocking != "open":
        return Reason.KNOCKS_CLOSED
    if not position.discards:
        return Reason.NO_DISCARD
    if seat == position.turn:
        return Reason.KNOCK_IN_TURN
    if seat == (position.turn - 1) % players:
        return Reason.OWN_DISCARD
    if seat in position.knocks:
        return Reason.ALREADY_KNOCKED
    if options.knock_limit is not None and position.granted[seat] >= options.knock_limit:
        return Reason.KNOCK_LIMIT
    if not options.knock_when_down and is_down(position, seat):
        return Reason.KNOCK_WHEN_DOWN
    return None


def allowable(position: State | View) -> tuple[int, ...]:
    """The knockers who may be given the card."""
    if position.options.knocking == "ask" or not position.knocks:
        return position.knocks
    return (min(position.knocks, key=lambda seat: (seat - position.turn) % len(position.granted)),)


def knock(state: State, move: Knock) -> State:
    if fault := knock_fault(state, move.seat):
        raise IllegalMove(fault)
    return state._replace(knocks=(*state.knocks, move.seat))


def allow(state: State, move: Allow) -> State:
    if move.to not in state.knocks:
        raise IllegalMove(Reason.NO_KNOCK)
    if move.to not in allowable(state):
        raise IllegalMove(Reason.NOT_NEAREST)
    state = pick_up(state, move.to, state.discards[-1])._replace(
        discards=state.discards[:-1],
        knocks=(),
        knocking="allowed",
        granted=replaced(state.granted, move.to, state.granted[move.to] + 1),
    )
    return draw_from_stock(state, move.to, state.options.knock_penalty, move.shuffle)


def refuse(state: State) -> State:
    if not state.knocks:
        raise IllegalMove(Reason.NO_KNOCK)
    if state.options.knocking == "nearest":
        raise IllegalMove(Reason.NOT_NEAREST)
    return state._replace(knocks=(), knocking="refused")
