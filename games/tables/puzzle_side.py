"""What a game offers to have a puzzle: one turn, in which the first seat can win the game."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from games.bots.base import Goal
from games.bots.puzzles import PuzzleMaker

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True, eq=False)
class PuzzleSide:
    maker: PuzzleMaker
    goal: Goal  # of a hint that leads to the solution
    name: "StrOrPromise"  # the goal in two or three words
    task: "StrOrPromise"  # the goal as the table states it
