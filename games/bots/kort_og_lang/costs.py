"""What the cards cost under a game's rules, in tables that are quick to look in."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from games.rules.cards import Card
from games.rules.kort_og_lang.cards import JOKER, PACK
from games.rules.kort_og_lang.options import Options

ONE_EACH = dict.fromkeys(PACK, 1)  # for when only the number of cards matters


class Costs(NamedTuple):
    points: Mapping[Card, int]
    dearest_first: Mapping[Card, int]  # each real card's place


def costs_under(options: Options) -> Costs:
    return _costs(options.points, options.joker_points)


@lru_cache(maxsize=32)
def _costs(points: tuple[tuple[str, int], ...], joker_points: int) -> Costs:
    cost = Options(points=points, joker_points=joker_points).cost
    order = sorted(PACK, key=lambda card: -cost(card))
    return Costs({card: cost(card) for card in (*PACK, JOKER)}, {card: place for place, card in enumerate(order)})
