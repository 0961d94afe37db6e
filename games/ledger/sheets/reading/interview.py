"""What a reader cannot decide, it asks. The file is then read again, with the answers."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from django.utils.translation import gettext as _

from games.ledger.sheets.reading.errors import located

# Answers that hold for the whole file. `DATE` stands in for every question whose answer is a date.
GAME = "game"
DATE = "date"
DATE_ORDER = "date-order"

WARNINGS_OF_A_KIND = 5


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

    @property
    def warnings(self) -> list[str]:
        more = self._warned.total() - len(self._warnings)
        return self._warnings + ([_("More remarks of the same kinds: %(count)d.") % {"count": more}] if more else [])

    @property
    def unanswered(self) -> list[Question]:
        return [question for question in self.questions.values() if not question.answer]
