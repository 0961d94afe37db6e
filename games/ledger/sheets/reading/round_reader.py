"""The scores of one game on a round sheet, checked against its totals."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import add, le
from typing import cast

from django.utils.translation import gettext as _

from games.catalog import GameType
from games.definition import MOST_ROUNDS
from games.ledger.sheets import limits
from games.ledger.sheets.reading.cells import Cell, Empty, Label, number
from games.ledger.sheets.reading.errors import Unreadable, excerpt, wrong_total
from games.ledger.sheets.reading.grid import Place
from games.ledger.sheets.reading.interview import Interview
from games.ledger.sheets.reading.model import Round, Seat, agreed_rounds
from games.ledger.sheets.reading.roles import Role
from games.ledger.sheets.reading.table import Line, Table
from games.ledger.sheets.reading.text import whole_number

Rounds = Sequence[tuple[Cell, ...]]

# A step is a player's number followed by the next one. Points rise by chance for a few steps, but not for many.
STEPS_BY_CHANCE = 3
SHARE_OF_SLIPS = 0.1


@dataclass(slots=True)
class Row:
    line: Line
    text: str
    label: Label | None = None
    is_total: bool = False
    cells: tuple[Cell, ...] = ()
    points: tuple[int, ...] = ()
    """The cells, with 0 for an empty one."""

    def fill(self, cells: Iterable[Cell]) -> None:
        self.cells = tuple(cells)
        self.points = tuple([cell if isinstance(cell, int) else 0 for cell in self.cells])

    @property
    def is_played(self) -> bool:
        return not self.is_total and any(self.points)


@dataclass
class RoundReader:
    """Reads a plain game. One whose rules say more about a sheet overrides the public methods after `read`."""

    table: Table
    players: dict[int, str]
    """Each player's name, by column."""
    game: GameType
    where: Place
    interview: Interview

    def __post_init__(self) -> None:
        self.agreed = agreed_rounds(self.game, self.interview.rules_for(self.game.id))

    def read(self, rows: list[Row]) -> tuple[list[Seat], list[Round]]:
        """The seats and rounds. A sheet that was never filled in has neither."""
        highest = self.game.importing.highest_score
        for row in rows:
            values = tuple(map(whole_number, row.line.at(self.players)))
            points = cast(tuple[int, ...], values)
            if None not in values and min(points) >= 0 and max(points) <= highest:
                row.cells = row.points = points
            else:
                row.fill([self._cell(row, index) for index in self.players])
            if self.game.own and (named := self.game.importing.round_named(row.text)):
                row.label, row.is_total = Label(named), False
        rows = [row for row in rows if row.label or any(isinstance(cell, int) for cell in row.cells)]
        if not rows:
            return [], []
        rows = self._numbered(self._with_total_marked(rows))
        rows = self._without_running_totals(self._without_absentees(rows))
        played = [row for row in rows if row.is_played]
        if not played:
            return self._bare_totals(rows), []
        self._check_totals(rows)
        return self.seats_and_rounds([Seat(name) for name in self.players.values()], played)

    def seats_and_rounds(self, seats: list[Seat], played: list[Row]) -> tuple[list[Seat], list[Round]]:
        numbered = zip(self.round_numbers(played), played, strict=True)
        return seats, [Round.of(self.game, label, row.points) for label, row in numbered]

    def round_numbers(self, played: list[Row]) -> list[int]:
        labels = [row.label.number for row in played if row.label]
        known = self.agreed or range(1, (MOST_ROUNDS if self.game.own else limits.ROUNDS) + 1)
        for position, (row, label) in enumerate(zip(played, labels, strict=True)):
            if label not in known:
                raise Unreadable(self.no_such_round(label), self.table.place(row.line))
            if label in labels[:position]:
                problem = _("Round %(number)d is here for the second time.") % {"number": label}
                raise Unreadable(problem, self.table.place(row.line))
        return labels

    def no_such_round(self, label: int) -> str:
        return _("The game has no round %(number)d.") % {"number": label}

    def is_total(self, last: Row, above: list[Row]) -> bool:
        """A last line without a label is the total if the others have labels, or if it adds them up."""
        return _adds_up(last, above) or all(row.label for row in above)

    def stayed_away(self, seat: int, rows: list[Row], rounds: Rounds) -> bool:
        """Whether someone without a number in any round was not there."""
        return all(row.cells[seat] is Empty.BLANK for row in rows)

    def are_running_totals(self, rounds: Rounds, totals: tuple[Cell, ...] | None) -> bool:
        """Whether numbers that rise from round to round are running totals, and not each round's own points."""
        if totals:
            given = [(column, total) for column, total in zip(_columns(rounds), totals, strict=True) if len(column) > 1]
            summed = sum(sum(column) == total for column, total in given)
            carried = sum(column[-1] == total for column, total in given)
            if summed != carried:
                return carried > summed
        if (running := self.seem_running_totals(rounds, _steps(rounds))) is not None:
            return running
        question = _("The numbers rise from round to round. What are they?")
        choices = {"points": _("Each round's own points"), "running": _("Running totals")}
        return self.interview.ask(f"running:{self.where.key}", question, choices, self.where) == "running"

    def seem_running_totals(self, rounds: Rounds, steps: list[bool]) -> bool | None:
        """What the rounds alone say. With None, the user is asked."""
        return False if len(steps) <= STEPS_BY_CHANCE else None

    def _cell(self, row: Row, index: int) -> Cell:
        text, importing = row.line[index], self.game.importing
        if row.is_total and text.startswith("=") and whole_number(text) is None:
            return Empty.BLANK  # a sum that its spreadsheet has not worked out has nothing to disagree with
        return importing.read_score(text, self.players[index], self.table.place(row.line, index), self.interview)

    def _with_total_marked(self, rows: list[Row]) -> list[Row]:
        """A total may have no label, or one in words that are not known, such as `Final`."""
        after_labels = max((index + 1 for index, row in enumerate(rows) if row.label), default=len(rows) - 1)
        end = min(after_labels, len(rows) - 1) if rows[-1].text else len(rows) - 1
        above, last = rows[:end], rows[end]
        if len(above) < 2 or last.label or last.line.chosen or any(row.is_total for row in rows):
            return rows
        if not last.text:
            last.is_total = self.is_total(last, above)
        elif _adds_up(last, above) or (last.cells == above[-1].cells and _rise([row.cells for row in above])):
            last.is_total = True
            remark = _("The row adds up those above it, and was read as a total.")
            self.interview.warn_once(remark, self.table.place(last.line))
        last.line.role = Role.TOTAL if last.is_total else last.line.role
        return rows

    def _numbered(self, rows: list[Row]) -> list[Row]:
        """Each round with its number. One without a label that is understood follows the one before."""
        if any(row.label and row.label.number == 0 and row.is_played for row in rows):  # counted from 0
            for row in rows:
                row.label = row.label and Label(row.label.number + 1, row.label.kind)
        numbered, previous, labelled = [], 0, any(row.label for row in rows)
        last_known = max((row.line.number for row in rows if row.label or row.is_total), default=0)
        for row in rows:
            if row.is_total:
                numbered.append(row)
                continue
            if row.label is None and row.text and labelled:
                place, text = self.table.place(row.line), excerpt(row.text)
                if row.line.number > last_known and numbered[-1].is_total and not row.line.chosen:
                    row.line.role = Role.LEFT_OUT
                    self.interview.warn(_("“%(text)s” stands below the total, and was left out."), place, text=text)
                    continue
                self.interview.warn(
                    _("“%(text)s” was read as round %(number)d."), place, text=text, number=previous + 1
                )
            row.label = row.label or Label(previous + 1)
            numbered.append(row)
            previous = row.label.number
        return numbered

    def _without_absentees(self, rows: list[Row]) -> list[Row]:
        """Without the columns of those who never played, as on a sheet with the whole family's names on it."""
        if all(map(any, zip(*(row.points for row in rows), strict=True))):
            return rows
        rounds = [row.cells for row in rows if row.is_played]
        gone = {seat for seat in range(len(self.players)) if self._is_absent(seat, rows, rounds)}
        if not gone:
            return rows
        for seat, name in enumerate(self.players.values()):
            if seat in gone and rounds:
                self.interview.warn(_("%(name)s has no scores, and was left out of the game."), self.where, name=name)
        self.players = {index: name for seat, (index, name) in enumerate(self.players.items()) if seat not in gone}
        for row in rows:
            row.fill(cell for seat, cell in enumerate(row.cells) if seat not in gone)
        return rows

    def _is_absent(self, seat: int, rows: list[Row], rounds: Rounds) -> bool:
        if any(row.points[seat] for row in rows) or any(isinstance(cells[seat], int) for cells in rounds):
            return False
        return len(self.players) != 2 and self.stayed_away(seat, rows, rounds)

    def _without_running_totals(self, rows: list[Row]) -> list[Row]:
        rounds = [row for row in rows if row.is_played]
        cells = [row.cells for row in rounds]
        totals = rows[-1].cells if rows and rows[-1].is_total else None
        if not (_rise(cells) and self.are_running_totals(cells, totals)):
            return rows
        for row, points in zip(rounds, differences(cells), strict=True):
            row.fill(points)
            for (index, name), cell in zip(self.players.items(), points, strict=True):
                if number(cell) < 0:
                    problem = _("The sheet keeps running totals, but %(name)s's falls to “%(text)s”.")
                    place = self.table.place(row.line, index)
                    raise Unreadable(problem % {"name": name, "text": row.line[index]}, place)
        return rows

    def _check_totals(self, rows: list[Row]) -> None:
        """A total is the sum of all the rounds above it, or of those since the total before."""
        whole = _sums(rows, len(self.players))
        so_far, start = [0] * len(whole), 0
        for position in (position for position, row in enumerate(rows) if row.is_total):
            row, since, start = rows[position], _sums(rows[start:position], len(whole)), position
            so_far = list(map(add, so_far, since))
            for seat, (index, name) in enumerate(self.players.items()):
                allowed = (whole[seat],) if position in (0, len(rows) - 1) else (so_far[seat], since[seat])
                if isinstance(row.cells[seat], int) and row.points[seat] not in allowed:
                    raise wrong_total(name, row.line[index], allowed[0], self.table.place(row.line, index))

    def _bare_totals(self, rows: list[Row]) -> list[Seat]:
        totals = [row for row in rows if row.is_total and any(map(number, row.cells))]
        if not totals:
            return []
        if len({row.cells for row in totals}) > 1:
            raise Unreadable(_("There are two different totals, and no rounds."), self.table.place(totals[-1].line))
        cells = zip(self.players.values(), totals[0].cells, strict=True)
        return [Seat(name, total=number(cell)) for name, cell in cells]


