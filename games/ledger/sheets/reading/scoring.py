"""The scores of one game on a round sheet, checked against its totals."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from games.ledger.sheets import limits
from games.ledger.sheets.reading.blanks import settle_blanks
from games.ledger.sheets.reading.cells import Cell, Empty, highest_score, number, read_score
from games.ledger.sheets.reading.errors import Unreadable, excerpt, wrong_total
from games.ledger.sheets.reading.grid import Place
from games.ledger.sheets.reading.interview import Interview
from games.ledger.sheets.reading.labels import Label
from games.ledger.sheets.reading.layout import Line, Table
from games.ledger.sheets.reading.model import Round, Seat
from games.ledger.sheets.reading.running import differences, first_fall, keeps_running_totals
from games.ledger.sheets.reading.text import whole_number
from games.ledger.sheets.reading.words import ATHLETE
from games.rules.kort_og_lang.contracts import CONTRACTS


@dataclass(slots=True)
class Row:
    line: Line
    text: str
    label: Label | None = None
    is_total: bool = False
    cells: tuple[Cell, ...] = ()

    @property
    def is_played(self) -> bool:
        return not self.is_total and any(map(number, self.cells))


@dataclass
class Scoring:
    table: Table
    players: dict[int, str]
    """Each player's name, by column."""
    kind: str
    where: Place
    interview: Interview

    def read(self, rows: list[Row]) -> tuple[list[Seat], list[Round]]:
        """The seats and rounds. A sheet that was never filled in has neither."""
        for row in rows:
            row.cells = tuple([self._cell(row, index) for index in self.players])
        rows = [row for row in rows if row.label or any(isinstance(cell, int) for cell in row.cells)]
        if not rows:
            return [], []
        rows = self._numbered(self._with_total_marked(rows))
        rows = self._without_running_totals(self._without_absentees(rows))
        played = [row for row in rows if row.is_played]
        if not played:
            return self._bare_totals(rows), []
        self._check_totals(rows)
        seats = [Seat(name) for name in self.players.values()]
        return self._medals(seats, played) if self.kind == ATHLETE else (seats, self._contracts(played))

    def _cell(self, row: Row, index: int) -> Cell:
        text = row.line[index]
        value = whole_number(text)
        if value is not None and 0 <= value <= highest_score(self.kind):
            return value
        if value is None and row.is_total and text.startswith("="):
            return Empty.BLANK  # a sum that its spreadsheet has not worked out has nothing to disagree with
        return read_score(text, self.kind, self.players[index], self.table.place(row.line, index), self.interview)

    def _with_total_marked(self, rows: list[Row]) -> list[Row]:
        """A last line without a label is the total if the others have labels, or if it adds them up."""
        *above, last = rows
        if len(above) < 2 or last.text or any(row.is_total for row in rows):
            return rows
        if self.kind == ATHLETE:
            is_total = all(sum(map(number, row.cells)) == 1 for row in above) and sum(map(number, last.cells)) > 1
        else:
            sums = [sum(map(number, column)) for column in zip(*(row.cells for row in above), strict=True)]
            agreeing = sum(total == cell for total, cell in zip(sums, last.cells, strict=True))
            stands_apart = agreeing * 2 >= len(sums) or all(row.label for row in above)
            is_total = len(above) == len(CONTRACTS) or (stands_apart and all(map(number, last.cells)))
        return [*above, replace(last, is_total=is_total)]

    def _numbered(self, rows: list[Row]) -> list[Row]:
        """Each round with its number. One without a label that is understood follows the one before."""
        numbered, previous, labelled = [], 0, any(row.label for row in rows)
        last_known = max((row.line.number for row in rows if row.label or row.is_total), default=0)
        for row in rows:
            if row.is_total:
                numbered.append(row)
                continue
            if row.label is None and row.text and labelled:
                place, text = self.table.place(row.line), excerpt(row.text)
                if row.line.number > last_known and numbered[-1].is_total:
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
        rounds = [row.cells for row in rows if row.is_played]
        gone = {seat for seat in range(len(self.players)) if self._stayed_away(seat, rows, rounds)}
        if not gone:
            return rows
        for seat, name in enumerate(self.players.values()):
            if seat in gone and rounds:
                self.interview.warn(_("%(name)s has no scores, and was left out of the game."), self.where, name=name)
        self.players = {index: name for seat, (index, name) in enumerate(self.players.items()) if seat not in gone}
        return [replace(row, cells=tuple(c for seat, c in enumerate(row.cells) if seat not in gone)) for row in rows]

    def _stayed_away(self, seat: int, rows: list[Row], rounds: list[tuple[Cell, ...]]) -> bool:
        if any(number(row.cells[seat]) for row in rows) or any(isinstance(cells[seat], int) for cells in rounds):
            return False
        if len(self.players) == 2:
            return False
        if self.kind == ATHLETE:
            blank = all(row.cells[seat] is Empty.BLANK for row in rows)
            return blank and not (rounds and self._played_without_medals(seat))
        # In a very short game, one player can go out of every round.
        return len(rounds) not in (1, 2, 3) or any([*map(number, cells)].count(0) > 1 for cells in rounds)

    def _played_without_medals(self, seat: int) -> bool:
        name = list(self.players.values())[seat]
        question = _("%(name)s has nothing written. Did %(name)s play?") % {"name": name}
        choices = {"yes": _("Yes, and won no medal"), "no": _("No")}
        return self.interview.ask(f"played:{self.where.key}:{seat + 1}", question, choices, self.where) == "yes"

    def _without_running_totals(self, rows: list[Row]) -> list[Row]:
        rounds = [row for row in rows if row.is_played]
        cells = [row.cells for row in rounds]
        totals = rows[-1].cells if rows and rows[-1].is_total else None
        if not keeps_running_totals(cells, totals, self.kind, self.where, self.interview):
            return rows
        if fall := first_fall(cells):
            row, (index, name) = rounds[fall[0]], list(self.players.items())[fall[1]]
            problem = _("The sheet keeps running totals, but %(name)s's falls to “%(text)s”.")
            raise Unreadable(problem % {"name": name, "text": row.line[index]}, self.table.place(row.line, index))
        own = {row.line.number: points for row, points in zip(rounds, differences(cells), strict=True)}
        return [replace(row, cells=own.get(row.line.number, row.cells)) for row in rows]

    def _check_totals(self, rows: list[Row]) -> None:
        """A total is the sum of all the rounds above it, or of those since the total before."""
        for seat, (index, name) in enumerate(self.players.items()):
            whole = sum(number(row.cells[seat]) for row in rows if not row.is_total)
            so_far = since = 0
            for position, row in enumerate(rows):
                cell = row.cells[seat]
                if not row.is_total:
                    so_far, since = so_far + number(cell), since + number(cell)
                    continue
                allowed = (whole,) if position in (0, len(rows) - 1) else (so_far, since)
                if isinstance(cell, int) and cell not in allowed:
                    raise wrong_total(name, row.line[index], allowed[0], self.table.place(row.line, index))
                since = 0

    def _bare_totals(self, rows: list[Row]) -> list[Seat]:
        totals = [row for row in rows if row.is_total and any(map(number, row.cells))]
        if not totals:
            return []
        if len({row.cells for row in totals}) > 1:
            raise Unreadable(_("There are two different totals, and no rounds."), self.table.place(totals[-1].line))
        cells = zip(self.players.values(), totals[0].cells, strict=True)
        return [Seat(name, total=number(cell)) for name, cell in cells]

    def _medals(self, seats: list[Seat], played: list[Row]) -> tuple[list[Seat], list[Round]]:
        scores = [tuple(map(number, row.cells)) for row in played]
        if all(sum(medals) == 1 for medals in scores) and len(scores) <= limits.ROUNDS:
            return seats, [Round(medals, out=medals.index(1)) for medals in scores]
        for row, medals in zip(played, scores, strict=True):
            if max(medals) > 1 and len(played) > 1:
                index, name = list(self.players.items())[medals.index(max(medals))]
                problem = _("%(name)s has “%(text)s”, but a round of the medal game gives one medal.")
                raise Unreadable(problem % {"name": name, "text": row.line[index]}, self.table.place(row.line, index))
        self.interview.warn(_("The sheet does not show the order of the medals, so only totals are kept."), self.where)
        totals = map(sum, zip(*scores, strict=True))
        return [replace(seat, total=total) for seat, total in zip(seats, totals, strict=True)], []

    def _contracts(self, played: list[Row]) -> list[Round]:
        contracts = [row.label.number for row in played if row.label]
        for position, (row, contract) in enumerate(zip(played, contracts, strict=True)):
            if contract not in CONTRACTS:
                raise Unreadable(_("Kort og lang has no more than twelve rounds."), self.table.place(row.line))
            if contract in contracts[:position]:
                problem = _("Round %(number)d is here for the second time.") % {"number": contract}
                raise Unreadable(problem, self.table.place(row.line))
        places = [self.table.place(row.line) for row in played]
        names = list(self.players.values())
        return settle_blanks([row.cells for row in played], names, contracts, places, self.where, self.interview)
