"""What the games share about hands, stocks and shuffles. A card is its code, such as `Y4` or `10H`."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from games.rules.errors import IllegalMove, Malformed, Reason, ShuffleNeeded

Card = str
Cards = tuple[Card, ...]
T = TypeVar("T")


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def without(hand: Cards, card: Card) -> Cards:
    """The hand less one copy of the card."""
    if card not in hand:
        raise IllegalMove(Reason.NOT_IN_HAND)
    index = hand.index(card)
    return hand[:index] + hand[index + 1 :]


def shuffled(cards: Cards, order: Cards | None) -> Cards:
    """The order that a move brought for `cards`, once it is checked."""
    if order is None:
        raise ShuffleNeeded(cards)
    if sorted(order) != sorted(cards):
        raise IllegalMove(Reason.WRONG_SHUFFLE)
    return order


def deal_hands(deck: Cards, players: int, size: int) -> tuple[tuple[Cards, ...], Cards]:
    """A hand for each seat, and the rest of the deck."""
    hands = tuple(deck[seat * size : (seat + 1) * size] for seat in range(players))
    return hands, deck[players * size :]


def require_from_deck(groups: Iterable[Cards], deck: Cards) -> None:
    surplus = Counter(card for group in groups for card in group) - Counter(deck)
    if surplus:
        raise Malformed(f"start holds more copies of {min(surplus)} than the deck has")
