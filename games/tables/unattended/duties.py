"""What the server does next at a table without being asked, and when."""

from enum import Enum, auto
from random import Random
from typing import Any, NamedTuple

from games.tables.models import DAY, Stage, Table
from games.tables.storage.memory import TableMemory
from games.tables.storage.setup import TableSetup

PAUSES_BETWEEN_ROUNDS = 6
SECONDS_FOR_A_RESULT = 30  # at an unhurried table, where those who miss it are shown it when they come


class Task(Enum):
    ASK_ROBOTS = auto()  # whether they move out of turn
    WISHES = auto()  # people's standing orders to move out of turn
    ROBOT_STEP = auto()
    DRAW = auto()  # the move that the window held back
    DEAL = auto()
    REMIND = auto()  # of the stand-in, at an unhurried table
    STAND_IN = auto()


class Duty(NamedTuple):
    task: Task
    at: float


def next_duty(table: Table, state: Any, flow: TableMemory) -> Duty | None:
    if table.stage != Stage.PLAYING or table.is_puzzle:
        return None
    pause = table.pace / 1000
    if table.lesson and (step := table.lesson.step_at(flow.moves)):
        return Duty(Task.ROBOT_STEP, flow.since + pause) if flow.robots[step.move.seat] else None
    if state.phase == "deal":
        wait = wait_for_deal(table) if flow.people else pause * PAUSES_BETWEEN_ROUNDS
        return Duty(Task.DEAL, flow.since + wait) if wait else None
    if flow.robots_to_ask:
        return Duty(Task.ASK_ROBOTS, flow.since)
    if table.play.out_of_turn.owed(state, flow):
        # Some way into the window, as a finger would be. An instant answer would tell of the standing order.
        return Duty(Task.WISHES, flow.since + table.knock_window * Random(flow.since).uniform(0.3, 0.7))
    if flow.robots[state.turn]:
        return Duty(Task.ROBOT_STEP, max(flow.since + pause, table.play.out_of_turn.window_ends(state, flow)))
    if flow.draw_waiting:
        return Duty(Task.DRAW, table.play.out_of_turn.window_ends(state, flow) or flow.since)
    if not (at := stand_in_at(table, flow)):
        return None
    if table.is_unhurried and flow.reminded != flow.since:
        return Duty(Task.REMIND, at - notice_before_stand_in(table))
    return Duty(Task.STAND_IN, at)


def wait_for_deal(table: Table | TableSetup) -> int:
    """How long people get to say that they are ready, or 0 for as long as they like."""
    return SECONDS_FOR_A_RESULT if table.is_unhurried else table.turn_timer


def stand_in_at(table: Table | TableSetup, flow: TableMemory) -> float | None:
    """The last person keeps their seat, or a game left for the night would play itself out."""
    return flow.since + table.turn_timer if table.turn_timer and table.stand_ins and len(flow.people) > 1 else None


def notice_before_stand_in(table: Table | TableSetup) -> float:
    """Long enough to outlast a night's quiet hours."""
    return min(table.turn_timer / 2, DAY)
