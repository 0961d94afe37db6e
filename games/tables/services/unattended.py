"""What the deadline loop does to a table."""

from collections.abc import Sequence
from itertools import takewhile

from games.rules.athlete.moves import Shift
from games.rules.errors import IllegalMove
from games.rules.kort_og_lang.moves import Draw, Knock
from games.rules.moves import Move, SeatMove
from games.tables import knocking
from games.tables.errors import Stale
from games.tables.services import moves, seating
from games.tables.services.locking import lock_table
from games.tables.unattended.duties import Task, next_duty


def take_robot_step(table_id: int, seen_version: int, plan: Sequence[Move]) -> None:
    """Make the first step of a computer player's plan, and keep the rest. Moving a pile is one step."""
    first = plan[0]
    assert isinstance(first, SeatMove)
    step = list(takewhile(lambda move: move == first, plan)) if isinstance(first, Shift) else [first]
    with lock_table(table_id) as sitting:
        try:
            moves.play(sitting, first.seat, step, seen_version)
        except IllegalMove:
            raise Stale from None  # someone knocked while it thought
        sitting.remember(plan=tuple(move.to_json() for move in plan[len(step) :]))


def knock_for_robots(table_id: int, seen_version: int, knocks: Sequence[Move]) -> None:
    with lock_table(table_id) as sitting:
        sitting.require_fresh(seen_version)
        sitting.remember(robots_to_ask=False)
        for knock in knocks:
            allowed = knocking.may_knock(sitting.state)
            if isinstance(knock, Knock) and knock.seat in allowed and sitting.flow.robots[knock.seat]:
                moves.play(sitting, knock.seat, [knock])


def end_wait(table_id: int) -> None:
    """Do the duty that is due, if it needs no thinking."""
    with lock_table(table_id) as sitting:
        duty, turn = next_duty(sitting.table, sitting.state, sitting.flow), sitting.state.turn
        if duty is None or duty.at > sitting.now:
            if sitting.table.deadline != (duty.at if duty else None):
                sitting.store(deadline=None)  # saving works it out afresh
        elif duty.task is Task.DRAW:
            moves.play(sitting, turn, [Draw(turn)])
        elif duty.task is Task.DEAL:
            moves.deal(sitting)
        elif duty.task is Task.STAND_IN:
            seating.hand_to_robot(sitting, turn)
