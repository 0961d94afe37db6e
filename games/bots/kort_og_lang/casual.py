"""Someone who knows the game, and is also following the talk round the table."""

from games.bots.kort_og_lang.normal import Normal
from games.bots.kort_og_lang.reading import run_mates, set_mates
from games.rules.cards import Card, without
from games.rules.kort_og_lang.cards import JOKER

NOTICES_THE_DISCARD = 0.55
MINDS_THE_POINTS = 0.5


class Casual(Normal):
    """Never throws away a card that it needs, and never misses the one that it is waiting for.

    But it overlooks some discards that would only have been a step on the way, keeps cards for looking as if they
    belong together, and often forgets what they cost.
    """

    def takes(self, card: Card) -> bool:
        return self._notices(card) and super().takes(card)

    def discard_before_laying_down(self) -> Card:
        spare, random = list(self.spare_cards()), self.random()
        if random.random() >= MINDS_THE_POINTS:
            random.shuffle(spare)
        return min(spare, key=self._looks_useful)

    def _notices(self, card: Card) -> bool:
        awaited = card == JOKER or self.down or self.lacks(self.view.hand) <= 1
        return awaited or self.random().random() < NOTICES_THE_DISCARD

    def _looks_useful(self, card: Card) -> bool:
        rest = without(self.view.hand, card)
        return bool(
            (self.contract.sets and set_mates(card, rest)) or (self.contract.runs and run_mates(card, rest) >= 1)
        )
