"""A log: one game a row, with its date and each player's total."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from games.catalog import GameType
from games.ledger.sheets.reading.captions import Caption, Diary
from games.ledger.sheets.reading.cells import read_cell
from games.ledger.sheets.reading.dates import WrittenDate
from games.ledger.sheets.reading.errors import Unreadable, excerpt
from games.ledger.sheets.reading.game_names import GameNames
from games.ledger.sheets.reading.interview import Interview
from games.ledger.sheets.reading.model import ReadGame, Seat, ranking, ranking_with_winners
from games.ledger.sheets.reading.numbers import keep_growing
from games.ledger.sheets.reading.roles import Role
from games.ledger.sheets.reading.table import Line, Table
from games.ledger.sheets.reading.text import name_key, tidy_note, whole_number
from games.ledger.sheets.reading.words import TICKS, Heading, heading


def games_from_log(table: Table, caption: Caption, games: GameNames, interview: Interview) -> Iterator[ReadGame]:
    return _Log(table, caption, games, interview).read()


class _Log:
    def __init__(self, table: Table, caption: Caption, games: GameNames, interview: Interview) -> None:
        self.table, self.games, self.interview = table, games, interview
        self.diary = Diary(table, caption, games, interview)
        lines, columns = table.scored_lines, table.score_columns
        numbers = [[whole_number(line[index]) for index in columns] for line in lines]
        rows = [list(filter(None, row)) for row in numbers]
        self.highest = max((max(row) for row in rows if row), default=0)
        self.games_with_zero = sum(0 in row for row in numbers)
        if not table.names and keep_growing(numbers):
            remark = _("The numbers only grow from row to row, like running totals. Each row was read as one game.")
            interview.warn(remark, table.where)
        named = [games.named(table.text(line, Role.GAME) or table.facts.game) for line in lines]
        self.names_ours = any(named) or bool(table.facts.game and games.skipped)
        self.holds_places = table.facts.holds_places or self._ask_if_places(rows, [caption.game or games.given, *named])
        self.winner_columns = table.by_role[Role.WINNER] + [
            index for index in table.names if heading(table.header[index]) is Heading.WINNER
        ]

    def read(self) -> Iterator[ReadGame]:
        for line in self.table.lines:
            if line.role is Role.GAME:
                when, game_type = self.diary.date(line), self._game_type(line)
                if game_type and (game := self._game(line, game_type, when)):
                    yield game
            elif line.role is Role.NOTE and self.table.text(line, Role.WINNER):
                self.interview.warn(_("The game has no scores, and was left out."), self.table.place(line))
            elif line.role is Role.NOTE:
                self.diary.pass_by(line)

    def _ask_if_places(self, rows: list[list[int]], named: list[GameType | None]) -> bool:
        ranked = all(row == [sorted(row).index(score) + 1 for score in row] for row in rows)
        could_be_totals = len(rows) < 3 and (named[0] is None or named[0].importing.has_low_totals)
        is_known = any(named) and all(game.scoring.by_places for game in named if game)
        if not ranked or self.highest < 2 or could_be_totals or is_known:
            return False
        question = _("The numbers in this table are 1, 2 and so on. What are they?")
        choices = {"places": _("Places"), "scores": _("Points or medals")}
        return self.interview.ask(f"places:{self.table.where.key}", question, choices, self.table.where) == "places"

    def _game_type(self, line: Line) -> GameType | None:
        if name := self.diary.game(line) or self.table.facts.game:
            return self.games.of_play(name, doubtful=not self.names_ours)
        return self.diary.section.game or self.games.ask(self.highest)

    def _game(self, line: Line, game_type: GameType, when: WrittenDate) -> ReadGame | None:
        table, importing, seats = self.table, game_type.importing, []
        where = table.where if table.facts.holds_places else table.place(line)
        winners = [line[index] for index in self.winner_columns if line[index]][:1]
        for index, name in table.players_in(line).items():
            score: object = whole_number(line[index])
            if winners and not self.highest and line[index].casefold() in TICKS:
                seats.append(Seat(name))  # a tick for everyone who played
            elif not (isinstance(score, int) and 0 <= score <= importing.highest_score):
                cell = line[index], name, table.place(line, index)
                score = read_cell(*cell) if self.holds_places else importing.read_score(*cell, self.interview)
            if isinstance(score, int) and not (seats and seats[-1] == Seat(name)):
                seats.append(Seat(name, place=score or None) if self.holds_places else Seat(name, total=score))
        if len(seats) < 2:
            question = _("Fewer than two players have a score here. Go on without this game?")
            if seats:
                self.interview.ask(f"alone:{where.key}", question, {"skip": _("Yes, leave it out")}, where)
            return None
        game = ReadGame.of(game_type, when, where, seats)
        game.notes = tidy_note("\n".join([*table.texts(line, Role.NOTE), *table.facts.notes]))
        importing.check_logged_zeros(game, self.games_with_zero, self.interview)
        if winners and not self.holds_places:
            heed_winners(game, winners, self.interview)
        importing.infer_house_rules(game, self.interview)
        return game


def heed_winners(game: ReadGame, winners: Sequence[str], interview: Interview) -> None:
    """Where a column names the winner, and the scores do not tell or tell otherwise."""
    text = ", ".join(winners)
    named = {name_key(text), *re.split(r"\s*[,/&+;]\s*|\s+(?:and|og|och)\s+", name_key(text))}
    won = [name_key(seat.name) in named for seat in game.seats]
    by_scores = ranking(game.game_type, game.totals)
    if not any(by_scores) and not any(won):
        problem = _("The winner, “%(name)s”, is not among those who played.")
        raise Unreadable(problem % {"name": excerpt(text)}, game.where)
    if all(place == 1 for place, winner in zip(by_scores, won, strict=True) if winner):
        return
    if any(by_scores):
        question = _("The winner is given as %(name)s, but by the scores it is %(other)s. Which holds?")
        question %= {"name": excerpt(text), "other": ", ".join(game.winners)}
        choices = {"scores": _("The scores"), "named": _("The winner that is given")}
        if interview.ask(f"winner:{game.where.key}", question, choices, game.where) == "scores":
            return
    places = ranking_with_winners(game.game_type, game.totals, won)
    game.seats = [replace(seat, place=place) for seat, place in zip(game.seats, places, strict=True)]
