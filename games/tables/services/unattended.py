"""What the deadline loop does to a table."""

from collections.abc import Sequence

from games.rules.errors import IllegalMove
from games.rules.moves import Move, SeatMove
from games.tables.services import moves, seating, unhurried
from games.tables.services.locking import Stale, lock_table
from games.tables.unattended.duties import Task, next_duty


def take_robot_step(table_id: int, seen_version: int, plan: Sequence[Move]) -> None:
    """Make the first step of a computer player's plan, and keep the rest."""
    first = plan[0]
    assert isinstance(first, SeatMove)
    with lock_table(table_id) as sitting:
        step = sitting.table.play.first_gesture(plan)
        try:
            moves.play(sitting, first.seat, step, seen_version)
        except IllegalMove:
            raise Stale from None  # someone moved out of turn while it thought
        sitting.remember(plan=tuple(move.to_json() for move in plan[len(step) :]))


def move_robots_out_of_turn(table_id: int, seen_version: int, knocks: Sequence[Move]) -> None:
    with lock_table(table_id) as sitting:
        sitting.require_fresh(seen_version)
        sitting.remember(robots_to_ask=False)
        out_of_turn = sitting.table.play.out_of_turn
        for move in knocks:
            allowed = [seat for seat in out_of_turn.seats(sitting.state) if sitting.flow.robots[seat]]
            if isinstance(move, SeatMove) and type(move) is out_of_turn.move and move.seat in allowed:
                moves.play(sitting, move.seat, [move])


def begin_wait_again(table_id: int) -> None:
    """For a wait that began before the clock was set back, and so lies in the future."""
    with lock_table(table_id) as sitting:
        flow, now = sitting.flow, sitting.now
        sitting.remember(
            since=min(flow.since, now), window_ends=min(flow.window_ends, now + sitting.table.knock_window)
        )


def end_wait(table_id: int) -> None:
    """Do the duty that is due, if it needs no thinking."""
    with lock_table(table_id) as sitting:
        duty, turn = next_duty(sitting.table, sitting.state, sitting.flow), sitting.state.turn
        if duty is None or duty.at > sitting.now:
            if sitting.table.deadline != (duty.at if duty else None):
                sitting.store(deadline=None)  # saving works it out afresh
        elif duty.task is Task.DRAW and (held := sitting.table.play.out_of_turn.held_move(sitting.state)):
            moves.play(sitting, turn, [held])
        elif duty.task is Task.WISHES:
            moves.follow_wishes(sitting)
        elif duty.task is Task.DEAL:
            moves.deal(sitting)
        elif duty.task is Task.REMIND:
            unhurried.remind(sitting)
        elif duty.task is Task.STAND_IN:
            seating.hand_to_robot(sitting, turn)
