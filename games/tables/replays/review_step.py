"""A short stretch of a review. It runs in a worker process, without Django."""

import json
import time
from typing import NamedTuple

from games.bots.base import Goal, MissedChance
from games.bots.coach import reviewed_turns
from games.rules.base import AnyRules
from games.rules.reading import Json, Node
from games.rules.records import read_record


class Step(NamedTuple):
    position: int
    chances: list[Json]
    is_last: bool


def review_from(record: str, position: int, seconds: float) -> Step:
    """Go through whole turns from `position`, until the time is up or the game is over."""
    game, chances, until = read_record(json.loads(record)), [], time.monotonic() + seconds
    for reached, chance in reviewed_turns(game, position):
        if chance:
            chances.append(chance._asdict() | {"moves": [move.to_json() for move in chance.moves]})
        if time.monotonic() >= until:
            return Step(reached, chances, is_last=False)
    return Step(len(game.moves), chances, is_last=True)


def read_chance(rules: AnyRules, stored: Json) -> MissedChance:
    moves = tuple(rules.read_move(Node(move, "review")) for move in stored["moves"])
    return MissedChance(stored["seat"], Goal(stored["goal"]), stored["start"], stored["end"], moves)
