"""Dealing a round, keeping up its stock, and scoring it."""

from games.rules.cards import Card, Cards, deal_hands, replaced, shuffled, without
from games.rules.errors import IllegalMove, Reason
from games.rules.kort_og_lang.cards import deck
from games.rules.kort_og_lang.options import Options, after_fifths
from games.rules.kort_og_lang.state import MAX_REBUILDS, State
from games.rules.moves import Deal


def dealer(options: Options, round_number: int, players: int) -> int:
    return options.rounds.index(round_number) % players


def before_deal(options: Options, round_number: int, players: int) -> State:
    nothing = ((),) * players
    first = (dealer(options, round_number, players) + 1) % players
    return State(options, "deal", round_number, first, hands=nothing, known=nothing, granted=(0,) * players)


def deal(state: State, move: Deal) -> State:
    if state.phase != "deal":
        raise IllegalMove(Reason.ALREADY_DEALT)
    options, players = state.options, len(state.hands)
    number = options.rounds[options.rounds.index(state.round) + 1] if state.scores else state.round
    cards = shuffled(deck(options.decks, options.jokers), move.shuffle)
    hands, rest = deal_hands(cards, players, options.contract(number).deal)
    return before_deal(options, number, players)._replace(
        phase="draw", hands=hands, discards=rest[:1], stock=rest[1:], scores=state.scores
    )


def draw_from_stock(state: State, seat: int, count: int, order: Cards | None) -> State:
    """Give the seat up to `count` cards, rebuilding the stock if it runs out and still may be."""
    if len(state.stock) < count and state.rebuilds < MAX_REBUILDS and len(state.discards) > 1:
        state = state._replace(
            stock=state.stock + shuffled(state.discards[:-1], order),
            discards=state.discards[-1:],
            rebuilds=state.rebuilds + 1,
        )
    hands = replaced(state.hands, seat, state.hands[seat] + state.stock[:count])
    return state._replace(hands=hands, stock=state.stock[count:])


def pick_up(state: State, seat: int, card: Card) -> State:
    """Put a card in the seat's hand in sight of everyone."""
    return state._replace(
        hands=replaced(state.hands, seat, (*state.hands[seat], card)),
        known=replaced(state.known, seat, (*state.known[seat], card)),
    )


def give_up(state: State, seat: int, cards: Cards) -> State:
    """Take cards out of the seat's hand."""
    hand, known = state.hands[seat], state.known[seat]
    for card in cards:
        hand = without(hand, card)
        # Onlookers cannot tell twins apart, so the copy that they knew of is the one that goes.
        known = without(known, card) if card in known else known
    return state._replace(hands=replaced(state.hands, seat, hand), known=replaced(state.known, seat, known))


def end_round(state: State) -> State:
    options = state.options
    scores = tuple(
        after_fifths(options.hand_points(hand), options.fifths(seat)) for seat, hand in enumerate(state.hands)
    )
    last = state.round == options.rounds[-1]
    return state._replace(phase="over" if last else "deal", scores=(*state.scores, scores), known=state.hands)


def end_round_if_out(state: State) -> State:
    return state if state.hands[state.turn] else end_round(state)
