"""What a standing knock can be for: one card (`7H`), a rank in any suit (`Q*`), or any joker (`JK`)."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from config.ui import card_names
from games.rules.cards import Card
from games.rules.kort_og_lang.cards import JOKER, PACK, RANKS
from games.rules.kort_og_lang.options import Options

ANY_SUIT = "*"
WISHES = frozenset({*PACK, JOKER, *(rank + ANY_SUIT for rank in RANKS)})
SUIT_ICONS = {"S": "spade", "H": "heart", "D": "diamond", "C": "club"}


class WishName(NamedTuple):
    """It gets its language only when it is drawn."""

    wish: str

    def __str__(self) -> str:
        if self.wish in PACK:
            return card_names.card_name(self.wish)
        return _("any joker") if self.wish == JOKER else _("any %(rank)s") % {"rank": _rank_name(self.wish[:-1])}


class Choices(NamedTuple):
    ranks: list[tuple[str, object]]  # each with its name
    suits: list[tuple[str, object, str]]  # each with its name and icon
    has_jokers: bool


def fulfils(card: Card, wish: str, rules: Options) -> bool:
    if wish == JOKER:
        return card in rules.wilds
    return card != JOKER and wish in (card, card[:-1] + ANY_SUIT)


def wish_choices(rules: Options) -> Choices:
    return Choices(
        [(rank, _rank_name(rank)) for rank in RANKS],
        [(suit, card_names.SUITS[suit], icon) for suit, icon in SUIT_ICONS.items()],
        bool(rules.jokers or rules.wild_twos),
    )


def _rank_name(rank: str) -> object:
    return card_names.NAMED_RANKS.get(rank, rank)
