"""What each of the twelve rounds asks for."""

from typing import NamedTuple

MIN_SET = 3
MIN_RUN = 5
MAX_RUN = 13


class Contract(NamedTuple):
    sets: int
    runs: int

    @property
    def cards(self) -> int:
        """How many cards are dealt: exactly what the contract takes."""
        return self.sets * MIN_SET + self.runs * MIN_RUN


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
