"""What a seating has to achieve, given the rounds already played."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from games.tournaments.seating.shapes import Seating, fill, meetings, small_turns, table_sizes

REPEAT = 1000
"""The price of one repeated meeting. Each earlier meeting of the pair adds 1, which spreads unavoidable repeats."""

Matrix = list[list[int]]


@dataclass(frozen=True)
class Problem:
    """Players are numbered from 0 here, whatever the caller calls them."""

    sizes: list[int]
    rounds: int
    met: Matrix
    quotas: list[range]
    """For each player, the numbers of coming turns at a smaller table that keep those turns even."""
    mismatch: Matrix
    """What seating two players together costs, repeats aside."""

    @classmethod
    def of(cls, players: Sequence[int], size: int, rounds: int, past: Sequence[Seating]) -> "Problem":
        sizes = table_sizes(len(players), size)
        before, turns = meetings(past), small_turns(past)
        return cls(
            sizes=sizes,
            rounds=rounds,
            met=[[before.get((min(a, b), max(a, b)), 0) for b in players] for a in players],
            quotas=_quotas([turns[player] for player in players], _small_seats(sizes), rounds),
            mismatch=[[0] * len(players) for _ in players],
        )

    @property
    def players(self) -> range:
        return range(len(self.met))

    def price(self, a: int, b: int, times_met: int) -> int:
        return self.mismatch[a][b] + (REPEAT + times_met if times_met > 0 else 0)

    def lowest_cost(self) -> int:
        """No plan costs less than one that always brings together the pairs who have met least."""
        wanted = self.rounds * sum(size * (size - 1) // 2 for size in self.sizes)
        counts = [times for a in self.players for times in self.met[a][:a]]
        cost = level = 0
        while wanted:
            taken = min(wanted, sum(times <= level for times in counts))
            cost += taken * (REPEAT + level if level else 0)
            wanted -= taken
            level += 1
        return cost

    def fair_start(self, random: Random | None = None) -> list[Seating]:
        """Rounds that meet the quotas: shuffled, or else with the players as nearly in order as they can be."""
        seats = _small_seats(self.sizes)
        owed = [quota[0] for quota in self.quotas]
        order = list(self.players)
        flexible = [player for player in reversed(order) if len(self.quotas[player]) > 1]
        for player in flexible[: seats * self.rounds - sum(owed)]:
            owed[player] += 1
        rounds = []
        for _ in range(self.rounds):
            if random:
                random.shuffle(order)
            small = set(sorted(order, key=owed.__getitem__)[len(order) - seats :])
            for player in small:
                owed[player] -= 1
            rounds.append(fill(sorted(order, key=small.__contains__), self.sizes))
        return rounds


def _small_seats(sizes: list[int]) -> int:
    return sum(size for size in sizes if size < sizes[0])


def _quotas(had: list[int], seats: int, rounds: int) -> list[range]:
    """Raise everybody towards one level, as far as the seats at smaller tables reach."""

    def owed(level: int) -> list[int]:
        return [min(max(level - turns, 0), rounds) for turns in had]

    level = 0
    while sum(owed(level + 1)) < seats * rounds:
        level += 1
    return [range(least, most + 1) for least, most in zip(owed(level), owed(level + 1), strict=True)]
