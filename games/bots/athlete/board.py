"""The hand and the piles as integers, which a search can copy and compare quickly.

A card is a number from 1 to 60, and a set of cards has a bit for each. A pile has six bits for each card, the top
card lowest, so a hole is 0.
"""

from collections.abc import Iterable, Iterator

from games.rules.athlete.cards import DECK, NEIGHBOURS
from games.rules.cards import Card, Cards

CARD_BITS = 6
TOP = (1 << CARD_BITS) - 1
HOLE = 0

NUMBER = {card: number for number, card in enumerate(DECK, start=1)}
CARD = {number: card for card, number in NUMBER.items()}


def card_set(cards: Iterable[Card]) -> int:
    return sum(1 << NUMBER[card] for card in cards)


# The cards that fit on each card. A hole has rules of its own, so nothing is said to fit there.
FITTING = (0, *(card_set(NEIGHBOURS[card]) for card in DECK))


def members(cards: int) -> Iterator[int]:
    while cards:
        card = cards.bit_length() - 1
        yield card
        cards ^= 1 << card


def pile_of(cards: Cards) -> int:
    pile = HOLE
    for card in cards:
        pile = pile << CARD_BITS | NUMBER[card]
    return pile
