"""Each column's role: as the user says, as it was last time, or else by its heading, its cells and the family."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import pairwise

from django.utils.translation import gettext as _

from accounts.names import fold
from games.ledger.sheets import limits
from games.ledger.sheets.reading import numbers
from games.ledger.sheets.reading.cells import (
    is_name,
    is_odd_name,
    is_score,
    is_time,
    labels_by_cards,
    labels_scores,
    numbers_a_game,
    round_label,
)
from games.ledger.sheets.reading.dates import looks_like_date
from games.ledger.sheets.reading.errors import excerpt
from games.ledger.sheets.reading.game_names import GameNames
from games.ledger.sheets.reading.interview import Interview, column_key
from games.ledger.sheets.reading.roles import COLUMN_ROLES, Role
from games.ledger.sheets.reading.table import Column, Table
from games.ledger.sheets.reading.text import bare_words, remembered, whole_number
from games.ledger.sheets.reading.words import TICKS, YES_OR_NO, Heading, heading, headings_in, stem, taken_apart

_BY_HEADING = {
    **dict.fromkeys([Heading.DATE, Heading.YEAR, Heading.MONTH], Role.DATE),
    **dict.fromkeys([Heading.TOTAL, Heading.POINTS], Role.TOTAL),
    **dict.fromkeys([Heading.ROUND, Heading.PLAYER], Role.ROUND),  # a corner cell may name the other edge
    **dict.fromkeys([Heading.OTHER, Heading.STATISTIC, Heading.LOSER], Role.LEFT_OUT),
    Heading.GAME: Role.GAME,
    Heading.TABLE: Role.TABLE,
    Heading.PLACE: Role.PLACE,
    Heading.WINNER: Role.WINNER,
    Heading.NOTES: Role.NOTE,
}
ROWS_WEIGHED, PLAYERS_WEIGHED = 50, 30  # enough to tell by, however large the table
SAMPLE = 200  # cells tell what a column holds
_NAMING = (Heading.PLAYER, Heading.WINNER, Heading.LOSER)


@dataclass(eq=False)
class _Cells:
    """A column while its role is being found."""

    column: Column
    title: str
    cells: list[str]
    """One for each line of scores."""
    is_family: bool
    role: Role | None = None
    is_decided: bool = False

    def __post_init__(self) -> None:
        self.texts = list(filter(_is_content, self.cells))
        self.word = None if self.is_family else heading(self.title)
        self.is_numeric = self.most(is_score) and not (self.word is Heading.PLAYER and self.most(is_name))

    def most(self, test: Callable[[str], object]) -> bool:
        return bool(self.texts) and sum(map(bool, map(test, self.texts[:SAMPLE]))) * 2 >= len(self.texts[:SAMPLE])

    @cached_property
    def values(self) -> numbers.Values:
        return [1 if text.casefold() in TICKS else whole_number(text) for text in self.cells]

    @cached_property
    def highest(self) -> int:
        return max(filter(None, self.values), default=0)

    @property
    def is_named(self) -> bool:
        """Whether the heading could be a player's."""
        return self.is_family or (
            is_name(self.title) and (bool(round_label(self.title)) or not labels_scores(self.title))
        )


@remembered
def _is_content(text: str) -> bool:
    """Words such as `Sum` say what a line is, and nothing about their column."""
    return bool(text and (round_label(text) or not heading(text)))


@remembered
def _sums_up(label: str) -> bool:
    """Whether a line with this label, such as `Sum 2022` or `Antall seire`, is unlike the others."""
    words = {heading(label)} | (headings_in(label) if " " in label and not round_label(label) else set())
    return not words.isdisjoint([Heading.TOTAL, Heading.POINTS, Heading.PLACE, Heading.WINNER, Heading.STATISTIC])


def give_column_roles(tables: list[Table], games: GameNames, interview: Interview) -> None:
    """A table with only rounds and players passes its roles on to those below with the same headings."""
    plain: dict[tuple[str, ...], Table] = {}
    for table in tables:
        headings = tuple(table.header.cells)
        if (first := plain.get(headings)) and all(len(line.cells) <= len(headings) for line in table.lines):
            table.columns, table.by_role, table.players = first.columns, first.by_role, first.players
        elif _Proposal(table, games, interview).make():
            plain[headings] = table


