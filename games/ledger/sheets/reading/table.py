"""A sheet as lines, and a table as lines under headings, each with its role."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from games.ledger.sheets.reading.cells import is_name, is_score
from games.ledger.sheets.reading.dates import WrittenDate
from games.ledger.sheets.reading.grid import Place
from games.ledger.sheets.reading.roles import SCORED_ROWS, Role
from games.ledger.sheets.reading.text import name_key


@dataclass(slots=True, eq=False)
class Line:
    number: int
    cells: list[str]
    after_gap: bool = False
    chosen: Role | None = None
    """The role that the user gave it."""
    role: Role = Role.NOTE
    origin: Sequence[tuple[int, int]] = ()
    """In a turned table, the row and column that each cell came from."""
    has_scores: bool = field(init=False)
    has_names: bool = field(init=False)

    def __post_init__(self) -> None:
        self.has_scores, self.has_names = any(map(is_score, self.cells)), any(map(is_name, self.cells))
        if self.chosen:
            self.role, self.has_scores = self.chosen, self.has_scores and self.chosen not in (Role.HEADING, Role.NOTE)

    def __getitem__(self, index: int) -> str:
        try:
            return self.cells[index]
        except IndexError:
            return ""

    def at(self, columns: Collection[int]) -> list[str]:
        try:
            return list(map(self.cells.__getitem__, columns))
        except IndexError:
            return list(map(self.__getitem__, columns))

    @property
    def first(self) -> str:
        return next(filter(None, self.cells), "")

    @property
    def names(self) -> set[str]:
        return {name_key(text) for text in self.cells if is_name(text)}


@dataclass(slots=True, eq=False)
class Column:
    index: int
    title: str
    key: str
    """The answer that overrules its role."""
    role: Role = Role.LEFT_OUT
    holds_names: bool = False


@dataclass(frozen=True)
class Facts:
    """What the rows of a turned table said of their game."""

    when: WrittenDate | None = None
    game: str = ""
    notes: Sequence[str] = ()
    winners: Sequence[str] = ()
    holds_places: bool = False


@dataclass(eq=False)
class Table:
    header: Line
    where: Place
    lines: list[Line] = field(default_factory=list)
    captions: list[Line] = field(default_factory=list)
    beside: "Table | None" = None
    """The table on its left, whose title it shares."""
    columns: list[Column] = field(default_factory=list)
    by_role: defaultdict[Role, list[int]] = field(default_factory=lambda: defaultdict(list))
    players: dict[int, str] = field(default_factory=dict)
    """Each player's name by the column of their scores, where the headings name them."""
    names: list[int] = field(default_factory=list)
    """The columns of names, where the rows name the players."""
    facts: Facts = Facts()

    def place(self, line: Line, index: int | None = None) -> Place:
        if line.origin:
            return Place(self.where.sheet, *line.origin[index or 0])
        return Place(self.where.sheet, line.number, self.where.column if index is None else index + 1)

    def text(self, line: Line, *roles: Role) -> str:
        """The line's first text in a column with one of the roles."""
        for role in roles:
            for index in self.by_role[role]:
                if text := line[index]:
                    return text
        return ""

    def texts(self, line: Line, role: Role) -> list[str]:
        return list(filter(None, line.at(self.by_role[role])))

    def label(self, line: Line) -> str:
        """What the line goes by: its round or its date, or a word such as `Sum` in their place."""
        return self.text(line, Role.ROUND, Role.DATE, Role.GAME, Role.TABLE, Role.LEFT_OUT, Role.TOTAL, Role.NOTE)

    @property
    def score_columns(self) -> list[int]:
        if not self.names:
            return list(self.players)
        return sorted(self.by_role[Role.SCORE] + self.by_role[Role.TOTAL]) or self.by_role[Role.PLACE]

    @property
    def scored_lines(self) -> list[Line]:
        return [line for line in self.lines if line.role in SCORED_ROWS]

    def players_in(self, line: Line) -> dict[int, str]:
        """As `players`, also where each row has its own names beside the scores."""
        if not self.names:
            return self.players
        pairs = zip(self.by_role[Role.SCORE], self.names, strict=True)
        return {score: line[name] for score, name in pairs if line[name] or line[score]}


@dataclass(frozen=True)
class Sheet:
    name: str
    lines: list[Line]
    tables: list[Table]
