"""What a draft's file says, with the answers given so far: the whole reading, and one page of it to show."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from hashlib import sha256

from django.core.paginator import Paginator
from django.utils import timezone

from games import catalog
from games.ledger.sheets import corrections, queries
from games.ledger.sheets.models import Import
from games.ledger.sheets.reading import Interview, Question, ReadGame, Seat, Unreadable, read_file
from games.ledger.sheets.reading.grid import Place
from games.ledger.sheets.reading.interview import DATE_ORDER, ENCODING, GAME, OtherGame
from games.ledger.sheets.sheet_view import SheetPage, sheet_page

QUESTIONS_AT_ONCE = 40
OTHER_GAMES_OFFERED = 200
GAMES_A_PAGE = 20
LEFT_OUT = "left-out"


def game_key(game: ReadGame) -> str:
    """The answer that leaves the game out. It goes by the game's place in the file, which no other answer moves."""
    return f"leave-out:{game.where.key or game.source_key}"


@dataclass
class Reading:
    draft: Import
    interview: Interview
    games: list[ReadGame]
    refusal: Unreadable | None = None

    @classmethod
    def of(cls, draft: Import) -> "Reading":
        answers = draft.answers if draft.name else draft.answers | {ENCODING: "utf_8"}  # as pasted cells are stored
        interview = Interview(
            timezone.localdate(timezone=draft.family.zone), answers, family=queries.household(draft.family)
        )
        try:
            return cls(draft, interview, read_file(bytes(draft.content), interview))
        except Unreadable as error:
            return cls(draft, interview, [], error)

    def is_left_out(self, game: ReadGame) -> bool:
        return self.interview.answers.get(game_key(game)) == LEFT_OUT

    @cached_property
    def outcome(self) -> corrections.Outcome:
        """Corrections are looked for once the file leaves nothing open, and may be asked about in their turn."""
        kept = [game for game in self.games if not self.is_left_out(game)]
        return corrections.sort_out(
            None if self.interview.unanswered else self.draft.family, kept, self.games, self.interview
        )

    @cached_property
    def is_settled(self) -> bool:
        return bool(self.outcome) and not self.refusal and not self.interview.unanswered

    @cached_property
    def new(self) -> list[ReadGame]:
        return queries.new_games(self.draft.family, self.outcome.games)

    @cached_property
    def lookalikes(self) -> list[ReadGame]:
        return queries.lookalikes(self.draft.family, self.new, self.games) if self.is_settled else []

    @property
    def fingerprint(self) -> str:
        """Changes when confirming would add something other than what was shown."""
        corrected = [game for _earlier, game in self.outcome.corrections]
        keys = [
            [game.public_id or game.source_key for game in games] for games in (self.new, self.lookalikes, corrected)
        ]
        return sha256(repr((self.is_settled, keys)).encode()).hexdigest()

    def without_lookalikes(self) -> list[ReadGame]:
        left_out = set(map(id, self.lookalikes))
        return [game for game in self.outcome.games if id(game) not in left_out]


@dataclass(frozen=True)
class ShownGame:
    game: ReadGame
    is_new: bool
    corrects: bool
    is_left_out: bool
    kind: str
    """The game's name. It is empty, and `dated` is false, while that is still being asked."""
    dated: bool

    @property
    def results(self) -> list[tuple[Seat, int | None, int | None]]:
        return list(zip(self.game.seats, *self.game.results, strict=True))

    @property
    def rounds(self) -> list[tuple[int, str, tuple[int | None, ...]]]:
        side = self.game.game_type.scoring
        name = partial(side.round_name, side.house_rules(len(self.game.seats), self.game.options))
        return [
            (played.contract or number, name(played.contract) if played.contract else "", played.scores)
            for number, played in enumerate(self.game.rounds, start=1)
        ]


@dataclass(frozen=True)
class Preview:
    """One page of a reading. It is small whatever the file's size, since another process may have made it."""

    refusal: str
    is_settled: bool
    questions: list[Question]
    warnings: list[str]
    encoding: str
    rule_sets: dict[str, str]
    """The name of each by its key, where the file may have games that they bear on."""
    rule_set: str
    other_games: list[OtherGame]
    sheet: SheetPage | None
    games: list[ShownGame]
    count: int
    new: int
    corrected: int
    duplicates: int
    lookalikes: int
    fingerprint: str
    names: dict[str, queries.Name] = field(default_factory=dict)


@catalog.remembering()
def preview_of(draft: Import, page: str = "", sheet: str = "") -> Preview:
    """`page` is a page of the games, and `sheet` one of the sheet."""
    read = Reading.of(draft)
    interview, outcome = read.interview, read.outcome
    # The open questions first. Beside a refusal, only those whose answer could be its cause.
    asked = sorted(interview.questions.values(), key=lambda question: bool(question.answer))
    questions = [question for question in asked if not read.refusal or question.could_explain_refusal]
    at_fault = read.refusal.place if read.refusal and isinstance(read.refusal.place, Place) else Place()
    named = [*read.new, *(game for _earlier, game in outcome.corrections)]
    kinds = {game.kind for game in read.games if not (game.public_id or game.record)}  # those have their rules
    return Preview(
        refusal=str(read.refusal or ""),
        is_settled=read.is_settled,
        questions=questions[:QUESTIONS_AT_ONCE],
        warnings=interview.warnings,
        encoding=interview.encoding if draft.name else "",
        rule_sets={each.key: each.name for each in interview.family.rule_sets if read.refusal or each.kind in kinds},
        rule_set=interview.rule_set.key if interview.rule_set else "",
        other_games=sorted(interview.other_games.values(), key=lambda other: -other.plays)[:OTHER_GAMES_OFFERED],
        sheet=sheet_page(interview.sheets, sheet, at_fault),
        games=list(_shown(read, Paginator(read.games, GAMES_A_PAGE).get_page(page))),
        count=len(read.games),
        new=len(read.new),
        corrected=len(outcome.corrections),
        duplicates=len(outcome.games) - len(read.new),
        lookalikes=len(read.lookalikes),
        fingerprint=read.fingerprint,
        names=queries.names_in(draft.family, named) if read.is_settled else {},
    )


def _shown(read: Reading, games: Iterable[ReadGame]) -> Iterator[ShownGame]:
    new, open_questions = set(map(id, read.new)), read.interview.unanswered
    correcting = {id(game) for _earlier, game in read.outcome.corrections}
    named = all(question.key != GAME for question in open_questions)
    dated = all(question.choices and question.key != DATE_ORDER for question in open_questions)
    for game in games:
        kind = str(game.game_type.name) * named
        yield ShownGame(game, id(game) in new, id(game) in correcting, read.is_left_out(game), kind, dated)
