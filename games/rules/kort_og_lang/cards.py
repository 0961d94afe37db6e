"""Playing cards and what they cost in hand."""

from collections.abc import Iterable

from games.rules.cards import Card, Cards

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = "SHDC"
JOKER = "JK"
ACE = 0

PACK: Cards = tuple(rank + suit for suit in SUITS for rank in RANKS)
FACES = frozenset((*PACK, JOKER))
JOKERS = frozenset((JOKER,))
JOKERS_AND_TWOS = JOKERS | {"2" + suit for suit in SUITS}
RANK: dict[Card, int] = {card: RANKS.index(card[:-1]) for card in PACK}  # from 0 for the ace to 12 for the king
SUIT: dict[Card, str] = {card: card[-1] for card in PACK}
POINTS: dict[Card, int] = {card: 15 if rank == ACE else min(rank + 1, 10) for card, rank in RANK.items()}


def card_of(rank: int, suit: str) -> Card:
    """Ranks count on round the corner: 13 is an ace again, and -1 a king."""
    return RANKS[rank % len(RANKS)] + suit


def deck(decks: int, jokers: int) -> Cards:
    return (PACK + (JOKER,) * jokers) * decks


def points(cards: Iterable[Card], joker_points: int) -> int:
    """At the standard values of the ranks."""
    return sum(POINTS.get(card, joker_points) for card in cards)
