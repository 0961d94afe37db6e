"""The yardstick: careful, but short-sighted. The other levels differ from it in some of its decisions."""

from collections.abc import Iterator

from games.bots.kort_og_lang.bags import FACE, bag_of, minus, plus
from games.bots.kort_og_lang.distance import cover, covers, holds_contract, lacking
from games.bots.kort_og_lang.going_out import way_out
from games.bots.kort_og_lang.laying_down import best_lay_down
from games.bots.kort_og_lang.turn import Turn
from games.rules.cards import Card, Cards, without
from games.rules.kort_og_lang.cards import JOKER, POINTS
from games.rules.kort_og_lang.contracts import ALL_AT_ONCE_ROUND, CONTRACTS
from games.rules.kort_og_lang.drawing import knock_fault
from games.rules.kort_og_lang.moves import Allow, Discard, Draw, Knock, Refuse, Take
from games.rules.kort_og_lang.state import View, is_down
from games.rules.moves import Move


class Normal:
    """One decision of one seat."""

    def __init__(self, view: View, seed: int) -> None:
        assert view.seat is not None
        self.view, self.seed, self.seat = view, seed, view.seat
        self.contract, self.wrap = CONTRACTS[view.round], view.options.wrap
        self.down = is_down(view, self.seat)

    @classmethod
    def choose(cls, view: View, seed: int) -> list[Move]:
        player = cls(view, seed)
        if view.seat != view.turn:
            knocks = knock_fault(view, player.seat) is None and player.knocks_for(view.discards[-1])
            return [Knock(player.seat)] if knocks else []
        return player._draw() if view.phase == "draw" else player._act()

    def takes(self, card: Card) -> bool:
        return self.can_lay_off(card) if self.down else self.comes_nearer_with(card)

    def knocks_for(self, card: Card) -> bool:
        return False

    def allowed_knocker(self) -> int | None:
        return self.view.knocks[0]

    def discard_before_laying_down(self) -> Card:
        """The dearest card that the nearest contract does not need."""
        return next(self.spare_cards())

    def discard_after_laying_down(self, turn: Turn) -> Card:
        return self.dearest(tuple(turn.hand))

    def spare_cards(self) -> Iterator[Card]:
        """The cards that can go without putting the contract further off, dearest first. There is always one."""
        hand, contract, wrap = self.view.hand, self.contract, self.wrap
        real = sorted(set(hand) - {JOKER}, key=DEAREST_FIRST.__getitem__)
        found = False
        if not self.short_of_real_cards():
            bag = bag_of(hand)
            places = min(cover(bag, contract, wrap), contract.cards - hand.count(JOKER))
            for card in real:
                if covers(minus(bag, FACE[card]), contract, wrap, places):
                    found = True
                    yield card
        if not found:
            yield min(
                [*real, JOKER] if JOKER in hand else real, key=lambda card: lacking(without(hand, card), contract, wrap)
            )

    def comes_nearer_with(self, card: Card) -> bool:
        hand = self.view.hand
        if self.short_of_real_cards():
            return lacking((*hand, card), self.contract, self.wrap) < lacking(hand, self.contract, self.wrap)
        bag = bag_of(hand)
        places = cover(bag, self.contract, self.wrap)
        if places + hand.count(JOKER) >= self.contract.cards:
            return way_out(after_taking(self.view)) is not None
        return card == JOKER or covers(plus(bag, FACE[card]), self.contract, self.wrap, places + 1)

    def short_of_real_cards(self) -> bool:
        """Whether the hand is so full of jokers that it has no real card to spare for any meld."""
        return len(self.view.hand) - self.view.hand.count(JOKER) <= self.contract.sets + self.contract.runs

    def can_lay_off(self, card: Card) -> bool:
        with_card, as_it_is = self.start_turn((*self.view.hand, card)), self.start_turn(self.view.hand)
        with_card.shed()
        as_it_is.shed()
        return len(with_card.hand) <= len(as_it_is.hand)

    def start_turn(self, hand: Cards) -> Turn:
        return Turn(self.seat, hand, (meld for _, meld in self.view.melds), self.wrap)

    def dearest(self, cards: Cards) -> Card:
        return max(cards, key=lambda card: (self.points(card), card))

    def points(self, card: Card) -> int:
        return POINTS.get(card, self.view.options.joker_points)

    def _draw(self) -> list[Move]:
        view, seat = self.view, self.seat
        if view.discards and view.knocking != "allowed" and self.takes(view.discards[-1]):
            rest = self.choose(after_taking(view), self.seed)
            if not isinstance(rest[0], Discard) or self._gains_by(view.discards[-1], rest[0].card):
                return [Take(seat), *rest]
        if not view.knocks:
            return [Draw(seat)]
        knocker = self.allowed_knocker()
        return [Refuse(seat), Draw(seat)] if knocker is None else [Allow(seat, knocker)]

    def _gains_by(self, taken: Card, discarded: Card) -> bool:
        """Only draws wear the stock down. If an exchange could gain nothing, a round might go on for ever."""
        hand = self.view.hand
        exchanged = without((*hand, taken), discarded)
        nearer = (
            0 if self.down else lacking(hand, self.contract, self.wrap) - lacking(exchanged, self.contract, self.wrap)
        )
        return nearer > 0 or (nearer == 0 and self.points(taken) < self.points(discarded))

    def _act(self) -> list[Move]:
        view = self.view
        if not self.down and not holds_contract(view.hand, self.contract, self.wrap):
            return [Discard(self.seat, self.discard_before_laying_down())]
        if moves := way_out(view):
            return moves
        turn = self.start_turn(view.hand)
        if not self.down and (melds := best_lay_down(view.hand, self.contract, self.wrap)):
            turn.lay_down(melds)
            if view.round == ALL_AT_ONCE_ROUND and len(turn.hand) > 1:
                return [Discard(self.seat, self.dearest(tuple(turn.hand)))]
        turn.shed()
        return [*turn.moves, Discard(self.seat, self.discard_after_laying_down(turn))] if turn.hand else turn.moves


DEAREST_FIRST = {card: place for place, card in enumerate(sorted(POINTS, key=lambda card: -POINTS[card]))}


def after_taking(view: View) -> View:
    """What the seat would see on its turn with the top discard in its hand."""
    assert view.seat is not None
    hand = (*view.hand, view.discards[-1])
    return view._replace(phase="act", turn=view.seat, hand=hand, discards=view.discards[:-1], knocks=())
