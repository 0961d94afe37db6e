"""Finding the tables on a sheet, one below another or side by side."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, pairwise

from django.utils.translation import gettext as _

from games.ledger.sheets.reading.cells import is_name, is_score, labels_scores, numbers_a_game, round_label
from games.ledger.sheets.reading.dates import is_day_and_month, looks_like_date
from games.ledger.sheets.reading.errors import excerpt
from games.ledger.sheets.reading.grid import Grid, Place
from games.ledger.sheets.reading.interview import Interview, row_key
from games.ledger.sheets.reading.roles import ROW_ROLES, Role
from games.ledger.sheets.reading.table import Line, Sheet, Table
from games.ledger.sheets.reading.text import is_dash, tidy, whole_number
from games.ledger.sheets.reading.words import Heading, game_named, heading, stem

_BEFORE_A_SCORE = re.compile(r"(?<=[^ :\d])[ :]++(?=[-−]?\d)")
_AS_HIGH_AS_A_YEAR = 1000


def sheet_of(grid: Grid, interview: Interview) -> Sheet:
    lines: list[Line] = []
    overrules = any(key.startswith(row_key("", "")) for key in interview.answers)
    tidied = {text: tidy(text) for text in set(chain.from_iterable(grid.rows))}.__getitem__
    for number, row in enumerate(grid.rows, start=1):
        if any(cells := list(map(tidied, row))):
            chosen = interview.chosen(row_key(grid.name, number), ROW_ROLES) if overrules else None
            lines.append(Line(number, cells, bool(lines) and lines[-1].number < number - 1, chosen))
            if not chosen and is_dash("".join(cells)):  # a ruled line
                lines[-1].role = Role.LEFT_OUT
    if not grid.name and not any(line.has_scores for line in lines):
        lines = _with_scores_set_apart(lines, interview)
    kept = [line for line in lines if line.role is not Role.LEFT_OUT]
    tables = [part for table in _tables_in(kept, Place(grid.name)) for part in _side_by_side(table, interview)]
    return Sheet(grid.name, lines, sorted(tables, key=lambda table: table.where.row))


def _with_scores_set_apart(lines: list[Line], interview: Interview) -> list[Line]:
    """A typed list has a name and its score in one cell, as in `Kari 245`. Titles such as `Bord 2` stay whole."""
    pairs: dict[Line, list[str]] = {}
    dated: dict[Line, list[str]] = {}
    for line in lines:
        text = " ".join(filter(None, line.cells))
        cells = _BEFORE_A_SCORE.split(text, maxsplit=1)
        if len(cells) < 2 or game_named(text) or numbers_a_game(text) or is_day_and_month(cells[1]):
            continue
        if not looks_like_date(text):
            pairs[line] = cells
        elif cells[1].isdigit() and not any(map(str.isdigit, cells[0])):
            dated[line] = cells
    scores = [score for _name, text in pairs.values() if (score := whole_number(text)) is not None]
    for line, (name, year) in dated.items() if max(scores, default=0) >= _AS_HIGH_AS_A_YEAR else ():
        question = _("“%(text)s” could be a player's score or a title with a year. What is it?")
        choices = {role.value: str(role.label) for role in (Role.PLAYER, Role.NOTE)}
        place = Place(row=line.number)
        if interview.ask(f"year:{place.key}", question % {"text": excerpt(line.first)}, choices, place) == Role.PLAYER:
            pairs[line] = [name, f"{year[:-3]} {year[-3:]}"]  # with its thousands apart, it passes for no year
    if not scores or len(pairs) < 2:
        return lines
    return [replace(line, cells=pairs[line]) if line in pairs else line for line in lines]


def _tables_in(lines: list[Line], where: Place) -> list[Table]:
    """The tables with scores. Whatever stands above the first one is among its captions."""
    tables: list[Table] = []
    above: list[Line] = []
    for index, line in enumerate(lines):
        current = tables[-1] if tables else None
        body = current.lines if current else above
        if not (line.chosen is Role.HEADING if line.chosen else _is_header(lines, index, current)):
            body.append(line)
            continue
        line.role = Role.HEADING
        if line.chosen or not (current and _continues(current, line, lines[index + 1])):
            captions = take_captions(body, line) if current else above
            tables.append(Table(line, Place(where.sheet, line.number, where.column), captions=captions))
    return tables or list(_without_header(lines, where))


def take_captions(body: list[Line], following: Line) -> list[Line]:
    """Remove and return the text at the end of `body` that belongs to what follows: all after the first gap."""
    start = len(body)
    while start and not body[start - 1].has_scores and not _is_footer(body[start - 1]):
        start -= 1
    trailing = [*body[start:], following]
    start += next((index for index, line in enumerate(trailing) if line.after_gap), 0)
    captions, body[start:] = body[start:], []
    return captions


def _is_footer(line: Line) -> bool:
    if heading(line.first) in (Heading.WINNER, Heading.TOTAL, Heading.PLACE):
        return True
    return round_label(line.first) is not None and not game_named(line.first)


def _is_header(lines: list[Line], index: int, current: Table | None) -> bool:
    line, below = lines[index], lines[index + 1 : index + 3]
    if not below or (line.has_scores and not line.has_names and not below[0].has_names):
        return False
    return _heads_rows(line, below, current) or _heads_columns(lines, index, current) or _heads(line, below[0], current)


def _heads(line: Line, below: Line, current: Table | None) -> bool:
    """Whether the line is headings such as `Date` and `Score`, with too few names to tell by."""
    if line.has_scores or not below.has_scores or (current and not (current.lines and line.after_gap)):
        return False
    above_scores = [text for index, text in enumerate(line.cells) if text and is_score(below[index])]
    return len(above_scores) > 1 and any(map(heading, line.cells)) and not any(map(looks_like_date, line.cells))


def _heads_columns(lines: list[Line], index: int, current: Table | None) -> bool:
    """Whether the line names the players of the scores below it."""
    line = lines[index]
    if sum(map(is_name, line.cells)) < 2 or any(is_score(text) and not is_name(text) for text in line.cells):
        return False
    if _is_mistyped_pair(line) and lines[index + 1].has_names:
        return False
    for below in lines[index + 1 : index + 15]:
        if below.has_scores:
            break
        if len(below.names) >= len(line.names) and not _is_footer(below):
            return False  # this was a title in several cells
    else:
        return False
    if current is None:
        return True
    if not current.lines or (_is_footer(line) and line.cells != current.header.cells):
        return False
    if line.cells == current.header.cells or len(line.names & current.header.names) >= 2:
        return True
    before = lines[index - 1]
    follows_an_end = not before.has_scores or any(heading(text) is Heading.TOTAL for text in before.cells)
    begins = line.after_gap or follows_an_end or _has_a_corner(line, current)
    return begins and not _heads_rows(below, lines[index + 2 : index + 4], None)


def _is_mistyped_pair(line: Line) -> bool:
    """Such as `Kari` and `31O`, which is to be pointed out rather than taken for headings or a title."""
    return len(line.cells) == 2 and line[1][:1].isdigit() and all(map(is_name, line.cells))


def _has_a_corner(line: Line, above: Table) -> bool:
    """Whether different names follow a cell such as `Bord 2`, or the corner heading of the table above."""
    word = heading(stem(line.first))
    is_corner = word is Heading.TABLE or (word is not None and word is heading(stem(above.header.first)))
    return is_corner and len({text for text in line.cells if is_name(text)} - {line.first}) > 1


def _heads_rows(line: Line, below: list[Line], current: Table | None) -> bool:
    """Whether the line labels the rounds or games of players who have a row each."""
    if not below or not below[0].has_names:
        return False
    if (scored := next((row for row in below if row.has_scores), None)) is None:
        return False
    named = [index for index, text in enumerate(line.cells) if heading(text) is Heading.PLAYER]
    column = next(iter(named or (index for index, text in enumerate(below[0].cells) if is_name(text))))
    if not (is_name(below[0][column]) and is_name(scored[column])) or any(map(is_score, line.cells[: column + 1])):
        return False
    if current and not named and (any(map(looks_like_date, line.cells[:column])) or is_name(line[column])):
        return False
    right = [text for text in line.cells[column + 1 :] if text]
    counted = [text for text in right if is_score(text) and not (named and is_day_and_month(text))]
    numbers = [label.number if (label := round_label(text)) else -1 for text in counted]
    if numbers and (-1 in numbers or not (named or 0 < numbers[0] <= 3) or any(a >= b for a, b in pairwise(numbers))):
        return False
    if named:
        return any(text and is_score(scored[index]) for index, text in enumerate(line.cells))
    return sum(map(labels_scores, right)) > sum(is_name(text) and not labels_scores(text) for text in right)


def _continues(table: Table, header: Line, first: Line) -> bool:
    """Whether the header is only repeated, as after a page break, with the rounds going on below it."""
    if header.cells != table.header.cells or not table.lines or is_name(header.first):
        return False
    if not (label := round_label(first.first)) or label.number < 2:
        return False
    last = round_label(table.lines[-1].first)
    return bool(last and label.number > last.number)


def _without_header(lines: list[Line], where: Place) -> Iterator[Table]:
    """Rows that each begin with a name need no header."""
    scored = [line for line in lines if line.has_scores and sum(map(is_score, line.cells)) >= 2]
    if not scored and not where.sheet:  # a name and a total each; in a workbook, that may be any list
        scored = [line for line in lines if (line.has_scores and line.has_names) or _is_mistyped_pair(line)]
    if len(scored) < 2:
        return
    column = scored[0].cells.index(scored[0].first)
    if all(is_name(line[column]) for line in scored):
        start, row = lines.index(scored[0]), scored[0].number
        yield Table(Line(row, []), replace(where, row=row), lines[start:], lines[:start])


def _side_by_side(table: Table, interview: Interview) -> Iterator[Table]:
    """The table itself, or those that stand beside each other under its row of headings."""
    starts = [0]
    for index in range(2, len(table.header.cells) - 1):
        if _starts_another(table, starts[-1], index, interview):
            starts.append(index)
    if len(starts) == 1:
        yield table
        return
    lines, left = [*table.captions, table.header, *table.lines], dict[int, Table]()
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        own = [
            replace(line, cells=[""] * start + line.cells[start:end]) for line in lines if any(line.cells[start:end])
        ]
        for before, line in pairwise(own):
            line.after_gap = line.after_gap or line.number > before.number + 1
        for part in _tables_in(own, Place(table.where.sheet, column=start and start + 1)):
            part.beside, left[part.where.row] = left.get(part.where.row), part
            yield part


def _starts_another(table: Table, start: int, index: int, interview: Interview) -> bool:
    """Whether a second table begins at this column, after one that began at `start`."""
    titles = table.header.cells
    if titles[index - 1] and titles[index] not in ("", titles[start]):
        return False
    left, right = titles[start:index], titles[index:]
    heads_rows = Heading.PLAYER in map(heading, left)
    if not all(sum(map(is_name, side)) > 1 or Heading.PLAYER in map(heading, side) for side in (left, right)):
        return False
    lines = [line for line in table.lines if line.has_scores]
    if not any(line[index] for line in lines) and not titles[index]:
        return False
    if titles[index - 1] or any(line[index - 1] for line in lines):  # with no gap, only the same corner tells
        return titles[index] == titles[start] and heading(titles[index]) in (Heading.ROUND, Heading.DATE)
    first = next(filter(None, left))
    if first in right or not titles[index] or (not heads_rows and heading(titles[index]) is Heading.PLAYER):
        return bool(titles[index]) or (bool(lines) and lines[0][index] == lines[0][start] != "")
    if heads_rows:
        return False
    sides = [
        [column for column in side if is_name(titles[column])]
        for side in (range(start, index), range(index, len(titles)))
    ]
    is_titled = any(line[index] and any(line.cells[start:index]) for line in table.captions)
    someone_out = all(any(line[at] == "0" or is_dash(line[at]) for at in side) for line in lines[:3] for side in sides)
    if not (is_titled or someone_out):
        return False
    place = Place(table.where.sheet, table.where.row, index + 1)
    question = _("There is a gap before “%(name)s”. Is this one table or two?") % {"name": titles[index]}
    return are_two_tables(f"beside:{place.key}", question, place, interview)


def are_two_tables(key: str, question: str, place: Place, interview: Interview) -> bool:
    choices = {"two": _("Two tables, with a game each"), "one": _("One table, where all played together")}
    return interview.ask(key, question, choices, place) == "two"
