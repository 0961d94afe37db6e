"""Sets and runs."""

from typing import Literal, NamedTuple

from games.rules.cards import Card, Cards
from games.rules.errors import Reason
from games.rules.kort_og_lang.cards import ACE, FACES, JOKERS, RANK, SUIT, card_of
from games.rules.kort_og_lang.contracts import MAX_RUN, MIN_RUN, MIN_SET
from games.rules.reading import Json, Node

Kind = Literal["set", "run"]
RunEnd = Literal["low", "high"]


class Meld(NamedTuple):
    kind: Kind
    cards: Cards  # a run goes from its low end to its high end

    def fault(self, wrap: bool, wilds: frozenset[Card] = JOKERS, shortest: int | None = None) -> Reason | None:
        """Why these cards are no meld, if they are not. `shortest` is by default as in the standard game."""
        usual, too_short = (MIN_SET, Reason.SET_TOO_SHORT) if self.kind == "set" else (MIN_RUN, Reason.RUN_TOO_SHORT)
        if len(self.cards) < (shortest or usual):
            return too_short if shortest in (None, usual) else Reason.MELD_TOO_SHORT
        real = [card for card in self.cards if card not in wilds]
        if not real:
            return Reason.ONLY_JOKERS
        if self.kind == "set":
            return Reason.SET_MIXED if len({RANK[card] for card in real}) > 1 else None
        if len(self.cards) > MAX_RUN:
            return Reason.RUN_TOO_LONG
        if len({SUIT[card] for card in real}) > 1:
            return Reason.RUN_MIXED
        meant = self.stands_for(wilds)
        if any(card != face and card not in wilds for card, face in zip(self.cards, meant, strict=True)):
            return Reason.RUN_BROKEN
        if not wrap and any(RANK[face] == ACE for face in meant[1:-1]):
            return Reason.RUN_WRAPS
        return None

    def is_mostly_real(self, wilds: frozenset[Card] = JOKERS) -> bool:
        return 2 * sum(card in wilds for card in self.cards) < len(self.cards)

    def stands_for(self, wilds: frozenset[Card] = JOKERS) -> Cards:
        """The card that each place of a run means, counted from its first real card."""
        index, anchor = next((index, card) for index, card in enumerate(self.cards) if card not in wilds)
        low = RANK[anchor] - index
        return tuple(card_of(low + place, SUIT[anchor]) for place in range(len(self.cards)))

    def extended(self, card: Card, end: RunEnd | None) -> "Meld":
        low = self.kind == "run" and end == "low"
        return Meld(self.kind, (card, *self.cards) if low else (*self.cards, card))

    def joker_place(self, card: Card, wilds: frozenset[Card] = JOKERS) -> int | None:
        """Where in a run a joker stands for the card, which must be a real one."""
        if self.kind == "run" and card not in wilds and not wilds.isdisjoint(self.cards):
            for place, face in enumerate(self.stands_for(wilds)):
                if face == card and self.cards[place] in wilds:
                    return place
        return None

    def first_joker_for(self, card: Card, wilds: frozenset[Card] = JOKERS) -> int | None:
        """Where a set has its first joker, if the card is a real one of its rank."""
        if card in wilds or any(RANK[each] != RANK[card] for each in self.cards if each not in wilds):
            return None
        return next((place for place, each in enumerate(self.cards) if each in wilds), None)

    def to_json(self) -> Json:
        return {"kind": self.kind, "cards": list(self.cards)}


class TableMeld(NamedTuple):
    owner: int
    meld: Meld


def read_meld(node: Node) -> Meld:
    kind: Kind = "set" if node.get("kind").choice(("set", "run")) == "set" else "run"
    return Meld(kind, node.get("cards").cards(FACES))
