"""Each row's role, once the columns have theirs: as the user says, or else by its label and its numbers."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile, zip_longest

from django.utils.translation import gettext as _

from games.catalog import GAME_TYPES, GameType
from games.ledger.sheets.reading import numbers
from games.ledger.sheets.reading.cells import is_name, is_odd_name, is_score, numbers_a_game, round_label
from games.ledger.sheets.reading.dates import cell_date, is_day_and_month, looks_like_date
from games.ledger.sheets.reading.errors import excerpt
from games.ledger.sheets.reading.interview import Interview
from games.ledger.sheets.reading.roles import Role
from games.ledger.sheets.reading.table import Line, Table
from games.ledger.sheets.reading.text import remembered, whole_number
from games.ledger.sheets.reading.words import DITTO_MARKS, Heading, game_named, heading, headings_in, stem

_CAPTIONS = (Heading.DATE, Heading.YEAR, Heading.GAME, Heading.NOTES)
_TOTALS = (Heading.TOTAL, Heading.POINTS)
_STATISTICS = {Heading.STATISTIC, Heading.WINNER, Heading.PLACE}


def give_row_roles(table: Table, interview: Interview) -> None:
    """Under the players' names, a line of scores is a round until `settle_games_or_rounds` knows better."""
    columns, rounds = table.score_columns, table.by_role[Role.ROUND]
    last = max((line.number for line in table.lines if line.has_scores), default=0)
    for index, line in enumerate(table.lines):
        if line.chosen:
            continue
        if not table.names and any(map(_is_a_round, line.at(rounds))):
            line.role = Role.ROUND
            continue
        written = list(filter(None, line.at(columns)))
        if len(table.names) == 1:
            name = line[table.names[0]]
            line.role = _beside_a_name(name, line, written, interview)
            if is_odd_name(name) and line.role is Role.PLAYER and written and not interview.knows(name):
                remark = _("“%(name)s” does not look like a name, but was read as a player.")
                interview.warn_once(remark, table.place(line), name=excerpt(name))
        else:
            line.role = _under_names(table, line, written, amid_scores=index > 0 and line.number < last)
        if line.role is Role.LEFT_OUT and any(map(whole_number, written)):
            _leave_out(table, line, interview)


@remembered
def _is_a_round(text: str) -> bool:
    return bool(round_label(text)) and not game_named(text)


def _leave_out(table: Table, line: Line, interview: Interview) -> None:
    line.role = Role.LEFT_OUT
    remark = _("The row “%(text)s” is not a game or a round, and was left out.")
    interview.warn_once(remark, table.place(line), text=excerpt(line.first))


def _under_names(table: Table, line: Line, written: list[str], *, amid_scores: bool) -> Role:
    label = table.label(line) or (line.first if table.names else "")
    word = None if round_label(label) else heading(label)
    if word in _CAPTIONS and not line.has_scores:
        return Role.NOTE
    if word and written and all(map(heading, written)):
        return Role.LEFT_OUT  # a second row of headings
    if word and (written or word not in _CAPTIONS):
        return Role.TOTAL if word in _TOTALS else Role.LEFT_OUT
    if not written:
        return Role.NOTE
    if any(map(is_score, written)):
        return Role.ROUND
    # Words where scores should be are a mistake to point out, unless they are clearly a title.
    is_title = any(looks_like_date(text) or game_named(text) or heading(text) for text in written)
    is_dated = len(written) > 1 and looks_like_date(table.text(line, Role.DATE))
    return Role.ROUND if is_dated or (amid_scores and not is_title) else Role.NOTE


def _beside_a_name(name: str, line: Line, written: list[str], interview: Interview) -> Role:
    has_scores = any(map(is_score, written))
    if interview.knows(name) or (is_name(name) and (has_scores or not numbers_a_game(name))):
        stands_with_the_others = not line.after_gap and len(name.split()) <= 2 and ":" not in name
        if has_scores and len(name.split()) > 1 and Heading.TOTAL in headings_in(name) and not interview.knows(name):
            return Role.TOTAL
        return Role.PLAYER if has_scores or stands_with_the_others else Role.NOTE
    if not has_scores:
        return Role.NOTE
    if word := heading(name) or (not name and heading(line.first)):
        return Role.TOTAL if word in _TOTALS else Role.PLAYER if word is Heading.NOTES else Role.LEFT_OUT
    return Role.PLAYER


def settle_games_or_rounds(table: Table, game: GameType | None, interview: Interview) -> Role:
    """Make every line of scores a game or a round. A table has only one sort, so the user need mark only one."""
    lines = table.scored_lines
    chosen = next((line.chosen for line in lines if line.chosen in (Role.GAME, Role.ROUND)), None)
    role = chosen or (Role.GAME if _are_games(table, game, interview) else Role.ROUND)
    if table.names:
        role = Role.GAME
    for line in lines:
        line.role = role
    if role is Role.GAME:
        _mark_sums_and_footers(table, interview)
    else:
        for line in takewhile(lambda line: not round_label(table.label(line)), reversed(lines)):
            if not line.chosen and _is_statistic(table.label(line), game):
                _leave_out(table, line, interview)
    return role


def _is_statistic(label: str, game: GameType | None) -> bool:
    """Such as `Antall seire`."""
    is_round = game and game.importing.round_named(label)
    words = headings_in(label)
    return bool(words & _STATISTICS) and not is_round


