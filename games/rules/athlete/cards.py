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
