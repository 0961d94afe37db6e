"""Wild twos. The players and the solvers see them as jokers, and their moves are then put back into real cards."""

from collections.abc import Iterable
from dataclasses import replace

from games.rules.cards import Card, Cards, replaced
from games.rules.kort_og_lang.cards import JOKER
from games.rules.kort_og_lang.melds import Meld, TableMeld
from games.rules.kort_og_lang.moves import Discard, LayDown, LayOff, Swap, Take
from games.rules.kort_og_lang.options import Options
from games.rules.kort_og_lang.state import View
from games.rules.moves import Move


def as_jokers(cards: Iterable[Card], options: Options) -> Cards:
    wilds = options.wilds
    return tuple(JOKER if card in wilds else card for card in cards)


def without_twos(view: View) -> View:
    options = view.options
    if not options.wild_twos:
        return view
    return view._replace(
        hand=as_jokers(view.hand, options),
        known=tuple(as_jokers(cards, options) for cards in view.known),
        discards=as_jokers(view.discards, options),
        melds=tuple(TableMeld(owner, Meld(kind, as_jokers(cards, options))) for owner, (kind, cards) in view.melds),
    )


def with_twos(view: View, moves: list[Move]) -> list[Move]:
    """Moves that were planned `without_twos`. Wherever they play a joker, the dearest wild card goes."""
    return list(map(_Table(view).make, moves)) if view.options.wild_twos else moves


class _Table:
    def __init__(self, view: View) -> None:
        self.view, self.options = view, view.options
        self.hand, self.melds = list(view.hand), [meld for _, meld in view.melds]

    def make(self, move: Move) -> Move:
        match move:
            case Take():
                self.hand.append(self.view.discards[-1])
            case LayDown():
                move = replace(
                    move, melds=tuple(Meld(kind, tuple(map(self._give, cards))) for kind, cards in move.melds)
                )
                self.melds += move.melds
            case LayOff():
                move = replace(move, card=self._give(move.card))
                self.melds[move.meld] = self.melds[move.meld].extended(move.card, move.end)
            case Swap():
                meld = self.melds[move.meld]
                place = self.options.swap_place(meld, self._give(move.card))
                assert place is not None
                self.hand.append(meld.cards[place])
                self.melds[move.meld] = Meld(meld.kind, replaced(meld.cards, place, move.card))
            case Discard():
                move = replace(move, card=self._give(move.card))
        return move

    def _give(self, card: Card) -> Card:
        if card == JOKER:
            card = max(self.options.wilds.intersection(self.hand), key=lambda wild: (self.options.cost(wild), wild))
        self.hand.remove(card)
        return card