def _mark_sums_and_footers(table: Table, interview: Interview) -> None:
    """Among games, a row may sum up those above it. One without a day may also say something else about them."""
    columns = table.score_columns
    dated = {line.number for line in table.lines if _is_a_day(table.text(line, Role.DATE), interview)}
    last_day = max(dated, default=0)
    whole = since = _Sums()  # of all games, and of those since the last total
    for line in table.lines:
        values = list(map(whole_number, line.at(columns)))
        is_open = line.role is Role.GAME and whole.rows and not line.chosen
        if is_open and line.number in dated:
            if since.are(values, 2) or whole.are(values, 2):
                _settle_dated_sum(table, line, values, interview)
        elif is_open and not round_label(label := table.text(line, Role.DATE, Role.ROUND)):
            # A year is a game's date in a log of years. With words beside it, it may sum up a single game.
            least = 1 if looks_like_date(label) and not label.isdigit() else 2
            is_ditto = label.casefold() in ("", *DITTO_MARKS)
            is_words = not is_ditto and not looks_like_date(label)
            is_footer = is_words and line.number > last_day > 0
            if Heading.TOTAL in headings_in(label):
                line.role = Role.TOTAL
            elif _is_statistic(label, None):
                _leave_out(table, line, interview)
            elif (last_day or not label.isdigit()) and (since.are(values, least) or whole.are(values, least)):
                _take_as_total(table, line, interview)
            elif (is_footer and not (since.rows and numbers.is_among(values, whole.rows[-50:]))) or (
                last_day and any(map(str.isalpha, label)) and not is_ditto and numbers.are_records(values, whole.rows)
            ):
                _leave_out(table, line, interview)
        if line.role is Role.TOTAL:
            since = _Sums()
        elif line.role is Role.GAME:
            whole.add(values)
            if since is not whole:
                since.add(values)


def _take_as_total(table: Table, line: Line, interview: Interview) -> None:
    line.role = Role.TOTAL
    interview.warn(_("The row adds up those above it, and was read as a total."), table.place(line))


def _settle_dated_sum(table: Table, line: Line, values: numbers.Values, interview: Interview) -> None:
    """A year's sum may be dated `31.12`. Small scores also add up by chance, so only the user can tell."""
    if sum((value or 0) >= numbers.LOWEST_TELLING_SCORE for value in values) > 1:
        _take_as_total(table, line, interview)
        return
    place, choices = table.place(line), {role.value: str(role.label) for role in (Role.GAME, Role.TOTAL)}
    question = _("The numbers for “%(text)s” are the sums of those before. What are they?")
    question %= {"text": excerpt(table.text(line, Role.DATE))}
    line.role = Role(interview.ask(f"sum:{place.key}", question, choices, place))


@dataclass
class _Sums:
    rows: list[numbers.Values] = field(default_factory=list)
    sums: list[int] = field(default_factory=list)

    def add(self, values: numbers.Values) -> None:
        self.rows.append(values)
        self.sums = [(value or 0) + (total or 0) for value, total in zip_longest(values, self.sums)]

    def are(self, values: numbers.Values, least_rows: int) -> bool:
        if not self.sums or (values[0] or 0) != self.sums[0]:
            return False  # nearly every row of a long log, so it is told cheaply
        return len(self.rows) >= least_rows and any(values) and [value or 0 for value in values] == self.sums


def _is_a_day(text: str, interview: Interview) -> bool:
    written = cell_date(text, interview.today) if text else None
    return not written.year_only if written else bool(text) and is_day_and_month(text)


def _are_likely_totals(row: list[int | None]) -> bool:
    scores = [score for score in row if score is not None]
    return len(scores) > 1 and min(scores) >= numbers.LOWEST_LIKELY_TOTAL


def _are_games(table: Table, game: GameType | None, interview: Interview) -> bool:
    """Whether each row is a game rather than a round. The labels tell, unless the scores contradict them."""
    if table.names or table.facts.holds_places or (game and game.scoring.by_places and table.scored_lines):
        return True
    lines = [line for line in table.scored_lines if any(map(is_score, line.at(table.players)))]
    labels = [text for index in table.by_role[Role.ROUND] for line in lines if (text := line[index])]
    if not lines or any(label and label.kind for label in map(round_label, labels)):
        return False

    def rows() -> Iterator[list[int | None]]:
        return (list(map(whole_number, line.at(table.players))) for line in lines)

    dated = any(line[index] for index in table.by_role[Role.DATE] for line in lines)
    listed = any(line[index] for index in table.by_role[Role.GAME] + table.by_role[Role.TABLE] for line in lines)
    listed = listed or any(heading(stem(text)) is Heading.GAME for text in labels[:1])
    races = [
        goal
        for other in GAME_TYPES.values()
        if (goal := other.importing.race_to)
        and (game is other or all((score or 0) <= goal for row in rows() for score in row))
    ]
    whole_races = any(all(row.count(goal) == 1 for row in rows()) for goal in races)
    counted = any(heading(table.header[index]) is Heading.ROUND for index in table.by_role[Role.ROUND])
    if (dated or listed) and not (labels and counted):
        named = any(game_named(table.text(line, Role.GAME)) for line in lines)
        days = {table.text(line, Role.DATE) for line in lines} - {""}
        if len(lines) < 3 or races or (named and len(days) > 1) or sum(0 in row for row in rows()) * 2 <= len(lines):
            return True
    elif len(lines) == 1:
        return not labels and (whole_races or all(next(rows())))
    elif not (whole_races or all(map(_are_likely_totals, rows()))):
        return False
    choices = {"games": _("A whole game"), "rounds": _("One round of a game")}
    question = _("What is each line of scores in this table?")
    return interview.ask(f"lines:{table.where.key}", question, choices, table.where) == "games"
