"""The knock window: the moment after a discard in which a draw from the stock must wait."""

from typing import Any

from games.rules.kort_og_lang.drawing import knock_fault
from games.rules.kort_og_lang.state import State, View
from games.tables.storage.memory import TableMemory


def may_knock(position: Any) -> list[int]:
    """The seats that may knock just now."""
    if not isinstance(position, State | View) or position.phase != "draw":
        return []
    return [seat for seat in range(len(position.granted)) if knock_fault(position, seat) is None]


def window_ends(position: Any, flow: TableMemory) -> float:
    """When the window closes; 0 if no person is left who might knock."""
    undecided = flow.window_ends and any(
        not flow.robots[seat] and seat not in flow.passed for seat in may_knock(position)
    )
    return flow.window_ends if undecided else 0
