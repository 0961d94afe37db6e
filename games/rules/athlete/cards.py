"""The sixty cards, and which fits on which."""

from games.rules.cards import Card, Cards

COLOURS = "ROYGBP"
NUMBERS = range(1, 11)
DECK: Cards = tuple(f"{colour}{number}" for colour in COLOURS for number in NUMBERS)


def colour(card: Card) -> str:
    return card[0]


def number(card: Card) -> int:
    return int(card[1:])


def _fit(card: Card, other: Card) -> bool:
    distance = abs(number(card) - number(other))
    return distance == (1 if colour(card) == colour(other) else 0)


NEIGHBOURS: dict[Card, frozenset[Card]] = {
    card: frozenset(other for other in DECK if _fit(card, other)) for card in DECK
}


def fits(card: Card, top: Card) -> bool:
    return top in NEIGHBOURS[card]


def is_free(card: Card, pile: Cards) -> bool:
    """Whether playing the card from the hand on the pile takes a free play."""
    return bool(pile) and not fits(card, pile[-1])


def any_fits(hand: Cards, piles: tuple[Cards, ...]) -> bool:
    """Whether a card can be played without a shift or a free play."""
    return not all(is_free(card, pile) for card in hand for pile in piles)
