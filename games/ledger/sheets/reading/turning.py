"""A table with a row for each player, cut into its games and turned, so that players are always columns."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from django.utils.translation import gettext as _

from games.ledger.sheets import limits
from games.ledger.sheets.reading.captions import Diary
from games.ledger.sheets.reading.cells import is_time, labels_scores
from games.ledger.sheets.reading.dates import is_day_and_month, looks_like_date
from games.ledger.sheets.reading.errors import Unreadable, excerpt, too_many
from games.ledger.sheets.reading.interview import Interview
from games.ledger.sheets.reading.layout import are_two_tables, take_captions
from games.ledger.sheets.reading.roles import SCORED_ROWS, Role
from games.ledger.sheets.reading.table import Column, Facts, Line, Table
from games.ledger.sheets.reading.text import name_key, whole_number
from games.ledger.sheets.reading.words import DITTO_MARKS, TICKS, YES, Heading, heading, stem

_SAME_FOR_A_GAME = (Role.DATE, Role.GAME, Role.TABLE)


@dataclass
class _Game:
    """The rows of one game."""

    captions: list[Line]
    names: dict[str, str] = field(default_factory=dict)
    rounds: defaultdict[str, dict[str, Line]] = field(default_factory=lambda: defaultdict(dict))
    """Each player's row, by the round that a column gives it, if one does."""

    @property
    def lines(self) -> list[Line]:
        return [line for rows in self.rounds.values() for line in rows.values()]


def turned(table: Table, diary: Diary, interview: Interview) -> Iterator[Table]:
    games = (part for game in _games(table, interview) for part in _parted(table, game, interview))
    for index, game in enumerate(games):
        if len(game.names) > limits.NAMES:
            raise too_many(_("names"), limits.NAMES)
        for line in game.captions if index else ():
            diary.pass_by(line)
        yield _turn(table, game, _facts(table, game, diary), is_first=not index)


def _games(table: Table, interview: Interview) -> list[_Game]:
    """Rows with the same date, game and table are one game, wherever they stand, until a name comes back."""
    keys = [index for role in _SAME_FOR_A_GAME for index in table.by_role[role]]
    games: list[_Game] = []
    latest: dict[tuple[str, ...], _Game] = {}
    said, name, label, game = dict.fromkeys(keys, ""), "", "", None
    for between, block in _blocks(table):
        for position, line in enumerate(block):
            said |= {index: line[index] for index in keys if line[index].casefold() not in ("", *DITTO_MARKS)}
            label = table.text(line, Role.ROUND) or label
            name = line[table.names[0]] or (name if label else "")
            if not name:
                problem = _("There are scores here (“%(text)s”), but no player's name beside them.")
                raise Unreadable(problem % {"text": excerpt(line.first)}, table.place(line, table.names[0]))
            key, before = tuple(said.values()), game
            game = latest.get(key)
            if game and not position and _begins_anew(table, game, between, block, interview):
                game = None
            elif game and name_key(name) in game.rounds.get(label, ()):
                if not label:
                    remark = _("%(name)s is here again, so a new game was begun.")
                    interview.warn(remark, table.place(line), name=excerpt(name))
                game = None
            if game is None:
                game = latest[key] = _Game(take_captions(between, line) if games else list(table.captions))
                games.append(game)
            (before or game).captions += between
            between = []
            game.names.setdefault(name_key(name), name)
            game.rounds[label][name_key(name)] = line
        if game:
            game.captions += between
    return games


def _blocks(table: Table) -> list[tuple[list[Line], list[Line]]]:
    """Each unbroken run of players' rows, after the text that stands above it."""
    blocks: list[tuple[list[Line], list[Line]]] = [([], [])]
    for line in table.lines:
        if blocks[-1][1] and (line.after_gap or line.role not in SCORED_ROWS):
            blocks.append(([], []))
        if line.role in SCORED_ROWS or line.role is Role.NOTE:
            blocks[-1][line.role in SCORED_ROWS].append(line)
    return blocks


def _begins_anew(table: Table, game: _Game, between: list[Line], block: list[Line], interview: Interview) -> bool:
    """Whether the rows below a gap or a title are another game than those above it."""
    if table.by_role[Role.TABLE] or table.by_role[Role.ROUND]:
        return False
    if any(heading(stem(line.first)) in (Heading.TABLE, Heading.GAME) for line in between):
        return True
    day = table.texts(block[0], Role.DATE)
    rows = [line for line in block if table.texts(line, Role.DATE) in (day, [])]
    if any(name_key(line[table.names[0]]) in game.names for line in rows):
        return True
    if len(rows) < 2 or len(game.names) < 2:
        return False
    place = table.place(block[0])
    question = _("There is a gap before “%(name)s”. Is this one table or two?")
    question %= {"name": excerpt(block[0][table.names[0]])}
    return are_two_tables(f"gap:{place.key}", question, place, interview)


