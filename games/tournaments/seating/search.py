"""Improves a plan by swapping two players of a round at a time."""

from itertools import combinations
from math import exp, inf
from random import Random

from games.tournaments.seating.problem import REPEAT, Problem
from games.tournaments.seating.shapes import Seating, small_turns

HOT, COLD = 0.15 * REPEAT, 0.08 * REPEAT
RESTING_STEPS = 3
FINE_STEP = REPEAT // 20


class Search:
    """Takes each badly seated player in turn and makes their best swap, now and then even when it costs.

    Uneven turns at smaller tables are allowed on the way, for a fine that grows while they last: without that,
    many plans could not be reached from one another. Only even plans are kept as `best`.
    """

    def __init__(self, problem: Problem, start: list[Seating], random: Random) -> None:
        self.problem, self.random = problem, random
        self.rounds = [[list(table) for table in seating] for seating in start]
        self.met = [list(row) for row in problem.met]
        self.to_join = [[problem.price(a, b, times) for b, times in enumerate(row)] for a, row in enumerate(self.met)]
        self.to_stay = [[0] * len(row) for row in self.met]
        self.cost = 0
        for seating in self.rounds:
            for table in seating:
                for a, b in combinations(table, 2):
                    self._meet(a, b, +1)
        turns = small_turns(self.rounds)
        self.turns = [turns[player] for player in problem.players]
        self.uneven = sum(self._off_quota(player) for player in problem.players)
        self.fine = REPEAT if problem.rounds > 1 else REPEAT**3  # a single round needs no such detour
        self.step = 0
        self.resting = [[0] * len(self.met) for _ in self.rounds]
        self.best, self.best_cost = start, inf if self.uneven else self.cost

    def run(self, steps: int, good_enough: int) -> None:
        last = self.step + steps
        while self.best_cost > good_enough and self.step < last:
            self.step += 1
            temperature = COLD + (HOT - COLD) * (last - self.step) / steps
            self.fine = self.fine + FINE_STEP if self.uneven else max(self.fine - FINE_STEP, FINE_STEP)
            for number, table, player in self._troubled():
                if self.step < last and player in table and self._is_troubled(player, table):
                    self.step += 1
                    self._move(number, table, player, temperature)

    def _troubled(self) -> list[tuple[int, list[int], int]]:
        found = [
            (number, table, player)
            for number, seating in enumerate(self.rounds)
            for table in seating
            for player in table
            if self._is_troubled(player, table)
        ]
        self.step += len(self.rounds) // 2  # looking costs time too
        self.random.shuffle(found)
        return found

    def _is_troubled(self, player: int, table: list[int]) -> bool:
        return (
            any(map(self.to_stay[player].__getitem__, table)) or self.turns[player] not in self.problem.quotas[player]
        )

    def _off_quota(self, player: int, change: int = 0) -> int:
        turns, quota = self.turns[player] + change, self.problem.quotas[player]
        return max(quota.start - turns, turns - quota.stop + 1, 0)

    def _move(self, number: int, home: list[int], a: int, temperature: float) -> None:
        to_join, to_stay, resting, chance = self.to_join, self.to_stay, self.resting[number], self.random.random
        join_home = list(map(sum, zip(*(to_join[mate] for mate in home if mate != a), strict=True)))
        a_joins, a_stays = to_join[a], sum(map(to_stay[a].__getitem__, home))
        fines = {
            change: [self._off_quota(p, change) - self._off_quota(p) for p in self.problem.players]
            for change in ((-1, 1) if self.problem.sizes[0] != self.problem.sizes[-1] else ())
        }
        lowest, choice = inf, None
        for table in self.rounds[number]:
            if table is home:
                continue
            smaller = len(home) - len(table)
            base = sum(map(a_joins.__getitem__, table)) - a_stays
            for b in table:
                change: float = base - a_joins[b] + join_home[b] - sum(map(to_stay[b].__getitem__, table))
                if smaller:
                    change += self.fine * (fines[smaller][a] + fines[-smaller][b])
                if change < lowest and resting[b] < self.step and (change := change + chance()) < lowest:
                    lowest, choice = change, (table, b)
        if choice and (lowest < 1 or chance() < exp(-lowest / temperature)):
            self._swap(home, a, *choice)
            resting[a] = resting[choice[1]] = self.step + RESTING_STEPS

    def _swap(self, home: list[int], a: int, away: list[int], b: int) -> None:
        for table, leaver, comer, other in ((home, a, b, away), (away, b, a, home)):
            table.remove(leaver)
            for mate in table:
                self._meet(leaver, mate, -1)
                self._meet(comer, mate, +1)
            table.append(comer)
            self.uneven -= self._off_quota(comer)
            self.turns[comer] += len(other) - len(table)
            self.uneven += self._off_quota(comer)
        if not self.uneven and self.cost < self.best_cost:
            self.best = [[list(table) for table in seating] for seating in self.rounds]
            self.best_cost = self.cost

    def _meet(self, a: int, b: int, change: int) -> None:
        self.cost += self.to_join[a][b] if change > 0 else -self.to_stay[a][b]
        times = self.met[a][b] = self.met[b][a] = self.met[a][b] + change
        self.to_join[a][b] = self.to_join[b][a] = self.problem.price(a, b, times)
        self.to_stay[a][b] = self.to_stay[b][a] = self.problem.price(a, b, times - 1)
