"""The games on a file's sheets, whichever shape each table has."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from django.utils.translation import gettext as _

from games.catalog import GAME_TYPES
from games.ledger.sheets import limits
from games.ledger.sheets.reading import own_table
from games.ledger.sheets.reading.captions import Caption, GameNames, read_caption
from games.ledger.sheets.reading.cells import is_score, round_label
from games.ledger.sheets.reading.columns import Columns, columns_of
from games.ledger.sheets.reading.dates import looks_like_date
from games.ledger.sheets.reading.errors import Unreadable
from games.ledger.sheets.reading.grid import Grid, Place
from games.ledger.sheets.reading.interview import Interview
from games.ledger.sheets.reading.layout import Line, Table, lines_of, tables_in, turned
from games.ledger.sheets.reading.log import games_from_log
from games.ledger.sheets.reading.model import ReadGame
from games.ledger.sheets.reading.round_sheet import games_from_rounds
from games.ledger.sheets.reading.text import whole_number
from games.ledger.sheets.reading.words import Heading, game_named, heading, names_a_summary

LOWEST_LIKELY_TOTAL = 100


def games_from_grids(grids: list[Grid], interview: Interview) -> Iterator[ReadGame]:
    names, understood = GameNames(interview), False
    for grid in grids:
        if own_table.is_export(grid):
            understood = True
            yield from own_table.games_from_export(grid, interview)
        elif len(grids) == 1 or not _is_summary(grid, interview):
            lines = lines_of(grid)
            games = list(islice(_games(grid.name, lines, names, interview), limits.GAMES + 1))
            understood = understood or bool(games or names.skipped or interview.unanswered)
            if lines and not games and len(grids) > 1:
                _leave_out(grid.name, lines, interview)
            yield from games
    names.report()
    if not understood:
        raise Unreadable(
            _(
                "No scores were found. A sheet needs the players' names in one row with their scores below, "
                "or in one column with their scores to the right."
            )
        )


def _is_summary(grid: Grid, interview: Interview) -> bool:
    """A sheet called Overview or the like repeats the others, though one with dates could be a log."""
    if not names_a_summary(grid.name):
        return False
    if sum(looks_like_date(text) for row in grid.rows for text in row) > 1:
        question = _("By its name this sheet may only repeat the others. Should it be read?")
        choices = {"skip": _("No, leave the sheet out"), "read": _("Yes, it has games of its own")}
        return interview.ask(f"summary:{grid.name}", question, choices, Place(grid.name)) == "skip"
    interview.warn(_("By its name the sheet holds no game, and it was left out."), Place(grid.name))
    return True


def _leave_out(sheet: str, lines: list[Line], interview: Interview) -> None:
    if sum(sum(bool(whole_number(text)) for text in line.cells) > 1 for line in lines) > 1:
        question = _("The sheet has numbers, but no game that can be read. Go on without it?")
        interview.ask(f"sheet:{sheet}", question, {"skip": _("Yes, leave the sheet out")}, Place(sheet))
    else:
        interview.warn(_("The sheet has no scores, and was left out."), Place(sheet))


def _games(sheet: str, lines: list[Line], names: GameNames, interview: Interview) -> Iterator[ReadGame]:
    outer = replace(read_caption([sheet], Place(sheet), interview), notes=())
    for index, table in enumerate(part for whole in tables_in(sheet, lines) for part in turned(whole)):
        _refuse_scores_among(table)
        columns = columns_of(table, interview)
        titles = [text for line in table.captions for text in line.cells]
        titles += [text for text in table.header.cells if game_named(text) or looks_like_date(text)]
        caption = read_caption(titles, table.where, interview, outer)
        if index == 0:  # the sheet's title names the game for the tables further down, but a day is one table's
            year = caption.when if caption.when and caption.when.year_only else None
            outer = Caption(caption.kind, year or outer.when, year=caption.year)
        if not any(map(columns.has_scores, table.lines)):
            continue
        if _is_log(table, columns, caption, interview):
            yield from games_from_log(table, columns, caption, names, interview)
        else:
            yield from games_from_rounds(table, columns, caption, names, interview)


def _refuse_scores_among(table: Table) -> None:
    for line in table.captions:
        numbers = [whole_number(text) for text in line.cells if is_score(text)]
        if len(set(numbers) - {None}) > 1 and numbers != list(range(1, len(numbers) + 1)):
            raise Unreadable(_("There are scores here, but no names above them."), Place(table.sheet, line.number))


def _is_log(table: Table, columns: Columns, caption: Caption, interview: Interview) -> bool:
    """Whether each row is a game rather than a round. The labels tell, unless the scores contradict them."""
    lines = [line for line in table.lines if columns.has_scores(line) and not columns.sums_up(line)]
    labels = [text for line in lines for text in columns.texts(line, Heading.ROUND)]
    rows = [[whole_number(line[index]) for index in columns.players] for line in lines]
    dated = any(columns.text(line, Heading.DATE, Heading.YEAR) for line in lines)
    listed = any(columns.text(line, Heading.GAME) for line in lines)
    listed = listed or any(heading(text.rstrip("0123456789 ")) is Heading.GAME for text in labels[:1])
    if not rows or any(label and label.kind for label in map(round_label, labels)):
        return False
    all_high = all(score is None or score >= LOWEST_LIKELY_TOTAL for row in rows for score in row)
    all_high = all_high and all(sum(score is not None for score in row) > 1 for row in rows)
    someone_out = sum(0 in row for row in rows) * 2 > len(rows)
    races = [
        goal
        for kind, game in GAME_TYPES.items()
        if (goal := game.importing.race_to)
        and (caption.kind == kind or all((score or 0) <= goal for row in rows for score in row))
    ]
    whole_races = any(all(row.count(goal) == 1 for row in rows) for goal in races)
    counted = any(heading(table.header[index]) is Heading.ROUND for index in columns.others[Heading.ROUND])
    if (dated or listed) and not (labels and counted):
        named = any(game_named(columns.text(line, Heading.GAME)) for line in lines)
        days = {columns.text(line, Heading.DATE) for line in lines} - {""}
        if len(rows) < 3 or not someone_out or races or (named and len(days) > 1):
            return True
    elif len(rows) == 1 and not labels:
        return whole_races or (None not in rows[0] and not someone_out)
    elif not (all_high or whole_races) or len(rows) == 1:
        return False
    choices = {"games": _("A whole game"), "rounds": _("One round of a game")}
    question = _("What is each line of scores in this table?")
    return interview.ask(f"lines:{table.where.key}", question, choices, table.where) == "games"
