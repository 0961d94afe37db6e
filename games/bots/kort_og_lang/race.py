"""What a hand is worth in the race to lay down before somebody goes out.

The weights began as a logistic regression on games against `normal`, and were then tuned for the score they gave.
"""

from math import exp, log
from typing import NamedTuple

from games.bots.kort_og_lang.bags import FACE, bag_of, plus
from games.bots.kort_og_lang.costs import costs_under
from games.bots.kort_og_lang.distance import cover, covers, lacking, limit_may_bite
from games.bots.kort_og_lang.reading import live_cards
from games.rules.cards import Card, Cards
from games.rules.kort_og_lang.cards import JOKER, PACK
from games.rules.kort_og_lang.state import View, is_down

# The log-odds of laying down in time.
BASE = 4.9
CARD_LACKING = -1.37
LOG_CARDS_LACKING = -1.56
CARD_LACKING_WITH_KNOCKS = 0.6  # knocking nearly halves the harm of each
LOG_OUTS = 1.33
LOG_LAPS = -1.2
RUN_IN_CONTRACT = 1.07  # runs are slow for the others too
CARD_PICKED_UP_BY_OTHERS = -0.13
OTHER_NEARLY_OUT = -1.5  # a guess, not tuned: `normal` goes out as it lays down

# What laying down in time gains, in points, over and above the points shed.
PRIZE_PER_CONTRACT_CARD = 5.6
PRIZE_PER_EXTRA_CARD = -3.0  # cards from knocks stand in the way of going out
PRIZE_PER_CARD_LACKING = -8.7  # and so will those from the knocks to come

JOKER_TURNS_UP = 0.3  # against other cards, as nobody discards one
DEARER_TURNS_UP = 0.17  # for each point, since people discard dear cards first
DEARER_HALVES_IN_LAPS = 4
ACE_TURNS_UP_AS = 12  # points
AVERAGE_POINTS = 7
NEARLY_OUT = 2  # cards in hand
CHANCE_WITH_THE_CONTRACT = 0.98
OUTS_LEFT_BY_AN_OUT = 0.75


class Prospect(NamedTuple):
    lacks: int
    outs: float  # the chance that the next card to turn up brings the contract nearer
    points: float
    size: int


class Race:
    def __init__(self, view: View) -> None:
        self.view, self.contract, self.wrap = view, view.contract, view.options.wrap
        self._costs, self._limit = costs_under(view.options).points, view.options.joker_limit
        self._counts_for = 1 - view.options.fifths(view.seat or 0) / 5  # a point in hand, after the handicap
        self._usual_hand = max(self.contract.cards, self.contract.deal)
        self.live = live_cards(view)
        self.laps = view.turns / len(view.hand_sizes)
        others = [seat for seat in range(len(view.hand_sizes)) if seat != view.seat]
        nearly_out = any(is_down(view, seat) and view.hand_sizes[seat] <= NEARLY_OUT for seat in others)
        self._odds = (
            BASE
            + LOG_LAPS * log(1 + self.laps)
            + RUN_IN_CONTRACT * self.contract.runs
            + CARD_PICKED_UP_BY_OTHERS * sum(len(view.known[seat]) for seat in others)
            + OTHER_NEARLY_OUT * nearly_out
        )
        limit = view.options.knock_limit
        knocks_left = limit is None or view.granted[view.seat or 0] < limit
        self._knocks = knocks_left and len(others) > 1 and not self.contract.all_at_once

    def outs(self, hand: Cards, among: Cards = PACK) -> Cards:
        """The live cards, jokers aside, that would bring the hand nearer to the contract."""
        live = (card for card in dict.fromkeys(among) if card != JOKER and self.live[card])
        if self._limit and limit_may_bite(hand):
            lacks = self._lacks(hand)
            return tuple(card for card in live if self._lacks((*hand, card)) < lacks)
        bag = bag_of(hand)
        more = cover(bag, self.contract, self.wrap) + 1
        return tuple(card for card in live if covers(plus(bag, FACE[card]), self.contract, self.wrap, more))

    def prospect(self, hand: Cards, among: Cards = PACK) -> Prospect:
        """`among` saves time where the hand's outs are known to be some of those cards."""
        real = sum(self.live[card] * self._turns_up(card) for card in self.outs(hand, among))
        outs = (1 + real + JOKER_TURNS_UP * self.live[JOKER]) / (1 + self.live.total())
        return Prospect(self._lacks(hand), outs, sum(map(self._costs.__getitem__, hand)), len(hand))

    def _lacks(self, hand: Cards) -> int:
        return lacking(hand, self.contract, self.wrap, self._limit)

    def _turns_up(self, card: Card) -> float:
        above_average = min(self._costs[card], ACE_TURNS_UP_AS) - AVERAGE_POINTS
        return 1 + above_average * DEARER_TURNS_UP / (1 + self.laps / DEARER_HALVES_IN_LAPS)

    def chance(self, prospect: Prospect) -> float:
        if prospect.lacks <= 0:
            return CHANCE_WITH_THE_CONTRACT
        odds = (
            self._odds
            + (CARD_LACKING + CARD_LACKING_WITH_KNOCKS * self._knocks) * prospect.lacks
            + LOG_CARDS_LACKING * log(prospect.lacks)
            + LOG_OUTS * log(prospect.outs)
        )
        return exp(odds) / (1 + exp(odds))

    def cost(self, prospect: Prospect) -> float:
        """The points that the round can be expected to cost, less the prize."""
        prize = PRIZE_PER_CONTRACT_CARD * self._usual_hand
        if not self.contract.all_at_once:
            prize += PRIZE_PER_EXTRA_CARD * (prospect.size - self._usual_hand)
            prize += PRIZE_PER_CARD_LACKING * max(prospect.lacks, 0)
        chance = self.chance(prospect)
        return (1 - chance) * prospect.points * self._counts_for - chance * max(prize, 0)

    def gain_from_knock(self, card: Card) -> float:
        """The penalty cards cost points, but one of them may be an out."""
        penalty = self.view.options.knock_penalty
        after = self.prospect((*self.view.hand, card))
        after = after._replace(points=after.points + AVERAGE_POINTS * penalty, size=after.size + penalty)
        lucky = after._replace(lacks=after.lacks - 1, outs=OUTS_LEFT_BY_AN_OUT * after.outs)
        luck = 1 - (1 - min(after.outs, 1)) ** penalty
        return self.cost(self.prospect(self.view.hand)) - luck * self.cost(lucky) - (1 - luck) * self.cost(after)