def _sums(rows: list[Row], seats: int) -> list[int]:
    return list(map(sum, zip([0] * seats, *(row.points for row in rows if not row.is_total), strict=True)))


def _adds_up(last: Row, above: list[Row]) -> bool:
    """For at least half the players, so that a total with a slip in it is still checked."""
    sums = _sums(above, len(last.cells))
    return sum(total == cell for total, cell in zip(sums, last.cells, strict=True)) * 2 >= len(sums)


def _columns(rounds: Rounds) -> list[list[int]]:
    return [[cell for cell in column if cell and type(cell) is int] for column in zip(*rounds, strict=True)]


def _steps(rounds: Rounds) -> list[bool]:
    return [rises for column in _columns(rounds) for rises in map(le, column, column[1:])]


def _rise(rounds: Rounds) -> bool:
    """Whether the numbers could be running totals, with a slip or two."""
    steps = _steps(rounds)
    rising = bool(steps) and steps.count(False) <= max(len(steps) * SHARE_OF_SLIPS, len(steps) >= 6)
    return rising and all(number(cell) >= 0 for cells in rounds for cell in cells)


def differences(rounds: Rounds) -> Iterator[tuple[Cell, ...]]:
    """Each round's own points. A blank, a dash or a zero stays as it is: the total did not move."""
    before = [0] * len(rounds[0])
    for cells in rounds:
        yield tuple(number(cell) - total if number(cell) else cell for cell, total in zip(cells, before, strict=True))
        before = [number(cell) or total for cell, total in zip(cells, before, strict=True)]
