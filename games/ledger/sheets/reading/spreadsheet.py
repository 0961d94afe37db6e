"""The games on a file's sheets: the tables are found, columns and rows get their roles, and the roles are read."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from django.utils.translation import gettext as _

from games.ledger.sheets import limits
from games.ledger.sheets.reading import own_table
from games.ledger.sheets.reading.captions import Caption, Diary, read_caption
from games.ledger.sheets.reading.cells import is_score
from games.ledger.sheets.reading.columns import give_column_roles
from games.ledger.sheets.reading.dates import looks_like_date, past_new_year
from games.ledger.sheets.reading.errors import Unreadable, excerpt
from games.ledger.sheets.reading.game_names import GameNames
from games.ledger.sheets.reading.grid import Grid, Place
from games.ledger.sheets.reading.interview import Interview
from games.ledger.sheets.reading.layout import sheet_of
from games.ledger.sheets.reading.log import games_from_log
from games.ledger.sheets.reading.model import ReadGame
from games.ledger.sheets.reading.roles import Role
from games.ledger.sheets.reading.round_sheet import games_from_rounds
from games.ledger.sheets.reading.rows import give_row_roles, settle_games_or_rounds
from games.ledger.sheets.reading.table import Sheet, Table
from games.ledger.sheets.reading.text import whole_number
from games.ledger.sheets.reading.turning import turned
from games.ledger.sheets.reading.words import names_a_summary


def games_from_grids(grids: list[Grid], interview: Interview) -> Iterator[ReadGame]:
    names, understood = GameNames(interview), False
    for grid in grids:
        if own_table.is_export(grid):
            understood = True
            yield from own_table.games_from_export(grid, interview)
        elif len(grids) == 1 or not _is_summary(grid, interview):
            sheet = _with_roles(grid, names, interview)
            games = list(islice(_games(sheet, names, interview), limits.GAMES + 1))
            for game, when in zip(games, past_new_year([(g.when, g.where) for g in games], interview), strict=True):
                game.when = when
            understood = understood or bool(games or names.skipped or interview.unanswered)
            if sheet.lines and not games and len(grids) > 1:
                _leave_out(sheet, interview)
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


def _leave_out(sheet: Sheet, interview: Interview) -> None:
    if sum(sum(bool(whole_number(text)) for text in line.cells) > 1 for line in sheet.lines if not line.chosen) > 1:
        question = _("The sheet has numbers, but no game that can be read. Go on without it?")
        interview.ask(f"sheet:{sheet.name}", question, {"skip": _("Yes, leave the sheet out")}, Place(sheet.name))
    else:
        interview.warn(_("The sheet has no scores, and was left out."), Place(sheet.name))


def _with_roles(grid: Grid, names: GameNames, interview: Interview) -> Sheet:
    """This refuses nothing, so that the preview can show the roles of a sheet that is refused later."""
    sheet = sheet_of(grid, interview)
    interview.sheets.append(sheet)
    give_column_roles(sheet.tables, names, interview)
    for table in sheet.tables:
        give_row_roles(table, interview)
    return sheet


def _games(sheet: Sheet, names: GameNames, interview: Interview) -> Iterator[ReadGame]:
    outer = replace(read_caption([sheet.name], Place(sheet.name), names, interview), notes=())
    captions: dict[Table | None, Caption] = {}
    for table in sheet.tables:
        _check(table)
        around = replace(captions[table.beside], notes=()) if table.beside in captions else outer
        captions[table] = caption = _caption(table, around, names, interview)
        if len(captions) == 1:  # the sheet's title names the game for the tables further down, but a day is one table's
            year = caption.when if caption.when and caption.when.year_only else None
            outer = Caption(caption.game, year or outer.when, year=caption.year)
        if len(table.names) != 1:
            yield from _read(table, caption, names, interview)
            continue
        for part in turned(table, Diary(table, caption, names, interview), interview):
            own = _caption(part, around, names, interview)
            around = replace(own, game=caption.game)  # a day holds until the table gives another
            yield from _read(part, replace(own, when=part.facts.when or own.when), names, interview)


def _caption(table: Table, outer: Caption, names: GameNames, interview: Interview) -> Caption:
    titles = [text for line in table.captions for text in line.cells]
    headings = [] if table.names else table.header.cells
    titles += [text for text in headings if (names.named(text) or looks_like_date(text)) and not interview.knows(text)]
    return read_caption(titles, table.where, names, interview, outer)


def _read(table: Table, caption: Caption, names: GameNames, interview: Interview) -> Iterator[ReadGame]:
    columns = table.score_columns
    if not any(is_score(line[index]) for line in table.lines for index in columns):
        if table.players or table.names or not any(line.has_scores for line in table.lines):
            return iter(())
        interview.warn(_("The table has no players, and was left out."), table.where)
        return iter(())
    game = names.named(table.facts.game) or caption.game or names.given
    read = games_from_log if settle_games_or_rounds(table, game, interview) is Role.GAME else games_from_rounds
    return read(table, caption, names, interview)


def _check(table: Table) -> None:
    """Refuse scores that belong to nobody."""
    for line in table.captions:
        numbers = [whole_number(text) for text in line.cells if line.has_scores and is_score(text)]
        if len(set(numbers) - {None}) > 1 and numbers != list(range(1, len(numbers) + 1)):
            raise Unreadable(_("There are scores here, but no names above them."), table.place(line))
    for index in (index for index, name in table.players.items() if not name):
        line = next(line for line in table.lines if is_score(line[index]))
        problem = _("There are scores here (“%(text)s”), but no player's name above them.")
        raise Unreadable(problem % {"text": excerpt(line[index])}, table.place(line, index))
    if len(table.names) > 1 and len(table.names) != len(table.by_role[Role.SCORE]):
        problem = _("Each column of names needs one of scores. There are %(names)d of names and %(scores)d of scores.")
        raise Unreadable(problem % {"names": len(table.names), "scores": len(table.by_role[Role.SCORE])}, table.where)
