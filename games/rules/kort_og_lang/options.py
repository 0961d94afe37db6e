"""The house rules of kort og lang."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from games.rules.cards import Card
from games.rules.errors import Malformed, Reason
from games.rules.handicaps import read_handicaps
from games.rules.kort_og_lang.cards import JOKER, JOKERS, JOKERS_AND_TWOS, PACK, POINTS, RANKS, SUITS
from games.rules.kort_og_lang.contracts import CONTRACTS, MIN_SET, RUN_SIZES, STANDARD, Terms, read_contracts
from games.rules.kort_og_lang.melds import Kind, Meld
from games.rules.reading import Json, Node

DECKS = range(2, 5)
FEWEST_LEFT_BY_A_DEAL = 10
MAX_POINTS = 100
MAX_FIFTHS = 4
SWAPS = ("runs", "none", "any")
KNOCKINGS = ("ask", "nearest")
ALWAYS_WRITTEN = ("decks", "jokers", "rounds", "wrap", "knock_limit", "knock_penalty", "joker_points")


class Options(NamedTuple):
    """Stored states list these by place, so a new rule goes last and has a default."""

    decks: int = 3
    jokers: int = 3
    rounds: tuple[int, ...] = tuple(CONTRACTS)
    wrap: bool = True
    knock_limit: int | None = None
    knock_penalty: int = 1
    joker_points: int = 20
    points: tuple[tuple[str, int], ...] = ()  # the ranks that do not cost the usual
    own_contracts: tuple[Terms, ...] = ()  # none in the standard game, whose every stored state would repeat them
    swap: str = "runs"
    knocking: str = "ask"
    first_lap_ban: bool = True
    knock_when_down: bool = True
    joker_limit: bool = False
    wild_twos: bool = False
    extra_melds: bool = False
    handicaps: tuple[int, ...] = ()

    @property
    def contracts(self) -> tuple[Terms, ...]:
        return self.own_contracts or STANDARD

    def contract(self, number: int) -> Terms:
        return (self.own_contracts or STANDARD)[number - 1]

    @property
    def wilds(self) -> frozenset[Card]:
        """The cards that stand for any other."""
        return JOKERS_AND_TWOS if self.wild_twos else JOKERS

    @property
    def shortest_run(self) -> int:
        """Of a run outside a contract."""
        return min((terms.run_sizes[-1] for terms in self.contracts if terms.run_sizes), default=RUN_SIZES[0])

    def shortest(self, kind: Kind) -> int:
        return MIN_SET if kind == "set" else self.shortest_run

    def cost(self, card: Card) -> int:
        if card == JOKER:
            return self.joker_points
        return dict(self.points).get(card[:-1], POINTS[card]) if self.points else POINTS[card]

    def hand_points(self, cards: Iterable[Card]) -> int:
        return sum(map(self.cost, cards))

    def fifths(self, seat: int) -> int:
        return self.handicaps[seat] if self.handicaps else 0

    def cards_left_by_deal(self, number: int, players: int) -> int:
        return self.decks * (len(PACK) + self.jokers) - players * self.contract(number).deal

    def meld_fault(self, meld: Meld) -> Reason | None:
        """Why these cards could not lie on the table, if they could not."""
        return meld.fault(self.wrap, self.wilds, self.shortest(meld.kind))

    def swap_place(self, meld: Meld, card: Card) -> int | None:
        """Where in the meld the card may take a joker's place."""
        if meld.kind == "set":
            return meld.first_joker_for(card, self.wilds) if self.swap == "any" else None
        return None if self.swap == "none" else meld.joker_place(card, self.wilds)

    def to_json(self) -> Json:
        """As a record gives them. The rarer rules are left out where they have their defaults."""
        written, default = _as_json(self), _as_json(Options())
        return {name: value for name, value in written.items() if name in ALWAYS_WRITTEN or value != default[name]}


def after_fifths(points: int, fifths: int) -> int:
    """A round's score for a seat with this handicap."""
    return points * (5 - fifths) // 5


def read_options(players: int, options: Json) -> Options:
    rules = read_any_table(options, players)
    for number in rules.rounds:
        if rules.cards_left_by_deal(number, players) < FEWEST_LEFT_BY_A_DEAL:
            raise Malformed(f"options: {rules.decks} decks are too few to deal round {number} to {players} players")
    return rules


def read_any_table(options: Json, players: int = 2) -> Options:
    """The rules, whether or not their cards are enough for this many."""
    node, default = Node(options, "options"), Options(decks=4 if players >= 6 else 3)
    node.only(_NAMES)
    contracts = read_contracts(node.get("contracts")) if "contracts" in options else STANDARD
    limit = node.optional("knock_limit")
    return Options(
        decks=node.get("decks", default.decks).integer(DECKS[0], DECKS[-1]),
        jokers=node.get("jokers", default.jokers).integer(0, 4),
        rounds=_read_rounds(node, len(contracts)),
        wrap=node.get("wrap", default.wrap).boolean(),
        knock_limit=limit.integer(0) if limit else None,
        knock_penalty=node.get("knock_penalty", default.knock_penalty).integer(0, 2),
        joker_points=node.get("joker_points", default.joker_points).integer(0, MAX_POINTS),
        points=_read_points(node.get("points", {})),
        own_contracts=() if contracts == STANDARD else contracts,
        swap=node.get("swap", default.swap).choice(SWAPS),
        knocking=node.get("knocking", default.knocking).choice(KNOCKINGS),
        first_lap_ban=node.get("first_lap_ban", default.first_lap_ban).boolean(),
        knock_when_down=node.get("knock_when_down", default.knock_when_down).boolean(),
        joker_limit=node.get("joker_limit", default.joker_limit).boolean(),
        wild_twos=node.get("wild_twos", default.wild_twos).boolean(),
        extra_melds=node.get("extra_melds", default.extra_melds).boolean(),
        handicaps=read_handicaps(node, players, MAX_FIFTHS),
    )


def load_options(stored: list[Any]) -> Options:
    """The rules back from `json.loads(json.dumps(options))`."""
    listed: Any = Options(*stored)  # every tuple in it is still a list
    return Options(*stored)._replace(
        rounds=tuple(listed.rounds),
        points=tuple(map(tuple, listed.points)),
        own_contracts=tuple(Terms(tuple(sets), tuple(runs), *rest) for sets, runs, *rest in listed.own_contracts),
        handicaps=tuple(listed.handicaps),
    )


def _read_rounds(options: Node, contracts: int) -> tuple[int, ...]:
    listed = options.get("rounds", list(range(1, contracts + 1)))
    rounds = tuple(number.integer(1, contracts) for number in listed.items())
    if not rounds or list(rounds) != sorted(set(rounds)):
        raise listed.wrong("at least one round, in rising order")
    return rounds


def _read_points(node: Node) -> tuple[tuple[str, int], ...]:
    node.only(RANKS)
    costs = ((rank, node.get(rank).integer(0, MAX_POINTS)) for rank in RANKS if rank in node.mapping())
    return tuple((rank, cost) for rank, cost in costs if cost != POINTS[rank + SUITS[0]])


def _as_json(options: Options) -> Json:
    written = options._asdict() | {
        "rounds": list(options.rounds),
        "points": dict(options.points),
        "contracts": [terms.to_json() for terms in options.own_contracts],
        "handicaps": list(options.handicaps),
    }
    del written["own_contracts"]
    return written


_NAMES = tuple(_as_json(Options()))
