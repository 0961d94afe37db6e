"""Puzzles: a position from which the first seat can win the game in one turn, as hard as it is asked to be.

How hard is measured as *effort*: the tries that it takes a player who knows the rules but never looks ahead.
"""

from abc import ABC, abstractmethod
from math import inf, log
from random import Random
from typing import Any

from games.bots.players import BOTS
from games.rules.base import AnyRules
from games.rules.reading import Json
from games.rules.records import Record

EFFORTS = (1.2, 2, 3.5, 6, 11, 20, 40)  # for each level
LEEWAY = 1.25  # an effort this many times too small or too great will do
WINS = 30  # an effort is measured over so many
FRESH_DRAFTS = 40  # after these, the best is varied
MOST_DRAFTS = 1_000
MOST_TRIES = 30_000  # over all the drafts


class PuzzleMaker(ABC):
    rules: AnyRules

    @abstractmethod
    def draft(self, level: int, random: Random) -> Record | None:
        """A position of the level's size, built backwards from a solution. None if this one came to nothing."""

    @abstractmethod
    def stumbles_through(self, state: Any, random: Random) -> bool:
        """Whether one try without looking ahead wins."""

    def varied(self, puzzle: Record, random: Random) -> Record | None:
        """The same with a small change, for a game in which few drafts are hard."""
        return None

    def most_moves(self, level: int) -> float:
        """How long the solution that the coach tells may be."""
        return inf

    def make(self, level: int, seed: int) -> Json | None:
        """The record of the solved draft that came nearest to the level's effort. It does not hold the solution."""
        random, wanted = Random(seed), EFFORTS[level]
        best, least_off, tries_left = None, inf, MOST_TRIES
        for number in range(MOST_DRAFTS):
            if least_off <= log(LEEWAY) or tries_left <= 0:
                break
            variation = self.varied(best, random) if best and number >= FRESH_DRAFTS else None
            if draft := variation or self.draft(level, random):
                effort, tries = self._effort(draft.replay(), wanted, random)
                tries_left -= tries
                off = abs(log(effort / wanted))
                if off < least_off and 0 < self.solution_length(draft) <= self.most_moves(level):
                    best, least_off = draft, off
        return best.to_json() if best else None

    def solution_length(self, puzzle: Record) -> int:
        """In moves, found as a hint would be and played through the rules. 0 if they do not win the game."""
        state = puzzle.replay()
        hint = BOTS[self.rules.id].win(self.rules.view(state, 0))
        moves = hint.moves if hint else ()
        for move in moves:
            state = self.rules.apply(state, move)
        return len(moves) if state.winners == (0,) else 0

    def _effort(self, state: Any, wanted: float, random: Random) -> tuple[float, int]:
        """With the tries that it took to tell. It stops early for a draft that is plainly too easy or too hard."""
        wins = tries = 0
        while wins < WINS and (wins - 3) * wanted / 2 <= tries <= (wins + 2) * wanted * 2:
            tries += 1
            wins += self.stumbles_through(state, random)
        return tries / max(wins, 0.5), tries

    def _record(self, options: Json, start: Json, *moves: Any) -> Record:
        return Record(self.rules, ("Seat 1", "Seat 2"), options, moves, start)