def _parted(table: Table, game: _Game, interview: Interview) -> list[_Game]:
    """The game, or the tables of one evening that it is made of. One answer holds for the whole column."""
    if len(game.names) < 4 or list(game.rounds) != [""] or table.by_role[Role.TABLE]:
        return [game]
    rows, lines = list(game.rounds[""].items()), game.lines
    for column in table.columns:
        cuts = _cuts(table, column, lines)
        spans = list(pairwise([0, *cuts, len(lines)]))
        if not cuts or any(end - start < 2 for start, end in spans):
            continue
        line, key = lines[cuts[0]], f"parted:{table.place(table.header, column.index).key}"
        question = _("By “%(text)s”, another game may begin with %(name)s. Is this one table or two?")
        question %= {"text": excerpt(f"{column.title} {line[column.index]}".strip()), "name": line[table.names[0]]}
        if are_two_tables(key, question, table.place(line, column.index), interview):
            parts = [_Game([] if start else game.captions) for start, _end in spans]
            for part, (start, end) in zip(parts, spans, strict=True):
                part.rounds[""].update(rows[start:end])
                part.names.update((name, game.names[name]) for name in part.rounds[""])
            return parts
    return [game]


def _cuts(table: Table, column: Column, lines: list[Line]) -> list[int]:
    """Where the column starts afresh: the date written out again, another winner, or a new time or room."""
    if column.role not in (Role.DATE, Role.GAME, Role.PLACE, Role.NOTE, Role.LEFT_OUT):
        return []
    texts = [line[column.index] for line in lines]
    steps = enumerate(pairwise(texts), start=1)
    if column.role in _SAME_FOR_A_GAME:
        blank = ("", *DITTO_MARKS)
        return [at for at, (above, text) in steps if above.casefold() in blank and text.casefold() not in blank]
    if column.role is Role.PLACE:
        totals = [line.at(table.score_columns) for line in lines]
        return [at for at, (above, text) in steps if text == texts[0] != above and totals[at] != totals[0]]
    if all(texts) and (heading(column.title) is Heading.NOTES or all(map(is_time, texts))):
        return [at for at, (above, text) in steps if text != above]
    return []


def _facts(table: Table, game: _Game, diary: Diary) -> Facts:
    lines, winners = game.lines, []
    for line in lines if "" in game.rounds else ():
        if text := table.text(line, Role.WINNER).casefold():
            if text in YES or text in TICKS or whole_number(text) == 1:
                winners.append(line[table.names[0]])
            elif name_key(text) in game.names:
                winners.append(game.names[name_key(text)])
    is_dated = diary.date_above or any(table.text(line, Role.DATE) for line in lines)
    return Facts(
        when=diary.date(next((line for line in lines if table.text(line, Role.DATE)), lines[0])) if is_dated else None,
        game=diary.game(lines[0]) or diary.game_above,
        notes=list(dict.fromkeys(text for line in lines for text in table.texts(line, Role.NOTE))),
        winners=list(dict.fromkeys(winners)),
        holds_places=table.score_columns == table.by_role[Role.PLACE],
    )


def _turn(table: Table, game: _Game, facts: Facts, *, is_first: bool) -> Table:
    first, columns = game.lines[0], table.score_columns
    lines: list[Line] = []
    for label, rows in game.rounds.items():
        seats = [rows.get(name) for name in game.names]
        row = next(iter(rows.values())).number
        for column in columns:
            title = label or table.header[column]
            is_total = column in table.by_role[Role.TOTAL] and not (label and len(columns) == 1)
            is_total = is_total or heading(title) in (Heading.TOTAL, Heading.POINTS)
            is_total = is_total or (len(columns) == 1 and not (label or labels_scores(title) or facts.holds_places))
            origin = [(0 if is_first and not label else row, column + 1)]
            origin += [(seat.number if seat else row, column + 1) for seat in seats]
            cells = [title, *(seat[column] if seat else "" for seat in seats)]
            lines.append(Line(len(lines) + 1, cells, role=Role.TOTAL if is_total else Role.ROUND, origin=origin))
    corner = Line(table.header.number, [table.header[table.names[0]]])
    players = dict(enumerate(game.names.values(), start=1))
    header = Line(0, ["Round", *players.values()])
    part = Table(header, replace(table.where, row=first.number), lines, [*game.captions, corner], players=players)
    are_dates = sum(looks_like_date(line[0]) or is_day_and_month(line[0]) for line in lines) * 2 >= len(lines)
    part.by_role[Role.DATE if are_dates else Role.ROUND].append(0)
    part.facts = facts
    return part
