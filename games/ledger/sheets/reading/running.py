"""Telling a sheet of running totals from one with each round's own points."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from django.utils.translation import gettext as _

from games.ledger.sheets.reading.cells import Cell, number
from games.ledger.sheets.reading.grid import Place
from games.ledger.sheets.reading.interview import Interview
from games.ledger.sheets.reading.words import ATHLETE

Rounds = Sequence[tuple[Cell, ...]]

# A step is a player's number followed by the next one. Points rise by chance for a few steps, but not for many.
STEPS_BY_CHANCE = 3
STEPS_FOR_CERTAIN = 20
SHARE_OF_SLIPS = 0.1


def keeps_running_totals(
    rounds: Rounds, totals: tuple[Cell, ...] | None, kind: str, where: Place, interview: Interview
) -> bool:
    columns = [[number(cell) for cell in column if number(cell)] for column in zip(*rounds, strict=True)]
    steps = [later >= earlier for column in columns for earlier, later in pairwise(column)]
    if any(score < 0 for column in columns for score in column):
        return False
    if not steps or steps.count(False) > max(len(steps) * SHARE_OF_SLIPS, len(steps) >= 6):
        return False
    if kind == ATHLETE:
        return any(score > 1 for column in columns for score in column) or (
            not _is_regular(rounds, kind) and _is_regular(list(differences(rounds)), kind)
        )
    if totals:
        given = [(column, total) for column, total in zip(columns, totals, strict=True) if len(column) > 1]
        summed = sum(sum(column) == total for column, total in given)
        carried = sum(column[-1] == total for column, total in given)
        if summed != carried:
            return carried > summed
    as_points, as_totals = _is_regular(rounds, kind), _is_regular(list(differences(rounds)), kind)
    if all(steps) and ((as_totals and not as_points) or len(steps) >= STEPS_FOR_CERTAIN):
        return True
    if as_points and (len(steps) <= STEPS_BY_CHANCE or (not all(steps) and len(steps) < STEPS_FOR_CERTAIN)):
        return False
    if not as_points and len(steps) >= STEPS_FOR_CERTAIN:
        return True
    question = _("The numbers rise from round to round. What are they?")
    choices = {"points": _("Each round's own points"), "running": _("Running totals")}
    return interview.ask(f"running:{where.key}", question, choices, where) == "running"


def differences(rounds: Rounds) -> Iterator[tuple[Cell, ...]]:
    """Each round's own points. A blank, a dash or a zero stays as it is: the total did not move."""
    before = [0] * len(rounds[0])
    for cells in rounds:
        yield tuple(number(cell) - total if number(cell) else cell for cell, total in zip(cells, before, strict=True))
        before = [number(cell) or total for cell, total in zip(cells, before, strict=True)]


def first_fall(rounds: Rounds) -> tuple[int, int] | None:
    """The round and the seat where a running total first goes down."""
    for position, cells in enumerate(differences(rounds)):
        for seat, cell in enumerate(cells):
            if number(cell) < 0:
                return position, seat
    return None


def _is_regular(rounds: Rounds, kind: str) -> bool:
    """Whether every round is as the rules have it: one medal won, or one player out."""
    scores = [list(map(number, cells)) for cells in rounds]
    return all(sum(row) == 1 if kind == ATHLETE else 0 in row for row in scores)
