"""What each move of the medal game does."""

from games.rules.athlete.cards import DECK, any_fits, fits, is_free
from games.rules.athlete.moves import End, Play, Shift
from games.rules.athlete.state import HAND, PILES, TOP_UP, State
from games.rules.cards import Cards, deal_hands, replaced, shuffled, without
from games.rules.errors import IllegalMove, Reason
from games.rules.moves import Deal, Move, SeatMove


def apply(state: State, move: Move) -> State:
    if state.phase == "over":
        raise IllegalMove(Reason.GAME_OVER)
    if isinstance(move, SeatMove):
        _require_turn(state, move.seat)
    match move:
        case Play():
            return _play(state, move)
        case Shift():
            return _shift(state, move)
        case End():
            return _end(state, move)
        case Deal():
            return _deal(state, move)
    raise TypeError(f"{move.name} is not a move of the medal game")


def begin_turn(state: State, seat: int) -> State:
    return state._replace(phase="play", turn=seat, free_plays=state.options.free_plays(seat))


def _require_turn(state: State, seat: int) -> None:
    if state.phase == "deal":
        raise IllegalMove(Reason.NOT_DEALT)
    if not 0 <= seat < len(state.hands):
        raise IllegalMove(Reason.NO_SUCH_SEAT)
    if seat != state.turn:
        raise IllegalMove(Reason.NOT_YOUR_TURN)


def _pile(state: State, index: int) -> Cards:
    if not 0 <= index < PILES:
        raise IllegalMove(Reason.NO_SUCH_PILE)
    return state.piles[index]


def _deal(state: State, move: Deal) -> State:
    if state.phase != "deal":
        raise IllegalMove(Reason.ALREADY_DEALT)
    hands, rest = deal_hands(shuffled(DECK, move.shuffle), len(state.hands), HAND)
    piles = tuple((card,) for card in rest[:PILES])
    return begin_turn(state._replace(hands=hands, piles=piles, stock=rest[PILES:]), 0)


def _play(state: State, move: Play) -> State:
    pile = _pile(state, move.pile)
    hand = without(state.hands[move.seat], move.card)
    free_plays = state.free_plays - is_free(move.card, pile)
    if free_plays < 0:
        raise IllegalMove(Reason.DOES_NOT_FIT)
    return state._replace(
        hands=replaced(state.hands, move.seat, hand),
        piles=replaced(state.piles, move.pile, (*pile, move.card)),
        free_plays=free_plays,
    )


def _shift(state: State, move: Shift) -> State:
    source, target = _pile(state, move.source), _pile(state, move.target)
    if not source:
        raise IllegalMove(Reason.SHIFT_FROM_HOLE)
    if move.source == move.target:
        raise IllegalMove(Reason.SAME_PILE)
    if not target:
        raise IllegalMove(Reason.SHIFT_INTO_HOLE)
    if not fits(source[-1], target[-1]):
        raise IllegalMove(Reason.DOES_NOT_FIT)
    piles = replaced(state.piles, move.source, source[:-1])
    return state._replace(piles=replaced(piles, move.target, (*target, source[-1])))


def _end(state: State, move: End) -> State:
    hand = state.hands[move.seat]
    if state.options.must_play and any_fits(hand, state.piles):
        raise IllegalMove(Reason.MUST_PLAY)
    if not hand:
        state = _award_medal(state, move.seat)
        if state.winners:
            return state._replace(phase="over")
    holes = [index for index, pile in enumerate(state.piles) if not pile]
    state, drawn = _draw(state, len(holes) + (TOP_UP if hand else HAND), move.shuffle)
    piles = state.piles
    for hole, card in zip(holes, drawn, strict=False):
        piles = replaced(piles, hole, (card,))
    state = state._replace(hands=replaced(state.hands, move.seat, hand + drawn[len(holes) :]), piles=piles)
    return begin_turn(state, (move.seat + 1) % len(state.hands))


def _award_medal(state: State, winner: int) -> State:
    scores = tuple(int(seat == winner) for seat in range(len(state.hands)))
    medals = replaced(state.medals, winner, state.medals[winner] + 1)
    return state._replace(medals=medals, scores=(*state.scores, scores))


def _draw(state: State, count: int, order: Cards | None) -> tuple[State, Cards]:
    """Up to `count` cards from the stock, which is rebuilt from under the top cards if it runs out."""
    stock, piles = state.stock, state.piles
    if len(stock) < count and (buried := tuple(card for pile in piles for card in pile[:-1])):
        stock += shuffled(buried, order)
        piles = tuple(pile[-1:] for pile in piles)
    return state._replace(stock=stock[count:], piles=piles), stock[:count]
