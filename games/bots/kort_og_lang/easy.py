"""A beginner."""

from games.bots.kort_og_lang.normal import Normal
from games.rules.cards import Card
from games.rules.kort_og_lang.cards import JOKER

NOTICES_THE_DISCARD = 0.5
SLIPS = 0.15


class Easy(Normal):
    """Often overlooks a useful discard, pays no heed to points, and sometimes throws away a card that it needs."""

    def takes(self, card: Card) -> bool:
        return (card == JOKER or self.random().random() < NOTICES_THE_DISCARD) and super().takes(card)

    def discard_before_laying_down(self) -> Card:
        random = self.random()
        real = sorted(card for card in self.view.hand if card != JOKER)
        return random.choice(real if real and random.random() < SLIPS else list(self.spare_cards()))
