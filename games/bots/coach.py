"""Hints for a player, and the chances that a finished game's players missed. The pages put them into words."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from games.bots.base import Goal, Hint, MissedChance
from games.bots.players import BOTS, choose
from games.rules.records import Record


def hint(game_id: str, view: Any) -> Hint | None:
    """The best that the seat can reach from here, and the way there. None if it has nothing to do."""
    if view.seat == view.turn and (win := BOTS[game_id].win(view)):
        return win
    moves = tuple(choose(game_id, view, "strong", seed=0))
    return Hint(BOTS[game_id].goal_of(moves) or Goal.GOOD_MOVE, moves) if moves else None


def missed_chances(record: Record) -> list[MissedChance]:
    """Each turn that could have won the round, from what its player could see, and did not."""
    return [chance for _position, chance in reviewed_turns(record) if chance]


def reviewed_turns(record: Record, position: int = 0) -> Iterator[tuple[int, MissedChance | None]]:
    """For each turn that passes on, the position from which a review can resume, and what the turn missed."""
    bots, states = BOTS[record.rules.id], list(record.states())
    starts = [position]  # the points of this turn at which its player had new cards to consider, the latest first
    for index, (before, after) in enumerate(pairwise(states[position:]), position):
        if before.phase == "deal" or after.scores != before.scores:
            starts = [index + 1]
        elif after.turn != before.turn:
            chance = None
            for start in starts:
                if win := bots.win(record.rules.view(states[start], before.turn)):
                    chance = MissedChance(before.turn, win.goal, start, index, win.moves)
                    break
            yield index + 1, chance
            starts = [index + 1]
        elif isinstance(record.moves[index], bots.uncovering):
            starts = [index + 1, *starts]
