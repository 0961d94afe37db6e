"""A log: one game a row, with its date and each player's total."""

import re
from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from games.catalog import GAME_TYPES
from games.ledger.sheets.reading.captions import Caption, GameNames, ask_kind, date_for, read_caption
from games.ledger.sheets.reading.cells import is_score, read_cell
from games.ledger.sheets.reading.columns import Columns
from games.ledger.sheets.reading.dates import WrittenDate, cell_date, date_in_year, not_a_date
from games.ledger.sheets.reading.errors import Unreadable, excerpt
from games.ledger.sheets.reading.interview import DATE, GAME, Interview
from games.ledger.sheets.reading.layout import Line, Table
from games.ledger.sheets.reading.model import ReadGame, Seat, ranking, ranking_with_winners
from games.ledger.sheets.reading.text import name_key, tidy_note, whole_number
from games.ledger.sheets.reading.words import DITTO_MARKS, TICKS, Heading, game_named, heading


def games_from_log(
    table: Table, columns: Columns, caption: Caption, names: GameNames, interview: Interview
) -> Iterator[ReadGame]:
    return _Log(table, columns, caption, names, interview).games()


class _Log:
    def __init__(self, table: Table, columns: Columns, caption: Caption, names: GameNames, interview: Interview):
        self.table, self.columns, self.names, self.interview = table, columns, names, interview
        self.title = self.section = caption
        self.date_above: WrittenDate | None = None
        self.game_above = ""
        lines = [line for line in table.lines if self._is_game(line)]
        rows = [[score for index in columns.players if (score := whole_number(line[index]))] for line in lines]
        self.highest = max((score for row in rows for score in row), default=0)
        self.games_with_zero = sum(any(whole_number(line[seat]) == 0 for seat in columns.players) for line in lines)
        self.names_ours = any(game_named(columns.text(line, Heading.GAME)) for line in lines)
        self.holds_places = self._ask_if_places(rows)
        self.sum_line = lines[-1] if len(lines) > 2 and self._adds_up(lines) else None

    def games(self) -> Iterator[ReadGame]:
        for line in self.table.lines:
            if self._is_game(line) and line is not self.sum_line:
                when, kind = self._date(line), self._kind(line)
                if kind and (game := self._game(line, kind, when)):
                    yield game
            elif not self.columns.has_scores(line):
                self._read_section(line)

    def _is_game(self, line: Line) -> bool:
        if self.columns.sums_up(line):
            return False
        filled = sum(bool(line[index]) for index in self.columns.players)
        return self.columns.has_scores(line) or (filled > 1 and bool(self.columns.text(line, Heading.DATE)))

    def _adds_up(self, lines: list[Line]) -> bool:
        """Whether the last line is a sum without a label."""
        return not self.columns.text(lines[-1], Heading.DATE) and all(
            sum(whole_number(line[index]) or 0 for line in lines[:-1]) == (whole_number(lines[-1][index]) or 0)
            for index in self.columns.players
        )

    def _read_section(self, line: Line) -> None:
        """A line such as `2019`, or a game's name, holds for the games below it."""
        texts = list(filter(None, line.cells))
        if self.columns.text(line, Heading.WINNER) and not self.columns.sums_up(line):
            self.interview.warn(_("The game has no scores, and was left out."), self.table.place(line))
        elif len(texts) == 1:
            found = read_caption(texts, self.table.place(line), self.interview)
            self.section = Caption(found.kind or self.section.kind, found.when or self.section.when)
            self.date_above = None if found.when else self.date_above

    def _ask_if_places(self, rows: list[list[int]]) -> bool:
        ranked = all(row == [sorted(row).index(score) + 1 for score in row] for row in rows)
        game = GAME_TYPES.get(self.title.kind or self.interview.answers.get(GAME, ""))
        could_be_totals = len(rows) < 3 and (game is None or game.importing.has_low_totals)
        if not ranked or self.highest < 2 or could_be_totals:
            return False
        question = _("The numbers in this table are 1, 2 and so on. What are they?")
        choices = {"places": _("Places"), "scores": _("Points or medals")}
        return self.interview.ask(f"places:{self.table.where.key}", question, choices, self.table.where) == "places"

    def _date(self, line: Line) -> WrittenDate:
        texts = self.columns.texts(line, Heading.DATE) + self.columns.texts(line, Heading.YEAR)
        if texts and texts[0].casefold() not in DITTO_MARKS:
            self.date_above = self._written_date(line, texts)
            return self.date_above
        if self.date_above and (texts or self._blank_means_same_day(line)):
            return self.date_above
        return date_for(Caption() if self.date_above else self.section, self.table.where, self.interview)

    def _written_date(self, line: Line, texts: list[str]) -> WrittenDate:
        today = self.interview.today
        found = [written for text in texts if (written := cell_date(text, today))]
        if day := next((written for written in found if not written.year_only), None):
            return day
        if year := next(iter(found), self.section.when):
            month = self.columns.text(line, Heading.MONTH)
            for text in [*texts, f"{texts[0].rstrip('.')}.{month}"]:
                if day := date_in_year(text, year.first_reading.year, today):
                    return day
        if not found:
            index = line.cells.index(texts[0])
            raise not_a_date(texts[0], self.table.place(line, index))
        return found[0]

    def _blank_means_same_day(self, line: Line) -> bool:
        if self.interview.given_date(DATE) and "blank-date" not in self.interview.answers:
            return False
        question = _("This game has no date. When were the games without a date played?")
        choices = {"above": _("On the same day as the game above"), "other": _("On a day that I will give")}
        return self.interview.ask("blank-date", question, choices, self.table.place(line)) == "above"

    def _kind(self, line: Line) -> str | None:
        texts = self.columns.texts(line, Heading.GAME)
        name = next((text for text in texts if not is_score(text) and not _numbers_a_game(text)), "")
        self.game_above = name = self.game_above if name.casefold() in DITTO_MARKS else name
        if name:
            return self.names.kind_of(name, doubtful=not self.names_ours)
        return self.section.kind or ask_kind(self.highest, self.interview)

    def _game(self, line: Line, kind: str, when: WrittenDate) -> ReadGame | None:
        where, winners = self.table.place(line), self.columns.text(line, Heading.WINNER)
        importing, seats = GAME_TYPES[kind].importing, []
        for index, name in self.columns.players.items():
            if winners and not self.highest and line[index].casefold() in TICKS:
                seats.append(Seat(name))  # a tick for everyone who played
                continue
            cell = line[index], name, self.table.place(line, index)
            score = read_cell(*cell) if self.holds_places else importing.read_score(*cell, self.interview)
            if isinstance(score, int):
                seats.append(Seat(name, place=score or None) if self.holds_places else Seat(name, total=score))
        if len(seats) < 2:
            question = _("Fewer than two players have a score here. Go on without this game?")
            if seats:
                self.interview.ask(f"alone:{where.key}", question, {"skip": _("Yes, leave it out")}, where)
            return None
        notes = tidy_note("\n".join(self.columns.texts(line, Heading.NOTES)))
        game = ReadGame(kind, when, where, seats, notes=notes)
        importing.check_logged_zeros(game, self.games_with_zero, self.interview)
        if winners and not self.holds_places:
            self._heed_winners(game, winners)
        importing.infer_house_rules(game, self.interview)
        return game

    def _heed_winners(self, game: ReadGame, text: str) -> None:
        named = {name_key(text), *re.split(r"\s*[,/&+;]\s*|\s+(?:and|og|och)\s+", name_key(text))}
        won = [name_key(seat.name) in named for seat in game.seats]
        by_scores = ranking(game.kind, game.totals)
        if not any(by_scores) and not any(won):
            problem = _("The winner, “%(name)s”, is not among those who played.")
            raise Unreadable(problem % {"name": excerpt(text)}, game.where)
        if all(place == 1 for place, winner in zip(by_scores, won, strict=True) if winner):
            return
        if any(by_scores):
            question = _("The winner is given as %(name)s, but by the scores it is %(other)s. Which holds?")
            question %= {"name": excerpt(text), "other": ", ".join(game.winners)}
            choices = {"scores": _("The scores"), "named": _("The winner that is given")}
            if self.interview.ask(f"winner:{game.where.key}", question, choices, game.where) == "scores":
                return
        places = ranking_with_winners(game.kind, game.totals, won)
        game.seats = [replace(seat, place=place) for seat, place in zip(game.seats, places, strict=True)]


def _numbers_a_game(text: str) -> bool:
    return text[-1].isdigit() and heading(text.rstrip("0123456789 ")) in (Heading.GAME, Heading.ROUND)
