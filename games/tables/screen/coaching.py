"""Hints in three stages: that something is possible, its first step, and the whole way."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NamedTuple

from games.bots.base import Hint
from games.rules.moves import Move
from games.tables.screen.parts import Phrase
from games.tables.storage.snapshot import Snapshot

HINT_STAGES = 3


class Hints(NamedTuple):
    """How a game finds a hint from a seat's view, and puts it into words."""

    find: Callable[[Any], Hint | None]  # runs in another process, without Django
    goal: Callable[[Hint, Any], str]  # a `Phrase`'s message
    directions: Callable[[Any, Sequence[Move]], Iterable[Hashable]]  # one for each move, drawn by the block `direction`


class Advice(NamedTuple):
    hints: Hints
    hint: Hint
    stage: int
    goal: Phrase
    directions: tuple[Hashable, ...]
    first_move: Move | None
    next_stage: int  # 0 when there is no more to tell


def advice_from(hints: Hints, hint: Hint, view: Any, stage: int) -> Advice:
    directions = tuple(hints.directions(view, hint.moves))
    shown = directions[: (0, 1, len(directions))[stage - 1]]
    return Advice(
        hints=hints,
        hint=hint,
        stage=stage,
        goal=Phrase(hints.goal(hint, view)),
        directions=shown,
        first_move=hint.moves[0] if shown else None,
        next_stage=stage + 1 if len(shown) < len(directions) else 0,
    )


def followed(advice: Advice, before: Snapshot, after: Snapshot) -> Advice | None:
    """What is left of the advice if the player has done as it said. Asking afresh might lead back and forth."""
    made, moves, state = after.flow.moves - before.flow.moves, advice.hint.moves, before.state
    if not 0 < made < len(moves):
        return None
    for move in moves[:made]:
        state = before.rules.apply(state, move)
    if state != after.state:
        return None
    stage = HINT_STAGES if advice.stage == HINT_STAGES else 1
    rest = advice.hint._replace(moves=moves[made:])
    return advice_from(advice.hints, rest, after.rules.view(state, state.turn), stage)
