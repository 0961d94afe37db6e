"""Empty cells in kort og lang. One in a round is the player who went out; any more need an answer."""

from collections.abc import Sequence
from itertools import takewhile

from django.utils.translation import gettext as _

from games.ledger.sheets.reading.cells import Cell, Empty, number
from games.ledger.sheets.reading.grid import Place
from games.ledger.sheets.reading.interview import Interview
from games.ledger.sheets.reading.model import Round

# Blanks are taken for a streak of going out unless the odds against it are longer than this.
LONGEST_ODDS = 200


def settle_blanks(
    rows: Sequence[tuple[Cell, ...]],
    names: list[str],
    contracts: list[int],
    places: list[Place],
    where: Place,
    interview: Interview,
) -> list[Round]:
    rounds: list[list[Cell | None]] = [list(cells) for cells in rows]
    for seat, name in enumerate(names):
        for late in (False, True):
            run = _unexplained(rows, seat, from_start=late)
            if run and len(run) < len(rows):
                key = f"{'late' if late else 'left'}:{where.key}:{seat + 1}"
                absent = _ask_if_absent(key, name, contracts[run[-1]], late, where, interview)
                for position in run:
                    rounds[position][seat] = None if absent else 0
    return [
        _round(cells, names, contract, place, interview)
        for cells, contract, place in zip(rounds, contracts, places, strict=True)
    ]


def _unexplained(rows: Sequence[tuple[Cell, ...]], seat: int, *, from_start: bool) -> list[int]:
    """The empty cells at one end of a column, unless going out explains them."""
    positions = range(len(rows))[:: 1 if from_start else -1]
    run = list(takewhile(lambda position: isinstance(rows[position][seat], Empty), positions))
    if not run:
        return []

    def another_is_out(position: int) -> bool:
        return any(not number(cell) for other, cell in enumerate(rows[position]) if other != seat)

    shared = list(takewhile(another_is_out, run))
    if len(shared) > 1:
        return shared
    others = [cell for position, cells in enumerate(rows) if position not in run for cell in cells]
    out_is_written = Empty.BLANK not in others and any(not number(cell) for cell in others)
    blank = all(rows[position][seat] is Empty.BLANK for position in run)
    unlikely = len(run) > 1 if out_is_written else len(rows[0]) ** len(run) > LONGEST_ODDS
    return run if blank and unlikely else []


def _ask_if_absent(key: str, name: str, contract: int, late: bool, where: Place, interview: Interview) -> bool:
    if late:
        question = _("%(name)s has no scores until after round %(number)d. Why?")
        absent = _("%(name)s joined late")
    else:
        question = _("%(name)s has no scores from round %(number)d on. Why?")
        absent = _("%(name)s left the game")
    values = {"name": name, "number": contract}
    choices = {"absent": absent % values, "zero": _("%(name)s got 0 points in those rounds") % values}
    return interview.ask(key, question % values, choices, where) == "absent"


def _round(cells: list[Cell | None], names: list[str], contract: int, place: Place, interview: Interview) -> Round:
    pointless = [seat for seat, cell in enumerate(cells) if cell is not None and not number(cell)]
    empty = [seat for seat in pointless if isinstance(cells[seat], Empty)]
    if empty and len(pointless) > 1:
        question = _("In round %(number)d, %(names)s have no points. Who went out?")
        question %= {"number": contract, "names": ", ".join(names[seat] for seat in pointless)}
        written = [seat for seat in pointless if seat not in empty]
        choices = {
            str(seat + 1): _("%(name)s went out, and an empty cell beside it is a missed round") % {"name": names[seat]}
            for seat in written or empty
        }
        answer = interview.ask(f"out:{place.key}", question, choices | {"zero": _("They all got 0 points")}, place)
        if answer != "zero":
            pointless = [int(answer) - 1]
            cells = [None if seat in empty and seat not in pointless else cell for seat, cell in enumerate(cells)]
    elif not pointless:
        interview.warn(_("Nobody went out in round %(number)d."), place, number=contract)
    elif len(pointless) > 1:
        interview.warn(_("More than one player has 0 points in round %(number)d."), place, number=contract)
    scores = tuple(None if cell is None else number(cell) for cell in cells)
    return Round(scores, contract, pointless[0] if len(pointless) == 1 else None)