class _Proposal:
    def __init__(self, table: Table, games: GameNames, interview: Interview) -> None:
        self.table, self.games, self.interview = table, games, interview
        scored = [line for line in table.lines if line.has_scores]
        lines = [line for line in scored if not _sums_up(line.first)] or scored
        width = max(len(line.cells) for line in [table.header, *scored])
        titles = [table.header[index] for index in range(width)]
        self.folded = [_folded(title) for title in titles]
        self.all: list[_Cells] = []
        for index, title in enumerate(titles):
            is_unique = title and self.folded.count(self.folded[index]) == 1
            key = column_key(title) if is_unique else f"cell:{table.place(table.header, index).key}"
            cells = _Cells(Column(index, title, key), title, [line[index] for line in lines], interview.knows(title))
            if title or any(line[index] for line in scored):
                self.all.append(cells)

    def make(self) -> bool:
        """Returns whether the table has nothing but rounds and players' scores, each under its own heading."""
        for cells in self.all:
            cells.role = self._decided(cells)
            cells.is_decided = cells.role is not None
            cells.column.holds_names = cells.role is Role.PLAYER and bool(cells.texts) and not cells.is_numeric
        for cells in self._open():
            cells.role = self._by_text(cells)
        for cells in self._naming():
            cells.role, cells.column.holds_names = Role.PLAYER, True
        if names := [cells for cells in self.all if cells.column.holds_names]:
            self._beside_names(names)
        else:
            self._under_names()
        self._write_down(bool(names))
        return not names and len(self.all) == len(self.folded) and all(map(_is_plain, self.all))

    def _open(self) -> list[_Cells]:
        return [cells for cells in self.all if cells.role is None]

    # What the user says

    def _decided(self, cells: _Cells) -> Role | None:
        interview, place = self.interview, self.table.place(self.table.header, cells.column.index)
        names = [cells.title] if place.letters.lower() in self.folded else [cells.title, place.letters]
        for key in (cells.column.key, *map(column_key, names)):
            if role := interview.chosen(key, COLUMN_ROLES):
                if self.table.header.cells:
                    interview.layout[self._memory_key(cells)] = role.value
                return role
        if interview.family.layout and (earlier := interview.family.layout.get(self._memory_key(cells))):
            remark = _("“%(name)s” has the role “%(role)s”, as in an earlier import.")
            self._remark(remark, cells, role=Role(earlier).label)
            return Role(earlier)
        return None

    def _memory_key(self, cells: _Cells) -> str:
        """The same for this column in any table with these headings. A hash, so that it keeps nobody's name."""
        headings = ["" if looks_like_date(title) else title for title in self.folded]
        held = "" if cells.title else (cells.is_numeric, cells.most(looks_like_date))
        return sha256(repr((headings, cells.column.index, held)).encode()).hexdigest()[:16]

    def _ask(self, cells: _Cells, question: str, *roles: Role) -> Role:
        choices = {role.value: str(role.label) for role in roles}
        question %= {"name": self._called(cells)}
        return Role(self.interview.ask(cells.column.key, question, choices, self._place(cells)))

    def _remark(self, remark: str, cells: _Cells, **values: object) -> None:
        self.interview.warn_once(remark, self._place(cells), name=self._called(cells), **values)

    def _place(self, cells: _Cells) -> object:
        return self.table.place(self.table.header, cells.column.index)

    def _called(self, cells: _Cells) -> str:
        return excerpt(cells.title) or self.table.place(self.table.header, cells.column.index).letters

    # Columns that are the same in any table

    def _by_text(self, cells: _Cells) -> Role | None:
        """The role of a column of dates, games or rounds by name."""
        if cells.is_family and (cells.is_numeric or not cells.texts):
            return None
        if cells.word in (Heading.YEAR, Heading.MONTH) or (cells.word is Heading.DATE and not cells.is_numeric):
            return Role.DATE
        if cells.word is Heading.NOTES and not cells.is_numeric:
            return Role.NOTE
        if not cells.is_numeric and cells.most(looks_like_date) and cells.word is not Heading.WINNER:
            return None if cells.is_named and any(map(is_score, cells.texts)) else Role.DATE
        if not cells.is_numeric and (_are_named_rounds(cells.texts) or cells.most(self.games.names_a_round)):
            return Role.ROUND
        if cells.word in (Heading.GAME, Heading.TABLE) and cells.most(
            lambda text: is_score(text) or numbers_a_game(text)
        ):
            return Role.TABLE
        if cells.word is Heading.GAME or (not cells.is_numeric and cells.most(self.games.named)):
            return Role.GAME
        return None

    def _naming(self) -> list[_Cells]:
        """The columns of names, if the rows rather than the headings name the players."""
        knows = self.interview.knows
        worded = [cells for cells in self._open() if not cells.is_numeric and cells.word in (None, *_NAMING)]
        texts = [cells for cells in worded if cells.most(_could_be_a_name) or cells.most(knows)]
        if not texts:
            return []
        followed = [one for one, other in pairwise(self.all) if one in worded and _holds_points(other, one)]
        if sum(cells in texts for cells in followed) > 1:
            return followed
        numeric = [cells for cells in self.all if cells.is_numeric and cells.role in (None, Role.PLAYER, Role.SCORE)]
        stems = Counter(stem(cells.title) for cells in numeric)
        people = [
            cells
            for cells in numeric
            if cells.is_named and cells.role is not Role.SCORE and not self._is_small(cells, numeric)
            if stems[stem(cells.title)] == 1 or heading(stem(cells.title)) is Heading.PLAYER or cells.is_family
        ]
        headed = [cells for cells in worded if heading(stem(cells.title)) is Heading.PLAYER]
        headed = [cells for cells in headed if cells in texts or not cells.texts]
        if len(people) > max(1, sum(labels_scores(cells.title) for cells in numeric)) and len(headed) < 2:
            corner = [cells for cells in headed if cells.texts]
            if not corner or sum(cells.is_family for cells in people) > 1:
                return []
            question = _("Are the words under “%(name)s” players, or the names of rounds?")
            if not corner[0].most(knows) and self._ask(corner[0], question, Role.PLAYER, Role.ROUND) is Role.ROUND:
                return []
        if any(cells.texts for cells in headed):
            return headed
        if any(cells.column.holds_names for cells in self.all):
            return [cells for cells in texts if cells.word in (Heading.WINNER, Heading.LOSER) and len(numeric) > 1]
        paired = [cells for cells in texts if self._pairs_up(cells, texts)]
        if 1 < len(paired) <= len(numeric):
            return paired
        plain = [cells for cells in texts if cells.word is None]
        return sorted(plain, key=lambda cells: (not cells.most(knows), -len(set(cells.texts))))[:1]

    def _pairs_up(self, cells: _Cells, texts: list[_Cells]) -> bool:
        """Whether another column is of the same sort: a loser beside the winner, or the same names again."""
        others = [other for other in texts if other is not cells]
        if cells.word is Heading.WINNER and not any(other.word is Heading.LOSER for other in others):
            return False
        return bool(cells.word or cells.most(self.interview.knows)) or any(
            stem(other.title) == stem(cells.title) or set(other.texts) & set(cells.texts) for other in others
        )

    def _is_small(self, cells: _Cells, among: list[_Cells]) -> bool:
        """Whether it counts seats, places or wins beside real scores."""
        most = max(other.highest for other in among)
        return not cells.is_family and cells.highest <= limits.SEATS and most > max(cells.highest * 5, limits.SEATS)

    # Where the rows name the players

    def _beside_names(self, names: list[_Cells]) -> None:
        numeric = [cells for cells in self._open() if cells.is_numeric]
        for cells in self._open():
            if cells.word is Heading.OTHER and cells.most(is_time):
                cells.role = Role.LEFT_OUT  # `Kl` is also a contract
            elif (labels_scores(cells.title) and not cells.is_family) or any(_holds_points(cells, of) for of in names):
                is_sum = cells.word is Heading.TOTAL and len(names) == 1
                cells.role = Role.TOTAL if is_sum else Role.SCORE
            elif cells.word is Heading.OTHER and numbers.come_in_runs(cells.cells) and _is_an_id(cells.title):
                cells.role = Role.TABLE
            elif cells.word:
                cells.role = Role.LEFT_OUT if cells.word is Heading.PLAYER else _BY_HEADING[cells.word]
            elif cells.column.index < names[0].column.index and numbers.come_in_runs(cells.cells) and len(names) == 1:
                cells.role = self._table_or_round(cells, names[0])
            elif not cells.is_numeric:
                cells.role = Role.LEFT_OUT if cells.most(_is_yes_or_no) else Role.NOTE
        unknown = [cells for cells in numeric if cells.role is None]
        scores = [cells for cells in self.all if cells.role is Role.SCORE]
        totals = [cells for cells in self.all if cells.role is Role.TOTAL]
        rounds = [cells for cells in scores if cells.word is not Heading.POINTS]
        parts = [cells.values for cells in scores + unknown if cells.column.index > names[0].column.index]
        all_count = len(parts) > 1 and any(numbers.is_sum(total.values, parts) for total in totals)
        for cells in unknown:
            if len(names) == 1 and cells.column.index < names[0].column.index and len(numeric) > 1:
                is_score_column = False  # a rank or a seat
            elif scores or totals:
                among = len(rounds) > 1 and rounds[0].column.index < cells.column.index < rounds[-1].column.index
                is_score_column = all_count or (len(names) == 1 and (among or (bool(rounds) and not cells.title)))
            else:
                is_score_column = not (cells.title and self._is_small(cells, unknown) and len(unknown) < 4)
            cells.role = Role.SCORE if is_score_column else Role.LEFT_OUT
        if len(names) == 1:
            self._find_totals()

    def _table_or_round(self, cells: _Cells, names: _Cells) -> Role:
        """Rounds have the same day and the same players all through."""
        if not cells.is_numeric and not cells.most(round_label):
            return Role.TABLE
        days = {text for other in self.all if other.role is Role.DATE for text in other.texts}
        if len(days) > 1 or len(set(Counter(names.texts).values())) > 1 or len(set(names.texts)) == len(names.texts):
            return Role.TABLE
        return self._ask(cells, _("Does “%(name)s” count games (Table) or rounds (Round)?"), Role.TABLE, Role.ROUND)

    def _find_totals(self) -> None:
        """One column of scores may sum up the others. Beside a game's only score, a total is a season's."""
        scores = [cells for cells in self.all if cells.role is Role.SCORE]
        free = [cells for cells in scores if not cells.is_decided]
        for cells in free:
            others = [other.values for other in scores if other is not cells]
            is_sum = len(others) > 1 and not labels_scores(cells.title) and numbers.is_sum(cells.values, others)
            if is_sum or (cells.word is Heading.POINTS and any(round_label(other.title) for other in scores)):
                cells.role = Role.TOTAL
                return
        has_rounds = any(cells.role is Role.ROUND for cells in self.all)
        if len(scores) == 1 and (has_rounds or scores[0].word is Heading.POINTS):
            for cells in self.all:
                if cells.role is Role.TOTAL and not cells.is_decided:
                    cells.role = Role.LEFT_OUT
        elif len(free) > 1:
            for cells in free:
                if cells.title and not labels_scores(cells.title) and stem(cells.title) == bare_words(cells.title):
                    self._remark(_("“%(name)s” was read as a round."), cells)

    # Where the headings name the players

    def _under_names(self) -> None:
        scored = [
            cells for cells in self.all if cells.is_named and cells.is_numeric and cells.role in (None, Role.PLAYER)
        ]
        players: list[_Cells] = []
        for cells in self.all:
            cells.role = cells.role or self._beside_players(cells, players, scored)
            if cells.role in (Role.PLAYER, Role.SCORE):
                cells.role = Role.PLAYER
                players.append(cells)
        for cells in reversed(self.all):
            if cells.is_numeric and not cells.is_family and cells.role is not Role.ROUND and not cells.is_decided:
                others = [other for other in self.all if other.role is Role.PLAYER and other is not cells]
                cells.role = self._weigh(cells, others)

    def _beside_players(self, cells: _Cells, before: list[_Cells], scored: list[_Cells]) -> Role:
        if cells.is_family:
            return Role.PLAYER
        if not before and self._labels_rounds(cells, could_play=len(scored) <= 2 and cells in scored):
            return Role.ROUND
        if cells.word is Heading.ROUND and before and not numbers.count_up(cells.texts):
            return Role.LEFT_OUT  # how many rounds each game had
        if cells.word is Heading.PLAYER and cells.is_numeric and (before or not numbers.count_up(cells.texts[:2])):
            return Role.LEFT_OUT  # how many played
        name, word = taken_apart(cells.title)
        if word and any(_folded(name) in (_folded(other.title), _folded(_name_in(other))) for other in before):
            return Role.TOTAL if word in (Heading.TOTAL, Heading.POINTS) else Role.LEFT_OUT  # more about one player
        if word in (Heading.POINTS, Heading.TOTAL) and cells.word is None and is_name(name):
            return Role.PLAYER
        if (
            word in (Heading.POINTS, Heading.TOTAL)
            and is_name(name)
            and (self.interview.knows(name) or len(scored) < 2)
        ):
            return Role.PLAYER  # `Sum Åse`, with no other column of hers
        if cells.word:
            return Role.ROUND if cells.word is Heading.POINTS and not before else _BY_HEADING[cells.word]
        if cells.is_named and not self._is_text(cells, scored):
            return Role.PLAYER
        if cells.is_named or not any(map(is_score, cells.texts)):
            if cells.most(_is_yes_or_no):
                return Role.LEFT_OUT
            if cells.title and cells.texts and before:
                self._remark(_("“%(name)s” has no scores, and was read as notes."), cells)
            return Role.NOTE if before or (cells.title and not cells.most(round_label)) else Role.ROUND
        if not before:
            return Role.ROUND
        if numbers.is_running_total(cells.values, before[-1].values):
            return Role.TOTAL
        return Role.LEFT_OUT if cells.title else Role.PLAYER  # without a name it is refused

    def _labels_rounds(self, cells: _Cells, *, could_play: bool) -> bool:
        if cells.word is Heading.OTHER and bare_words(cells.title) in ("#", "nr", "no", "kort", "cards"):
            return numbers.count_up(cells.texts) or bool(labels_by_cards(cells.texts))
        if not cells.word and heading(stem(cells.title)) in (Heading.TABLE, Heading.GAME):
            return not cells.texts or numbers.count_up(cells.texts)  # `Bord 2` in the corner is the table's title
        if cells.word or could_play:
            return False
        if self.games.named(cells.title) or labels_by_cards(cells.texts):
            return True
        least = 7 if cells.texts[:1] == ["0"] else 3  # a running count of medals can look the same for a while
        return is_name(cells.title) and len(cells.texts) >= least and numbers.count_up(cells.texts)

    def _is_text(self, cells: _Cells, scored: list[_Cells]) -> bool:
        """Words are notes. With a digit in each, or alone among the players, they are mistyped scores."""
        if not cells.texts or cells in scored or len(scored) < 2 or any(map(is_score, cells.texts)):
            return False
        is_between = scored[0].column.index < cells.column.index < scored[-1].column.index
        is_alone = len(cells.texts if is_between else cells.cells) < 2
        return cells.most(_is_yes_or_no) or not (is_alone or all(any(map(str.isdigit, text)) for text in cells.texts))

    def _weigh(self, cells: _Cells, others: list[_Cells]) -> Role | None:
        """A second look at a column of numbers, beside the players' own: the heading may be misleading."""
        start = next((row for row, value in enumerate(cells.values) if value is not None), 0)
        values = cells.values[start : start + ROWS_WEIGHED]
        scores = [other.values[start : start + ROWS_WEIGHED] for other in others[:PLAYERS_WEIGHED] if other.is_numeric]
        if not cells.title or cells.role in (Role.LEFT_OUT, Role.TABLE, Role.PLACE, Role.GAME) or not scores:
            return cells.role
        if cells.role is Role.TOTAL and numbers.is_total(values, scores):
            return Role.TOTAL
        if cells.role is not Role.PLAYER:
            if cells.role is Role.DATE and not all(map(whole_number, cells.texts)):
                return Role.DATE
            if len(cells.title.split()) > 1 or not numbers.is_among(values, scores):
                return Role.LEFT_OUT if cells.role is Role.TOTAL else cells.role
            question = _("“%(name)s” is a heading, but has numbers like the players'. What is it?")
            return self._ask(cells, question, Role.PLAYER, Role.LEFT_OUT)
        if len(scores) < 2:
            return Role.PLAYER
        names_another = any(other.title in cells.title.split()[:3] for other in others)
        if numbers.is_total(values, scores, strictly=not names_another or len(values) < 2):
            self._remark(_("“%(name)s” only adds up other columns, and was read as a total."), cells)
            return Role.TOTAL
        # The last of the others may be no players either, and would hide a margin.
        rivals = (scores[:count] for count in range(max(2, len(scores) - 3), len(scores) + 1))
        if (
            Heading.STATISTIC in headings_in(cells.title)
            or numbers.stands_apart(values, scores)
            or any(numbers.is_worked_out(values, some) for some in rivals)
        ):
            if cells.highest <= 1:
                return Role.LEFT_OUT  # ticks
            question = _("The numbers under “%(name)s” are not like the players' scores. What is it?")
            return self._ask(cells, question, Role.LEFT_OUT, Role.PLAYER)
        if numbers.is_always_extreme(values, scores):
            self._remark(_("“%(name)s” is first, last or the same in every row, and was read as a player."), cells)
        elif sum(other.is_family for other in others) > 1 and not is_odd_name(_name_in(cells)):
            self._remark(_("“%(name)s” is new to the family, and was read as a player."), cells)
        return Role.PLAYER

    def _write_down(self, rows_name_players: bool) -> None:
        table = self.table
        for cells in self.all:
            column = cells.column
            column.role = cells.role or Role.LEFT_OUT
            if rows_name_players and column.role is Role.PLAYER and not column.holds_names:
                column.role = Role.SCORE
            table.columns.append(column)
            table.by_role[column.role].append(column.index)
            if column.holds_names:
                table.names.append(column.index)
            elif column.role is Role.PLAYER:
                is_nameless = not cells.title and cells.is_decided
                table.players[column.index] = self._called(cells) if is_nameless else _name_in(cells)
        self._without_genitives()
        for cells in self.all:
            is_unread = cells.column.role is Role.PLACE and cells.column.index not in table.score_columns
            if (is_unread or cells.column.role in (Role.LEFT_OUT, Role.NOTE)) and not cells.is_decided:
                if cells.is_numeric and cells.column.key not in self.interview.questions:
                    self._remark(_("The numbers under “%(name)s” are not counted as scores."), cells)
                elif cells.most(_is_yes_or_no):
                    self._remark(_("“%(name)s” has only ticks, and was left out."), cells)
            elif not cells.is_decided and cells.column.key not in self.interview.questions:
                name = table.players.get(cells.column.index, "")
                if is_odd_name(name) and not self.interview.knows(name):
                    self._remark(_("“%(name)s” does not look like a name, but was read as a player."), cells)

    def _without_genitives(self) -> None:
        """`Tuvas poeng` is Tuva's, if every such heading has the s or the family has her."""
        players, knows = self.table.players, self.interview.knows
        owners = {at: name for at, name in players.items() if self.table.header[at].startswith(f"{name} ")}
        all_have_it = len(owners) > 1 and all(name[-1] in "sS" for name in owners.values())
        for index, name in owners.items():
            if name[-1] in "sS" and not knows(name) and (all_have_it or knows(name[:-1])):
                players[index] = name[:-1]


