"""A game's score sheet: the entries that stand, laid out by round and seat."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from games.ledger import scoring
from games.ledger.models import Entry, Game, Participant, Round, Score, Source, Status
from games.ledger.sums import EMPTY, Mark, show_mark

TOTAL, PLACE = "total", "place"
STRAY = "stray"  # the line of an entry whose round is gone, which only tampering brings about
Line = int | str  # a round's number, TOTAL or PLACE
Marks = Mapping[tuple[int, Line], Mark]  # by seat and line


def mark_of(score: Score | None) -> Mark:
    return Mark(score.value, score.went_out, score.entry == Entry.ABSENCE) if score else EMPTY


def entered(score: Score | None) -> str:
    return show_mark(mark_of(score)) or _("empty")


@dataclass(frozen=True)
class Cell:
    participant: Participant
    line: Line
    entries: list[Score]  # oldest first; the last one stands

    @property
    def standing(self) -> Score | None:
        return self.entries[-1] if self.entries else None

    @cached_property
    def mark(self) -> Mark:
        return mark_of(self.standing)

    @property
    def reduced(self) -> int | None:
        """What a round's points count for, where a handicap makes that less."""
        points, seat = self.mark.value, self.participant
        if not (points and seat.handicap):
            return None
        score = seat.game.scoring.handicaps.score(points, seat.handicap)
        return None if score == points else score

    @property
    def sits_out(self) -> bool:
        """Whether the player missed this round, or has left before it."""
        return self.mark.absent or (self.participant.away and not self.mark.filled)

    @property
    def corrected_from(self) -> Mark | None:
        """What the cell said before it was first corrected, if it now says something else."""
        original = mark_of(next((entry for entry in reversed(self.entries) if not entry.amendment_id), None))
        return original if original.filled and original != self.mark else None


@dataclass(frozen=True)
class Row:
    number: int
    contract: int | None
    cells: list[Cell]
    game: Game

    @property
    def label(self) -> int:
        return self.contract or self.number

    @property
    def name(self) -> str:
        return self.game.scoring.round_name(self.game.options, self.contract) if self.contract else ""

    @property
    def values(self) -> list[int | None]:
        return [cell.mark.value for cell in self.cells]

    @property
    def started(self) -> bool:
        return any(value is not None for value in self.values)

    @property
    def finished(self) -> bool:
        """Only such a round counts."""
        return self.started and all(cell.mark.filled for cell in self.cells)


