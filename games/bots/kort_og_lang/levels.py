"""The three levels of kort og lang."""

from random import Random

from games.bots.kort_og_lang.normal import Normal
from games.rules.cards import Card
from games.rules.kort_og_lang.contracts import ALL_AT_ONCE_ROUND


class Easy(Normal):
    def takes(self, card: Card) -> bool:
        return Random(f"{self.seed} {self.view.turns} {card}").random() < 0.5 and super().takes(card)


class Strong(Normal):
    def knocks_for(self, card: Card) -> bool:
        return not self.down and self.view.round != ALL_AT_ONCE_ROUND and self.comes_nearer_with(card)


PLAYERS = {"easy": Easy.choose, "normal": Normal.choose, "strong": Strong.choose}
