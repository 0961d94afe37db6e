"""What a reader cannot decide, it asks. The file is then read again, with the answers."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from accounts.names import fold
from games.definition import Definition, Wins
from games.ledger.sheets.reading.errors import located
from games.ledger.sheets.reading.roles import Role
from games.rules.reading import Json

if TYPE_CHECKING:
    from games.ledger.sheets.reading.table import Sheet

# Answers that hold for the whole file. `DATE` stands in for every question whose answer is a date.
GAME = "game"
DATE = "date"
DATE_ORDER = "date-order"
ENCODING = "encoding"
OTHER_GAMES = "other-games"
RULE_SET = "rule-set"

WARNINGS_OF_A_KIND = 5
NAMED_WARNINGS_OF_A_KIND = 50


@lru_cache(maxsize=1024)
def column_key(title: str) -> str:
    """The answer that gives a role to every column with this heading, or else with this letter."""
    return f"column:{fold(title)}"


def row_key(sheet: str, number: int | str) -> str:
    return f"row:{sheet}!{number}" if sheet else f"row:{number}"


@dataclass(frozen=True)
class KnownRules:
    """A rule set that a file's games may have been played by."""

    kind: str
    key: str
    name: str
    options: Json


@dataclass(frozen=True)
class Household:
    """What the reader knows of the family."""

    names: Collection[str] = frozenset()
    """Its players', folded."""
    games: Sequence[Definition] = ()
    rule_sets: Sequence[KnownRules] = ()
    layout: Mapping[str, str] = field(default_factory=dict)
    """The roles that it gave columns in earlier imports."""


@dataclass
class OtherGame:
    """A game in the file that the family does not have."""

    key: str
    name: str
    wins: str
    """How it is won, if the file says."""
    answer: str
    """How it is won, if it is to be added."""
    plays: int = 0

    @property
    def wins_label(self) -> str:
        return str(Wins(self.wins).label)


@dataclass(frozen=True)
class Question:
    key: str
    text: str
    choices: Mapping[str, str]
    """Each answer with its label. Empty when the answer is a date."""
    answer: str = ""

    @property
    def could_explain_refusal(self) -> bool:
        """Whether another answer might get a refused file read. Until it is answered, the game is guessed well."""
        return bool(self.answer) or (bool(self.choices) and self.key != GAME)


@dataclass
class Interview:
    today: date
    answers: Mapping[str, str] = field(default_factory=dict)
    questions: dict[str, Question] = field(default_factory=dict)
    _warnings: list[str] = field(default_factory=list)
    _warned: Counter[str] = field(default_factory=Counter)
    family: Household = field(default_factory=Household)
    # What the reader found, for the user to overrule.
    sheets: list["Sheet"] = field(default_factory=list)
    encoding: str = ""
    other_games: dict[str, OtherGame] = field(default_factory=dict)
    layout: dict[str, str] = field(default_factory=dict)
    """The roles that the user gave columns, as `Household.layout` remembers them."""
    overruled: set[str] = field(default_factory=set)
    """The answers with a role that met their row or column."""
    _named: set[object] = field(default_factory=set)

    def knows(self, name: str) -> bool:
        """Whether the family has a player of that name."""
        return bool(self.family.names) and fold(name) in self.family.names

    @cached_property
    def rule_set(self) -> KnownRules | None:
        """The one that the user has chosen for the games that do not bring their own rules."""
        return next((each for each in self.family.rule_sets if each.key == self.answers.get(RULE_SET)), None)

    def rules_for(self, kind: str) -> Json:
        return dict(self.rule_set.options) if self.rule_set and self.rule_set.kind == kind else {}

    def chosen(self, key: str, roles: Sequence[Role]) -> Role | None:
        if (answer := self.answers.get(key)) is None or answer not in roles:
            return None
        self.overruled.add(key)
        return Role(answer)

    def ask(self, key: str, text: str, choices: Mapping[str, str], place: object = "") -> str:
        """The answer given, or for now the first choice, so that reading goes on and finds every question."""
        if key not in self.questions:
            answer = self.answers.get(key, "")
            self.questions[key] = Question(key, located(text, place), choices, answer if answer in choices else "")
        return self.questions[key].answer or next(iter(choices))

    def ask_date(self, key: str, text: str, place: object = "") -> date:
        day = self.given_date(key) or self.given_date(DATE)
        self.questions.setdefault(key, Question(key, located(text, place), {}, day.isoformat() if day else ""))
        return day or self.today

    def given_date(self, key: str) -> date | None:
        try:
            return date.fromisoformat(self.answers.get(key, ""))
        except ValueError:
            return None

    def warn(self, message: str, place: object = "", **values: object) -> None:
        self._warned[message] += 1
        if self._warned[message] <= WARNINGS_OF_A_KIND:
            self._warnings.append(located(message % values, place))

    def warn_once(self, message: str, place: object = "", **values: object) -> None:
        """About a heading or a label, which may come again in every table."""
        if (named := (message, *values.values())) not in self._named:
            self._named.add(named)
            self._warned[message] += 1
            if self._warned[message] <= NAMED_WARNINGS_OF_A_KIND:
                self._warnings.append(located(message % values, place))

    @property
    def warnings(self) -> list[str]:
        more = self._warned.total() - len(self._warnings)
        return self._warnings + ([_("More remarks of the same kinds: %(count)d.") % {"count": more}] if more else [])

    @property
    def unanswered(self) -> list[Question]:
        return [question for question in self.questions.values() if not question.answer]
