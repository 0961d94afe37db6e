"""Who may move when, and which moves are on offer."""

from collections.abc import Iterator

from games.rules.errors import IllegalMove, Reason
from games.rules.kort_og_lang import acting, drawing, rounds
from games.rules.kort_og_lang.melds import RunEnd
from games.rules.kort_og_lang.moves import Allow, Discard, Draw, Knock, LayDown, LayOff, Refuse, Swap, Take
from games.rules.kort_og_lang.state import State, View, is_down
from games.rules.moves import Deal, Move, SeatMove


def apply(state: State, move: Move) -> State:
    if state.phase == "over":
        raise IllegalMove(Reason.GAME_OVER)
    if isinstance(move, SeatMove):
        _require_moment(state, move)
    match move:
        case Discard():
            return acting.discard(state, move)
        case Draw():
            return drawing.draw(state, move)
        case Take():
            return drawing.take(state, move)
        case Knock():
            return drawing.knock(state, move)
        case Allow():
            return drawing.allow(state, move)
        case Refuse():
            return drawing.refuse(state)
        case LayDown():
            return acting.lay_down(state, move)
        case LayOff():
            return acting.lay_off(state, move)
        case Swap():
            return acting.swap(state, move)
        case Deal():
            return rounds.deal(state, move)
    raise TypeError(f"{move.name} is not a move of kort og lang")


def _require_moment(state: State, move: SeatMove) -> None:
    if state.phase == "deal":
        raise IllegalMove(Reason.NOT_DEALT)
    if not 0 <= move.seat < len(state.hands):
        raise IllegalMove(Reason.NO_SUCH_SEAT)
    if isinstance(move, Knock):
        return
    if move.seat != state.turn:
        raise IllegalMove(Reason.NOT_YOUR_TURN)
    if isinstance(move, Draw | Take) and state.phase != "draw":
        raise IllegalMove(Reason.ALREADY_DRAWN)
    if isinstance(move, Discard | LayDown | LayOff | Swap) and state.phase != "act":
        raise IllegalMove(Reason.DRAW_FIRST)


def offers(view: View) -> Iterator[Move]:
    seat = view.seat
    if seat is None or view.phase not in ("draw", "act"):
        return
    if seat != view.turn:
        if drawing.knock_fault(view, seat) is None:
            yield Knock(seat)
    elif view.phase == "draw":
        if not view.knocks:
            yield Draw(seat)
        elif view.options.knocking == "ask":
            yield Refuse(seat)
        yield from (Allow(seat, knocker) for knocker in drawing.allowable(view))
        if view.discards and view.knocking != "allowed":
            yield Take(seat)
    else:
        if is_down(view, seat):
            yield from _meld_offers(view, seat)
        yield from (Discard(seat, card) for card in dict.fromkeys(view.hand))


def _meld_offers(view: View, seat: int) -> Iterator[Move]:
    options, wilds = view.options, view.options.wilds
    for card in dict.fromkeys(view.hand):
        for index, (_, meld) in enumerate(view.melds):
            ends: tuple[RunEnd | None, ...] = ("low", "high") if meld.kind == "run" else (None,)
            for end in ends:
                if meld.extended(card, end).fault(options.wrap, wilds, len(meld.cards)) is None:
                    yield LayOff(seat, card, index, end)
            if options.swap_place(meld, card) is not None:
                yield Swap(seat, card, index)
