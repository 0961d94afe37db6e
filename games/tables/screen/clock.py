"""The turn timer as the players see it: what will happen if nobody does anything, and when."""

import time
from typing import NamedTuple

from games.tables.models import Stage
from games.tables.screen.facts import ScreenFacts
from games.tables.storage.memory import to_json
from games.tables.unattended.duties import notice_before_stand_in, stand_in_at, wait_for_deal

LONGEST_WARNING = 20  # seconds, at a table where people sit and wait


class Countdown(NamedTuple):
    """In seconds."""

    ends: float
    length: float
    warning: float


def countdown(scene: ScreenFacts) -> Countdown | None:
    table, flow = scene.viewer.seating, scene.flow
    if scene.stage != Stage.PLAYING:
        return None
    if not scene.in_play:
        wait = wait_for_deal(table)
        return Countdown(flow.since + wait, wait, _warning(wait)) if wait and flow.people else None
    if flow.robots[scene.view.turn] or not (ends := stand_in_at(table, flow)):
        return None
    warning = notice_before_stand_in(table) if table.is_unhurried else _warning(table.turn_timer)
    return Countdown(ends, table.turn_timer, warning)


def as_json(scene: ScreenFacts) -> str:
    """It says how long is left and not when, since a phone's own clock may be wrong."""
    if not (running := countdown(scene)):
        return "null"
    left = max(0, round(running.ends - time.time(), 1))
    return to_json({"left": left, "length": running.length, "warning": running.warning})


def _warning(wait: float) -> float:
    return min(wait / 3, LONGEST_WARNING)
