"""What the server does next at a table without being asked, and when."""

from enum import Enum, auto
from typing import Any, NamedTuple

from games.tables import knocking, lessons
from games.tables.models import Stage, Table
from games.tables.storage.memory import TableMemory

PAUSES_BETWEEN_ROUNDS = 6


class Task(Enum):
    ASK_ROBOTS = auto()
    ROBOT_STEP = auto()
    DRAW = auto()
    DEAL = auto()
    STAND_IN = auto()


class Duty(NamedTuple):
    task: Task
    at: float


def next_duty(table: Table, state: Any, flow: TableMemory) -> Duty | None:
    if table.stage != Stage.PLAYING:
        return None
    pause = table.pace / 1000
    if table.is_lesson and (step := lessons.step_at(table.kind, flow.moves)):
        return Duty(Task.ROBOT_STEP, flow.since + pause) if flow.robots[step.move.seat] else None
    if state.phase == "deal":
        wait = table.turn_timer if flow.people else pause * PAUSES_BETWEEN_ROUNDS
        return Duty(Task.DEAL, flow.since + wait) if wait else None
    if flow.robots_to_ask:
        return Duty(Task.ASK_ROBOTS, flow.since)
    if flow.robots[state.turn]:
        return Duty(Task.ROBOT_STEP, max(flow.since + pause, knocking.window_ends(state, flow)))
    if flow.draw_waiting:
        return Duty(Task.DRAW, knocking.window_ends(state, flow) or flow.since)
    # The last person keeps their seat, or a game left for the night would play itself out.
    if table.turn_timer and table.stand_ins and len(flow.people) > 1:
        return Duty(Task.STAND_IN, flow.since + table.turn_timer)
    return None
