"""The house rules of kort og lang."""

from typing import NamedTuple

from games.rules.kort_og_lang.contracts import CONTRACTS
from games.rules.reading import Json, Node


class Options(NamedTuple):
    decks: int = 3
    jokers: int = 3
    rounds: tuple[int, ...] = tuple(CONTRACTS)
    wrap: bool = True
    knock_limit: int | None = None
    knock_penalty: int = 1
    joker_points: int = 20


def read_options(players: int, options: Json) -> Options:
    node = Node(options, "options")
    node.only(Options._fields)
    default = Options(decks=4 if players >= 6 else 3)
    listed = node.get("rounds", default.rounds)
    rounds = tuple(number.integer(1, len(CONTRACTS)) for number in listed.items())
    if not rounds or list(rounds) != sorted(set(rounds)):
        raise listed.wrong("at least one round, in rising order")
    limit = node.optional("knock_limit")
    return Options(
        decks=node.get("decks", default.decks).integer(3, 4),
        jokers=node.get("jokers", default.jokers).integer(2, 4),
        rounds=rounds,
        wrap=node.get("wrap", default.wrap).boolean(),
        knock_limit=limit.integer(0) if limit else None,
        knock_penalty=node.get("knock_penalty", default.knock_penalty).integer(0, 2),
        joker_points=node.get("joker_points", default.joker_points).integer(0, 100),
    )
