"""Making and taking back moves. People, computer players, timers and lessons all come through `play`."""

from collections.abc import Sequence
from secrets import SystemRandom
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _

from config.runtime.refusal import Refused
from games.rules.cards import Cards, replaced
from games.rules.moves import Deal, Move, SeatMove
from games.rules.reading import Node
from games.tables.services import scoring
from games.tables.services.locking import LockedTable, Stale, lock_table
from games.tables.storage import rows
from games.tables.storage.memory import Event
from games.tables.storage.snapshot import Snapshot, dump_state, load_state

MOST_STEPS_IN_A_TURN = 300


def make_move(table_id: int, seat: int, moves: Sequence[Move], seen_version: int | None = None) -> Snapshot:
    """Make one gesture's moves for a seat, all or none. Raises `IllegalMove`, `Refused` or `Stale`."""
    with lock_table(table_id) as sitting:
        play(sitting, seat, moves, seen_version)
    return Snapshot.of(sitting.table)


def play(sitting: LockedTable, seat: int, moves: Sequence[Move], seen_version: int | None = None) -> None:
    sitting.require_fresh(seen_version)
    sitting.require_playing()
    _require_gesture(sitting, seat, moves)
    out_of_turn = sitting.table.play.out_of_turn
    if type(moves[0]) is out_of_turn.move and out_of_turn.is_made(sitting.state, seat):
        raise Stale
    if _must_wait(sitting, seat, moves[0]):
        sitting.remember(draw_waiting=True)
    else:
        _apply(sitting, moves)
        if type(moves[0]) is out_of_turn.move:  # or this one might be answered before a standing order is heard
            follow_wishes(sitting)


def follow_wishes(sitting: LockedTable) -> None:
    """Make the moves out of turn that people have left standing orders for. The first brings the others along."""
    if owed := sitting.table.play.out_of_turn.owed(sitting.state, sitting.flow):
        play(sitting, owed[0].seat, owed[:1])


def deal(sitting: LockedTable) -> None:
    if sitting.state.scores and scoring.is_out_of_time(sitting):
        scoring.finish(sitting, short=True)
    else:
        _apply(sitting, [Deal()])


def undo(sitting: LockedTable, seat: int, seen_version: int | None = None, *, everything: bool = False) -> None:
    """Withdraw the seat's last gesture, or all that can be. In a puzzle even the turn's end can."""
    sitting.require_fresh(seen_version)
    sitting.require_playing()
    table, flow = sitting.table, sitting.flow
    if (seat != sitting.state.turn and not table.is_puzzle) or not flow.undo_steps:
        raise Refused(_("There is nothing to undo."))
    standing = list(table.moves.filter(version__gte=flow.undo_from, withdrawn=False))
    first, steps_left = (standing[0], 0) if everything else (standing[-1], flow.undo_steps - 1)
    kept = [stored for stored in standing if stored.version < first.version]
    table.moves.filter(version__gte=first.version).update(withdrawn=True)
    sitting.state = load_state(table.kind, table.checkpoint)
    for stored in kept:
        sitting.state = table.rules.apply(sitting.state, table.rules.read_move(Node(stored.data, "move")))
    sitting.remember(undo_steps=steps_left, moves=flow.moves - len(standing) + len(kept), since=sitting.now)
    sitting.store(turn_version=sitting.version)
    sitting.log(Event("restart" if everything else "undo", seat))


def at_random(cards: Cards) -> Cards:
    """Shuffled from the operating system's randomness."""
    return tuple(SystemRandom().sample(cards, len(cards)))


def shuffle(cards: Cards) -> Cards:
    order: Cards = import_string(settings.SHUFFLE_SOURCE)(cards)
    return order


