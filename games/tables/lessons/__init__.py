"""The tutorials: a prepared position, a script of moves with a text for each, and then free play to the end."""

from collections.abc import Sequence

from games.ledger.kinds import Kind
from games.rules.kort_og_lang.moves import LayDown
from games.rules.moves import Move
from games.tables.lessons import athlete, kort_og_lang
from games.tables.lessons.script import Lesson, Step

LESSONS: dict[str, Lesson] = {Kind.ATHLETE: athlete.LESSON, Kind.KORT_OG_LANG: kort_og_lang.LESSON}


def step_at(kind: str, moves_made: int) -> Step | None:
    """The script's next step, or None once play is free."""
    steps = LESSONS[kind].steps
    return steps[moves_made] if moves_made < len(steps) else None


def follows_script(kind: str, moves_made: int, moves: Sequence[Move]) -> bool:
    steps = LESSONS[kind].steps[moves_made:]
    return all(_essence(move) == _essence(step.move) for move, step in zip(moves, steps, strict=False))


def _essence(move: Move) -> object:
    if isinstance(move, LayDown):
        return move.seat, sorted(sorted(meld.cards) for meld in move.melds)
    return move
