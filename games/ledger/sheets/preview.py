"""What a draft's file says, with the answers given so far."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from hashlib import sha256

from django.utils import timezone

from games import catalog
from games.ledger.sheets import queries
from games.ledger.sheets.models import Import
from games.ledger.sheets.reading import Interview, Question, ReadGame, Seat, Unreadable, read_file
from games.ledger.sheets.reading.interview import DATE_ORDER, GAME

QUESTIONS_AT_ONCE = 40


@dataclass(frozen=True)
class ShownGame:
    game: ReadGame
    is_new: bool
    kind: str
    """The game's name. It is empty, and `dated` is false, while that is still being asked."""
    dated: bool

    @property
    def results(self) -> list[tuple[Seat, int | None, int | None]]:
        return list(zip(self.game.seats, *self.game.results, strict=True))

    @property
    def rounds(self) -> list[tuple[int, str, tuple[int | None, ...]]]:
        name = partial(catalog.scoring(self.game.kind).round_name, self.game.options)
        return [
            (played.contract or number, name(played.contract) if played.contract else "", played.scores)
            for number, played in enumerate(self.game.rounds, start=1)
        ]


@dataclass
class Preview:
    draft: Import
    interview: Interview
    games: list[ReadGame]
    refusal: str = ""

    @classmethod
    def of(cls, draft: Import) -> "Preview":
        interview = Interview(timezone.localdate(timezone=draft.family.zone), draft.answers)
        try:
            return cls(draft, interview, read_file(bytes(draft.content), interview))
        except Unreadable as error:
            return cls(draft, interview, [], str(error))

    @property
    def is_settled(self) -> bool:
        return not self.refusal and not self.interview.unanswered

    @cached_property
    def questions(self) -> list[Question]:
        """The open ones first. Beside a refusal, only those whose answer could be its cause."""
        asked = sorted(self.interview.questions.values(), key=lambda question: bool(question.answer))
        return [question for question in asked if not self.refusal or question.could_explain_refusal][
            :QUESTIONS_AT_ONCE
        ]

    @cached_property
    def new(self) -> list[ReadGame]:
        return queries.new_games(self.draft.family, self.games)

    @property
    def duplicates(self) -> int:
        return len(self.games) - len(self.new)

    @cached_property
    def lookalikes(self) -> list[ReadGame]:
        return queries.lookalikes(self.draft.family, self.new, self.games) if self.is_settled else []

    @cached_property
    def names(self) -> dict[str, queries.Name]:
        return queries.names_in(self.draft.family, self.new) if self.is_settled else {}

    @property
    def fingerprint(self) -> str:
        """Changes when confirming would add something other than what was shown."""
        keys = [[game.public_id or game.source_key for game in games] for games in (self.new, self.lookalikes)]
        return sha256(repr((sorted(self.draft.answers.items()), keys)).encode()).hexdigest()

    def without_lookalikes(self) -> list[ReadGame]:
        left_out = set(map(id, self.lookalikes))
        return [game for game in self.games if id(game) not in left_out]

    def shown(self, games: Iterable[ReadGame]) -> list[ShownGame]:
        new, open_questions = set(map(id, self.new)), self.interview.unanswered
        named = all(question.key != GAME for question in open_questions)
        dated = all(question.choices and question.key != DATE_ORDER for question in open_questions)
        return [ShownGame(game, id(game) in new, str(catalog.name(game.kind)) * named, dated) for game in games]