def _require_gesture(sitting: LockedTable, seat: int, moves: Sequence[Move]) -> None:
    if not all(isinstance(move, SeatMove) and move.seat == seat for move in moves):
        raise Refused(_("You can move only for your own seat."))
    if not moves or (len(moves) > 1 and not all(move.reversible for move in moves)):
        raise Refused(_("Make one move at a time."))
    if moves[0].reversible and sitting.flow.undo_steps >= MOST_STEPS_IN_A_TURN:
        raise Refused(_("That is enough steps for one turn."))
    if (lesson := sitting.table.lesson) and not lesson.allows(sitting.flow.moves, moves):
        raise Refused(_("Not yet. Try the move that the lesson describes."))


def _must_wait(sitting: LockedTable, seat: int, move: Move) -> bool:
    """Where there is no window, the held move still waits the moment that the server needs to move for others."""
    state, flow, out_of_turn = sitting.state, sitting.flow, sitting.table.play.out_of_turn
    if seat != state.turn or type(move) is not type(out_of_turn.held_move(state)):
        return False
    is_open = sitting.now < out_of_turn.window_ends(state, flow)
    return is_open or bool(out_of_turn.owed(state, flow)) or (sitting.table.is_unhurried and flow.robots_to_ask)


def _apply(sitting: LockedTable, moves: Sequence[Move]) -> None:
    table, before = sitting.table, sitting.state
    state, steps = before, []
    for move in moves:
        after, recorded = table.rules.play(state, move, shuffle)
        steps.append((state, recorded))
        state = after
    sitting.state = state
    events = [sitting.log(event) for event in table.play.account(steps, state)]
    rows.add_moves(table.pk, sitting.version, [move for _state, move in steps], events)
    if sitting.flow.wishes:
        _end_wishes(sitting, steps)
    if type(moves[0]) is table.play.out_of_turn.move:
        # It belongs to the move that it answers: it makes nobody else's tap stale.
        sitting.remember(moves=sitting.flow.moves + 1, draw_waiting=False, plan=())
        if table.is_lesson:
            sitting.remember(since=sitting.now)
        return
    _keep_undo(sitting, before, moves[-1])
    _begin_wait(sitting, moves)
    if state.turn != before.turn or before.phase == "deal":
        sitting.remember(turn_began=sitting.version)
    if table.is_unhurried and before.phase != "deal" and not sitting.flow.robots[before.turn]:
        last_turns = sitting.flow.last_turns or (0,) * len(sitting.flow.robots)
        sitting.remember(last_turns=replaced(last_turns, before.turn, sitting.version))
    scoring.settle(sitting, before)


def _end_wishes(sitting: LockedTable, steps: Sequence[tuple[Any, Move]]) -> None:
    ends = sitting.table.play.out_of_turn.ends_wish
    standing = sitting.flow.wishes if sitting.state.scores == steps[0][0].scores else ()
    sitting.remember(wishes=tuple(wish for wish in standing if not any(ends(*step, wish) for step in steps)))


def _keep_undo(sitting: LockedTable, before: Any, move: Move) -> None:
    flow, lesson = sitting.flow, sitting.table.lesson
    scripted = lesson and lesson.step_at(flow.moves)
    if not (move.reversible or sitting.table.is_puzzle) or scripted or sitting.state.scores != before.scores:
        sitting.remember(undo_steps=0)
    elif flow.undo_steps:
        sitting.remember(undo_steps=flow.undo_steps + 1)
    else:
        sitting.store(checkpoint=dump_state(before))
        sitting.remember(undo_steps=1, undo_from=sitting.version)


def _begin_wait(sitting: LockedTable, moves: Sequence[Move]) -> None:
    out_of_turn = sitting.table.play.out_of_turn
    awaited = out_of_turn.seats(sitting.state) if type(moves[-1]) is out_of_turn.opened_by else []
    sitting.store(turn_version=sitting.version)
    sitting.remember(
        moves=sitting.flow.moves + len(moves),
        since=sitting.now,
        window_ends=sitting.now + sitting.table.knock_window if awaited else 0,
        robots_to_ask=any(sitting.flow.robots[seat] for seat in awaited),
        passed=(),
        draw_waiting=False,
        ready=(),
        plan=(),
    )
