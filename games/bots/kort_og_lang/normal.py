"""The yardstick: careful, but short-sighted. The other levels differ from it in some of its decisions."""

from collections.abc import Iterator
from random import Random

from games.bots.kort_og_lang.bags import FACE, bag_of, minus, plus
from games.bots.kort_og_lang.costs import ONE_EACH, Costs, costs_under
from games.bots.kort_og_lang.distance import cover, covers, lacking, limit_may_bite
from games.bots.kort_og_lang.going_out import way_out
from games.bots.kort_og_lang.laying_down import best_extra_meld, best_lay_down
from games.bots.kort_og_lang.turn import Turn
from games.bots.kort_og_lang.twos import with_twos, without_twos
from games.rules.cards import Card, Cards, without
from games.rules.kort_og_lang.cards import JOKER
from games.rules.kort_og_lang.drawing import allowable, knock_fault
from games.rules.kort_og_lang.melds import Meld
from games.rules.kort_og_lang.moves import Allow, Discard, Draw, Knock, Refuse, Take
from games.rules.kort_og_lang.state import View, is_down
from games.rules.moves import Move

LAPS_OF_PATIENCE = 4  # a hand that must grow waits so long for a knock that is of use


class Normal:
    """One decision of one seat, in whose view wild twos are jokers."""

    def __init__(self, view: View, seed: int) -> None:
        assert view.seat is not None
        self.view, self.seed, self.seat = view, seed, view.seat
        self.contract, self.wrap = view.contract, view.options.wrap
        self.joker_limit = view.options.joker_limit
        self.down = is_down(view, self.seat)

    @property
    def costs(self) -> Costs:
        return costs_under(self.view.options)

    @classmethod
    def choose(cls, view: View, seed: int) -> list[Move]:
        if view.seat is None or (view.seat != view.turn and knock_fault(view, view.seat)):
            return []
        player = cls(without_twos(view), seed)
        if view.seat != view.turn:
            return [Knock(player.seat)] if player.knocks_for(player.view.discards[-1]) else []
        return with_twos(view, player._draw() if view.phase == "draw" else player._act())

    def takes(self, card: Card) -> bool:
        return self.can_lay_off(card) if self.down else self.comes_nearer_with(card)

    def knocks_for(self, card: Card) -> bool:
        """Only to make up for a short deal: for a card that it can use, or for any when nothing else will do."""
        if not self.is_short(self.seat):
            return False
        hand = self.view.hand
        missing = self.contract.cards - len(hand)
        waited = self.view.turns >= LAPS_OF_PATIENCE * len(self.view.hand_sizes)
        return self.takes(card) or (missing > 1 and (waited or self.lacks(hand) <= missing))

    def is_short(self, seat: int) -> bool:
        """Whether the deal was smaller than the contract, and the seat's hand still is."""
        return max(self.contract.deal, self.view.hand_sizes[seat]) < self.contract.cards and not is_down(
            self.view, seat
        )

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
        real = sorted(set(hand) - {JOKER}, key=self.costs.dearest_first.__getitem__)
        found = False
        if self.joker_limit and limit_may_bite(hand):
            lacks = self.lacks(hand)
            for card in real:
                if self.lacks(without(hand, card)) == lacks:
                    found = True
                    yield card
        elif not self.short_of_real_cards():
            bag = bag_of(hand)
            places = min(cover(bag, contract, wrap), contract.cards - hand.count(JOKER))
            for card in real:
                if covers(minus(bag, FACE[card]), contract, wrap, places):
                    found = True
                    yield card
        if not found:
            yield min([*real, JOKER] if JOKER in hand else real, key=lambda card: self.lacks(without(hand, card)))

    def lacks(self, hand: Cards) -> int:
        return lacking(hand, self.contract, self.wrap, self.joker_limit)

    def comes_nearer_with(self, card: Card) -> bool:
        hand = self.view.hand
        if self.short_of_real_cards():
            return self.lacks((*hand, card)) < self.lacks(hand)
        if self.joker_limit and limit_may_bite((*hand, card)) and (lacks := self.lacks(hand)):
            return self.lacks((*hand, card)) < lacks
        bag = bag_of(hand)
        places = cover(bag, self.contract, self.wrap)
        if places + hand.count(JOKER) >= self.contract.cards:
            if self.contract.all_at_once and len(self._left_over((*hand, card))) <= len(self._left_over(hand)):
                return True
            return way_out(after_taking(self.view)) is not None
        return card == JOKER or covers(plus(bag, FACE[card]), self.contract, self.wrap, places + 1)

    def short_of_real_cards(self) -> bool:
        """Whether the hand is so full of jokers that it has no real card to spare for any meld."""
        return len(self.view.hand) - self.view.hand.count(JOKER) <= len(
            self.contract.set_sizes + self.contract.run_sizes
        )

    def can_lay_off(self, card: Card) -> bool:
        with_card, as_it_is = self.start_turn((*self.view.hand, card)), self.start_turn(self.view.hand)
        self.shed(with_card)
        self.shed(as_it_is)
        return len(with_card.hand) <= len(as_it_is.hand)

    def start_turn(self, hand: Cards) -> Turn:
        return Turn(
            self.seat, hand, (meld for _, meld in self.view.melds), self.wrap, self.view.options.swap, self.costs.points
        )

    def shed(self, turn: Turn) -> None:
        """Further melds come before laying off, which might break them up."""
        if self.view.options.extra_melds:
            turn.swap_jokers()
            while melds := best_extra_meld(tuple(turn.hand), self.view.options):
                turn.lay_down(melds)
        turn.shed()

    def random(self) -> Random:
        """For the levels that have lapses: the same for the same sight."""
        return Random(f"{self.seed} {self.view.round} {self.view.turns} {sorted(self.view.hand)}")

    def dearest(self, cards: Cards) -> Card:
        return max(cards, key=lambda card: (self.points(card), card))

    def points(self, card: Card) -> int:
        return self.costs.points[card]

    def _best_lay_down(self, hand: Cards) -> tuple[Meld, ...] | None:
        costs = ONE_EACH if self.contract.all_at_once else self.costs.points
        return best_lay_down(hand, self.contract, self.wrap, self.joker_limit, costs)

    def _left_over(self, hand: Cards) -> Cards:
        """What the contract's melds would leave in the hand."""
        for meld in self._best_lay_down(hand) or ():
            for card in meld.cards:
                hand = without(hand, card)
        return hand

    def _draw(self) -> list[Move]:
        view, seat = self.view, self.seat
        if view.discards and view.knocking != "allowed" and self.takes(view.discards[-1]):
            rest = self.choose(after_taking(view), self.seed)
            if not isinstance(rest[0], Discard) or self._gains_by(view.discards[-1], rest[0].card):
                return [Take(seat), *rest]
        if not view.knocks:
            return [Draw(seat)]
        knocker = self.allowed_knocker() if view.options.knocking == "ask" else allowable(view)[0]
        return [Refuse(seat), Draw(seat)] if knocker is None else [Allow(seat, knocker)]

    def _gains_by(self, taken: Card, discarded: Card) -> bool:
        """Only draws wear the stock down. If an exchange could gain nothing, a round might go on for ever."""
        hand = self.view.hand
        exchanged = without((*hand, taken), discarded)
        nearer = 0 if self.down else self.lacks(hand) - self.lacks(exchanged)
        if not nearer and not self.down and self.contract.all_at_once and not self.lacks(hand):
            nearer = len(self._left_over(hand)) - len(self._left_over(exchanged))
        return nearer > 0 or (nearer == 0 and self.points(taken) < self.points(discarded))

    def _act(self) -> list[Move]:
        view = self.view
        if not self.down and self.lacks(view.hand):
            return [Discard(self.seat, self.discard_before_laying_down())]
        if moves := way_out(view):
            return moves
        turn = self.start_turn(view.hand)
        if not self.down and (melds := self._best_lay_down(view.hand)):
            turn.lay_down(melds)
            if self.contract.all_at_once and len(turn.hand) > 1:
                return [Discard(self.seat, self.dearest(tuple(turn.hand)))]
        self.shed(turn)
        return [*turn.moves, Discard(self.seat, self.discard_after_laying_down(turn))] if turn.hand else turn.moves


def after_taking(view: View) -> View:
    """What the seat would see on its turn with the top discard in its hand."""
    assert view.seat is not None
    hand = (*view.hand, view.discards[-1])
    return view._replace(phase="act", turn=view.seat, hand=hand, discards=view.discards[:-1], knocks=())
