"""The medal game on a score sheet: a row for each medal, running totals, or totals alone."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from games.ledger.sheets import limits
from games.ledger.sheets.reading.cells import Cell, number
from games.ledger.sheets.reading.errors import Unreadable
from games.ledger.sheets.reading.grid import Place
from games.ledger.sheets.reading.importing import Importing
from games.ledger.sheets.reading.interview import Interview
from games.ledger.sheets.reading.model import ReadGame, Round, Seat
from games.ledger.sheets.reading.round_reader import RoundReader, Rounds, Row, differences
from games.ledger.sheets.reading.words import TICKS, Heading

MEDALS_TO_WIN = 5
MEDALS_IN_THE_BOX = 25


class MedalReader(RoundReader):
    def seats_and_rounds(self, seats: list[Seat], played: list[Row]) -> tuple[list[Seat], list[Round]]:
        scores = [tuple(map(number, row.cells)) for row in played]
        if _one_medal_each(scores) and len(scores) <= limits.ROUNDS:
            return seats, [Round(medals, out=medals.index(1)) for medals in scores]
        for row, medals in zip(played, scores, strict=True):
            if max(medals) > 1 and len(played) > 1:
                index, name = list(self.players.items())[medals.index(max(medals))]
                problem = _("%(name)s has “%(text)s”, but a round of the medal game gives one medal.")
                raise Unreadable(problem % {"name": name, "text": row.line[index]}, self.table.place(row.line, index))
        self.interview.warn(_("The sheet does not show the order of the medals, so only totals are kept."), self.where)
        totals = map(sum, zip(*scores, strict=True))
        return [replace(seat, total=total) for seat, total in zip(seats, totals, strict=True)], []

    def is_total(self, last: Row, above: list[Row]) -> bool:
        return _one_medal_each([row.cells for row in above]) and sum(map(number, last.cells)) > 1

    def stayed_away(self, seat: int, rows: list[Row], rounds: Rounds) -> bool:
        return super().stayed_away(seat, rows, rounds) and not (rounds and self._played_without_medals(seat))

    def _played_without_medals(self, seat: int) -> bool:
        name = list(self.players.values())[seat]
        question = _("%(name)s has nothing written. Did %(name)s play?") % {"name": name}
        choices = {"yes": _("Yes, and won no medal"), "no": _("No")}
        return self.interview.ask(f"played:{self.where.key}:{seat + 1}", question, choices, self.where) == "yes"

    def are_running_totals(self, rounds: Rounds, totals: tuple[Cell, ...] | None) -> bool:
        several = any(number(cell) > 1 for cells in rounds for cell in cells)
        return several or (not _one_medal_each(rounds) and _one_medal_each(list(differences(rounds))))


def _one_medal_each(rounds: Rounds) -> bool:
    return all(sum(map(number, cells)) == 1 for cells in rounds)


class AthleteImporting(Importing):
    other_names = (
        r"^athlete\b|\bidrotts?(?:person|man|kvinna)|\bidretts?(?:utover|person|mann)",
        r"\barets idrottare\b|\bmedal game\b|\bmedalje?sp[ie]ll?(?:et)?\b",
    )
    headings = {Heading.ROUND: "medal, medalje, medalj", Heading.POINTS: "medals, medaljer"}
    round_words = ("medal", "medalje?")
    units = ("medals?", "medalj(?:e|er)?")
    race_to = MEDALS_TO_WIN
    highest_score = MEDALS_IN_THE_BOX
    round_reader = MedalReader

    def read_score(self, text: str, name: str, place: Place, interview: Interview) -> Cell:
        ticks = text.casefold().replace(" ", "").replace("\ufe0f", "")
        if 0 < len(ticks) <= MEDALS_TO_WIN and set(ticks) <= TICKS:
            return len(ticks)
        score = super().read_score(text, name, place, interview)
        if not 0 <= number(score) <= MEDALS_IN_THE_BOX:
            problem = _("%(name)s cannot have %(count)d medals. Is this really Athlete of the Year?")
            raise Unreadable(problem % {"name": name, "count": score}, place)
        return score

    def infer_house_rules(self, game: ReadGame, interview: Interview) -> None:
        known = [total for total in game.totals if total is not None]
        if len(known) < len(game.seats):
            return
        most = max(known)
        if most > MEDALS_TO_WIN:
            interview.warn(_("Someone has %(count)d medals, though five end the game."), game.where, count=most)
        elif most < MEDALS_TO_WIN:
            game.short = True
            interview.warn(_("Nobody has five medals, so the game is marked as ended early."), game.where)

    def score_record(self, game: ReadGame, first: Any, last: Any) -> None:
        if any(first.totals):  # it starts with medals already won, in an unknown order
            game.seats = [replace(seat, total=total) for seat, total in zip(game.seats, last.totals, strict=True)]
        else:
            super().score_record(game, first, last)