_folded = remembered(fold)


def _holds_points(cells: _Cells, of: _Cells) -> bool:
    """Whether the heading is `Score`, `Score 2`, or `Home score` beside `Home`."""
    return heading(stem(cells.title)) is Heading.POINTS or taken_apart(cells.title) == (of.title, Heading.POINTS)


def _is_plain(cells: _Cells) -> bool:
    is_player = cells.role is Role.PLAYER and cells.is_numeric
    return cells.column.key == column_key(cells.title) and (is_player or cells.word is Heading.ROUND)


def _name_in(cells: _Cells) -> str:
    """The player in a heading such as `Åse` or `Åse's score`."""
    name, word = taken_apart(cells.title)
    return name if word in (Heading.POINTS, Heading.TOTAL) and not cells.is_family else cells.title


def _could_be_a_name(text: str) -> bool:
    return is_name(text) and not _is_yes_or_no(text) and len(text) <= limits.NAME_LENGTH


def _is_yes_or_no(text: str) -> bool:
    return text.casefold() in YES_OR_NO


def _is_an_id(title: str) -> bool:
    return bare_words(title) in ("#", "nr", "no", "id", "number", "nummer")


def _are_named_rounds(texts: list[str]) -> bool:
    named = [label for text in texts if (label := round_label(text)) and label.kind]
    return len(set(named)) > 1 and len(named) * 2 > len(texts)
