"""The level that counts cards, knocks, and watches the others. All its weights are in points."""

from functools import cached_property

from games.bots.kort_og_lang.normal import Normal
from games.bots.kort_og_lang.race import Race
from games.bots.kort_og_lang.reading import run_mates, set_mates
from games.bots.kort_og_lang.turn import Turn
from games.rules.cards import Card, Cards, without
from games.rules.kort_og_lang.cards import JOKER
from games.rules.kort_og_lang.state import is_down

# The gain that a knock must show. The race undervalues a card in hand, and overvalues one that only adds outs.
KNOCK_FOR_NEEDED_CARD = -27
KNOCK_FOR_MORE_OUTS = 9

# What speaks against a discard, besides what it does to the race.
BREAKS_UP_THE_CONTRACT = 5
RUN_MATE_IN_HAND = 0.8
MATE_FOR_EACH_EXTRA_CARD = 0.15  # the more there is to lay off, the better that it goes with the melds
MATE_PICKED_UP_BY_NEXT = 1.6
NEXT_CAN_LAY_IT_OFF = 5
SET_MATE_DISCARDED = -0.35  # nobody wanted those
POINT = -0.4
ONE_CARD_FROM_A_RUN = 2.5
TUNED_JOKER, EARLY_LAPS = 20, 4

CHEAP, WORTH_EXCHANGING = 4, 5  # once down, a cheap discard is taken to be rid of a card this much dearer
OUT_OF_THE_RUNNING = 150  # this far behind, a player's knocks are no threat


class Strong(Normal):
    @cached_property
    def race(self) -> Race:
        return Race(self.view)

    def takes(self, card: Card) -> bool:
        if super().takes(card):
            return True
        if not self.down or self.points(card) > CHEAP:
            return False
        turn = self.start_turn(self.view.hand)
        self.shed(turn)
        return max(map(self.points, turn.hand), default=0) >= self.points(card) + WORTH_EXCHANGING

    def knocks_for(self, card: Card) -> bool:
        hand = self.view.hand
        if super().knocks_for(card):
            return True
        # All at once, the extra cards would have to be melded too, which is as slow as waiting for the card.
        if self.down or self.contract.all_at_once or not self.lacks(hand):
            return False
        if self.comes_nearer_with(card):
            return self.race.gain_from_knock(card) > KNOCK_FOR_NEEDED_CARD
        return self._mates(card, hand) >= 1 and self.race.gain_from_knock(card) > KNOCK_FOR_MORE_OUTS

    def allowed_knocker(self) -> int | None:
        """A rival is refused, unless more cards will only be a burden to them, or they cannot play without."""
        view = self.view
        harmless = (
            seat
            for seat in view.knocks
            if is_down(view, seat)
            or self.contract.all_at_once
            or self.is_short(seat)
            or view.totals[seat] >= view.totals[self.seat] + OUT_OF_THE_RUNNING
        )
        return max(harmless, key=lambda seat: view.totals[seat], default=None)

    def discard_before_laying_down(self) -> Card:
        """Any card may go: when the race is as good as lost, its points count for more than its use."""
        hand, race = self.view.hand, self.race
        spare, outs = set(self.spare_cards()), race.outs(hand)
        extra = max(0, len(hand) - 1 - self.contract.cards)

        def harm(card: Card) -> float:
            rest = without(hand, card)
            return (
                race.cost(race.prospect(rest, outs if card in spare else (*outs, card)))
                + BREAKS_UP_THE_CONTRACT * (card not in spare)
                + POINT * self.points(card)
                + RUN_MATE_IN_HAND * run_mates(card, rest) * bool(self.contract.runs)
                + MATE_FOR_EACH_EXTRA_CARD * extra * self._mates(card, rest)
                + self._help_to_next(card)
            )

        kept = {JOKER} - spare if self._too_soon_to_dump_a_joker() else set()
        return min(sorted(set(hand) - kept), key=harm)

    def discard_after_laying_down(self, turn: Turn) -> Card:
        def harm(card: Card) -> float:
            bridged = Turn(self.seat, (card, JOKER), turn.melds, self.wrap)
            bridged.bridge_gaps()
            return ONE_CARD_FROM_A_RUN * (card not in bridged.hand) - self.points(card)

        return min(turn.hand, key=harm)

    def _too_soon_to_dump_a_joker(self) -> bool:
        """One that is dearer than the weights were tuned for would go at the first sight of a poor hand."""
        return self.points(JOKER) > TUNED_JOKER and not self.view.melds and self.race.laps < EARLY_LAPS

    def _help_to_next(self, card: Card) -> float:
        view = self.view
        following = (self.seat + 1) % len(view.hand_sizes)
        if is_down(view, following):
            return NEXT_CAN_LAY_IT_OFF * any(self.start_turn(()).places_for(card))
        if card == JOKER:
            return NEXT_CAN_LAY_IT_OFF
        unwanted = set_mates(card, view.discards) * bool(self.contract.sets)
        return MATE_PICKED_UP_BY_NEXT * self._mates(card, view.known[following]) + SET_MATE_DISCARDED * unwanted

    def _mates(self, card: Card, others: Cards) -> float:
        return set_mates(card, others) * bool(self.contract.sets) + run_mates(card, others) * bool(self.contract.runs)
