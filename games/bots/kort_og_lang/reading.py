"""What a seat can work out from the cards that it has seen."""

from collections import Counter
from itertools import chain

from games.bots.kort_og_lang.twos import as_jokers
from games.rules.cards import Card, Cards
from games.rules.kort_og_lang.cards import JOKER, RANK, SUIT, card_of, deck
from games.rules.kort_og_lang.contracts import MIN_RUN
from games.rules.kort_og_lang.state import View


def live_cards(view: View) -> Counter[Card]:
    """The copies of each card that may yet turn up: not in hand, discarded, melded or seen to be picked up."""
    picked_up = (cards for seat, cards in enumerate(view.known) if seat != view.seat)
    seen = chain(view.hand, view.discards, *picked_up, *(meld.cards for _, meld in view.melds))
    cards = deck(view.options.decks, view.options.jokers)
    return Counter(as_jokers(cards, view.options) if view.options.wild_twos else cards) - Counter(seen)


def set_mates(card: Card, others: Cards) -> int:
    """How many of the others could share a set with the card."""
    return 0 if card == JOKER else sum(RANK.get(other) == RANK[card] for other in others)


def run_mates(card: Card, others: Cards) -> float:
    """How many of the others could share a run with the card, each counting less the further off it is."""
    if card == JOKER:
        return 0
    steps = range(1 - MIN_RUN, MIN_RUN)
    return (
        sum(MIN_RUN - abs(step) for step in steps if step and card_of(RANK[card] + step, SUIT[card]) in others)
        / MIN_RUN
    )