class ScoreSheet:
    def __init__(self, game: Game, seats: list[Participant], rounds: Iterable[Round], scores: Iterable[Score]) -> None:
        self.game = game
        self.seats = seats
        self.rounds = {played.number: played for played in rounds}
        numbers = {played.pk: number for number, played in self.rounds.items()}
        self._entries: dict[tuple[int, Line], list[Score]] = defaultdict(list)
        for score in scores:
            line = numbers.get(score.round_id, STRAY) if score.round_id else score.entry
            self._entries[score.participant_id, line].append(score)

    @classmethod
    def as_played(cls, game: Game, seats: list[Participant], rounds: Sequence[Sequence[int]]) -> "ScoreSheet":
        """Enough of a live game's sheet for its results, from the rounds as its table has them. It has no entries."""
        sheet = cls(game, seats, [], [])
        sheet.scores = [[scores[seat.seat] for seat in sheet.participants] for scores in rounds]
        return sheet

    def with_marks(self, marks: Marks) -> "ScoreSheet":
        """The sheet as it would be with these written. Nothing is saved."""
        draft = ScoreSheet(self.game, self.seats, self.rounds.values(), [])
        draft._entries = copy(self._entries)
        for (seat, line), mark in marks.items():
            if isinstance(line, int):
                draft.rounds.setdefault(line, Round(number=line, contract=self.game.contract_of(line)))
            entry = Score(entry=Entry.ABSENCE if mark.absent else Entry.SCORE, value=mark.value, went_out=mark.went_out)
            draft._entries[self.seats[seat].pk, line] = [entry]
        return draft

    def cell(self, participant: Participant, line: Line) -> Cell:
        return Cell(participant, line, self._entries.get((participant.pk, line), []))

    def cells_of(self, participant: Participant) -> list[Cell]:
        lines: list[Line] = [*self.rounds, TOTAL, PLACE]
        return [self.cell(participant, line) for line in lines]

    def line(self, line: Line) -> list[Cell]:
        return [self.cell(participant, line) for participant in self.participants]

    def row(self, number: int) -> Row:
        played = self.rounds.get(number)
        contract = played.contract if played else self.game.contract_of(number)
        return Row(number, contract, self.line(number), self.game)

    @cached_property
    def participants(self) -> list[Participant]:
        """The sheet's columns: every seat but those that a correction has emptied."""
        return [seat for seat in self.seats if not seat.removed]

    @cached_property
    def rows(self) -> list[Row]:
        return [row for row in map(self.row, sorted(self.rounds)) if row.started]

    @property
    def last_number(self) -> int:
        """That of the last round begun. A correction may have emptied an earlier one."""
        return self.rows[-1].number if self.rows else 0

    @cached_property
    def finished_rows(self) -> list[Row]:
        return [row for row in self.rows if row.finished]

    @cached_property
    def scores(self) -> Sequence[scoring.Row]:
        """Each finished round's score for each participant, after any handicap; None is an absence."""
        return self.game.scoring.handicaps.scores([row.values for row in self.finished_rows], self.handicaps)

    @property
    def handicaps(self) -> list[int]:
        return [seat.handicap for seat in self.participants]

    @property
    def unscored(self) -> list[Participant]:
        """Those who have no score yet."""
        return [seat for seat in self.participants if all(cell.mark.value is None for cell in self.cells_of(seat))]

    @property
    def bare_totals(self) -> list[int | None]:
        return [cell.mark.value for cell in self.line(TOTAL)]

    @property
    def bare_places(self) -> list[int | None]:
        return [cell.mark.value for cell in self.line(PLACE)]

    @cached_property
    def results(self) -> scoring.Results:
        lowest_wins = self.game.scoring.lowest_wins
        return scoring.results(self.scores, self.bare_totals, self.bare_places, lowest_wins=lowest_wins)

    @property
    def played_out(self) -> bool:
        """Whether the game has come to its end."""
        if self.game.scoring.by_places:
            return all(cell.mark.filled for cell in self.line(PLACE) if not cell.participant.away)
        if target := self.game.target:
            return any(total and total >= target for total in self.results.totals)
        return 0 < len(self.game.scoring.rounds(self.game.options)) <= len(self.finished_rows)

    @property
    def whole(self) -> bool:
        """Whether the finished rounds make a whole game. Where the rules set no end, any number of them do."""
        side = self.game.scoring
        has_end = side.by_places or self.game.target or side.rounds(self.game.options)
        return self.played_out if has_end else bool(self.finished_rows)

    @property
    def overruled(self) -> bool:
        """Whether bare totals or places were entered, which count before any rounds."""
        return any(value is not None for value in self.bare_totals + self.bare_places)

    @property
    def resumable(self) -> bool:
        cut_short = self.game.status == Status.ABANDONED or (self.game.status == Status.FINISHED and self.game.short)
        return self.game.source == Source.PAD and cut_short and (self.game.scoring.by_places or not self.overruled)

    @property
    def highlights(self) -> scoring.Highlights:
        people = [participant.player_id is not None for participant in self.participants]
        return scoring.highlights(self.scores, self.results, people, lowest_wins=self.game.scoring.lowest_wins)

    @property
    def most_knocks(self) -> int | None:
        return self.game.scoring.most_counted(seat.counts for seat in self.participants if seat.player_id)

    @property
    def standings(self) -> list[Participant]:
        return sorted(self.participants, key=lambda participant: (participant.place is None, participant.place))
