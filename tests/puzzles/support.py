from datetime import UTC, datetime, time
from functools import cache

from django.utils import timezone

from games import catalog
from games.bots import coach
from games.puzzles import queries, services
from games.puzzles.models import Puzzle
from games.tables.services import moves
from tests.support.tables import state

KINDS = ["athlete", "kort-og-lang"]


@cache
def made(kind, level=0, seed=1):
    return catalog.table(kind).puzzle.maker.make(level, seed)


def set_puzzle(family, kind, level=0, seed=1):
    """Today's, so that a test does not depend on the weekday or on chance."""
    return Puzzle.objects.create(family=family, kind=kind, day=queries.day_in(family), record=made(kind, level, seed))


def solution(table):
    return coach.hint(table.kind, table.rules.view(state(table), 0)).moves


def finish(table):
    for move in solution(table):
        moves.make_move(table.pk, 0, [move])
    return table


def solve(player, kind="athlete"):
    return finish(services.open_todays(player, kind))


def set_clock(monkeypatch, family, day, at=time(12)):
    monkeypatch.setattr(timezone, "now", lambda: datetime.combine(day, at, family.zone).astimezone(UTC))
