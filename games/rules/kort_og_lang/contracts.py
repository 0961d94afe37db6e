"""What each round asks for."""

from typing import NamedTuple

from games.rules.reading import Json, Node

MIN_SET = 3
MIN_RUN = 5  # in the standard game
MAX_RUN = 13

# The limits of a family's own contracts.
MAX_CONTRACTS = 20
MAX_MELDS = 5
MAX_CARDS = 20
SET_SIZES = range(MIN_SET, 7)
RUN_SIZES = range(3, MAX_RUN + 1)
DEALS = range(3, 21)


class Terms(NamedTuple):
    """A round of any game: the fewest cards in each of its melds, longest first, and how it is played."""

    set_sizes: tuple[int, ...] = ()
    run_sizes: tuple[int, ...] = ()
    deal: int = 0
    all_at_once: bool = False  # only a player who goes out may lay down

    @property
    def sets(self) -> int:
        return len(self.set_sizes)

    @property
    def runs(self) -> int:
        return len(self.run_sizes)

    @property
    def cards(self) -> int:
        return sum(self.set_sizes + self.run_sizes)

    def to_json(self) -> Json:
        melds = {"sets": list(self.set_sizes), "runs": list(self.run_sizes), "deal": self.deal}
        return {**melds, "all_at_once": True} if self.all_at_once else melds


class Contract(NamedTuple):
    """So many sets and runs of the standard sizes."""

    sets: int
    runs: int

    @property
    def set_sizes(self) -> tuple[int, ...]:
        return (MIN_SET,) * self.sets

    @property
    def run_sizes(self) -> tuple[int, ...]:
        return (MIN_RUN,) * self.runs

    @property
    def cards(self) -> int:
        return self.sets * MIN_SET + self.runs * MIN_RUN


AnyContract = Terms | Contract

CONTRACTS = {
    1: Contract(sets=1, runs=0),
    2: Contract(sets=0, runs=1),
    3: Contract(sets=2, runs=0),
    4: Contract(sets=1, runs=1),
    5: Contract(sets=3, runs=0),
    6: Contract(sets=0, runs=2),
    7: Contract(sets=2, runs=1),
    8: Contract(sets=4, runs=0),
    9: Contract(sets=1, runs=2),
    10: Contract(sets=3, runs=1),
    11: Contract(sets=0, runs=3),
    12: Contract(sets=2, runs=2),
}
ALL_AT_ONCE_ROUND = 12
STANDARD = tuple(
    Terms(each.set_sizes, each.run_sizes, deal=each.cards, all_at_once=number == ALL_AT_ONCE_ROUND)
    for number, each in CONTRACTS.items()
)


def read_contracts(node: Node) -> tuple[Terms, ...]:
    listed = node.items()
    if not 1 <= len(listed) <= MAX_CONTRACTS:
        raise node.wrong(f"a list of 1 to {MAX_CONTRACTS}")
    return tuple(map(_read_terms, listed))


def _read_terms(node: Node) -> Terms:
    node.only(("sets", "runs", "deal", "all_at_once"))
    terms = Terms(_read_sizes(node.get("sets", []), SET_SIZES), _read_sizes(node.get("runs", []), RUN_SIZES))
    if not 1 <= terms.sets + terms.runs <= MAX_MELDS or terms.cards > MAX_CARDS:
        raise node.wrong(f"1 to {MAX_MELDS} melds of at most {MAX_CARDS} cards in all")
    return terms._replace(
        deal=node.get("deal", terms.cards).integer(DEALS[0], DEALS[-1]),
        all_at_once=node.get("all_at_once", False).boolean(),
    )


def _read_sizes(node: Node, sizes: range) -> tuple[int, ...]:
    return tuple(sorted((size.integer(sizes[0], sizes[-1]) for size in node.items()), reverse=True))
