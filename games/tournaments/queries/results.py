"""A round's tables, with their results as the ledger has them now."""

from dataclasses import dataclass
from fractions import Fraction

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import Player
from games.ledger.models import Game, Participant, Status
from games.tournaments.models import Chair, Entrant, Match, Round
from games.tournaments.ranking import Finish, Scheme, table_points
from games.tournaments.seating import Seating


class Outcome(models.TextChoices):
    DRAFT = "draft", pgettext_lazy("tournament table", "Not opened")
    PLAYING = "playing", pgettext_lazy("tournament table", "Playing")
    MISSING = "missing", pgettext_lazy("tournament table", "No result")
    PLAYED = "played", pgettext_lazy("tournament table", "Finished")
    SHARED = "shared", pgettext_lazy("tournament table", "Points shared")
    WALKOVER = "walkover", _("Walkover")
    BYE = "bye", _("Goes on")


@dataclass
class SeatResult:
    chair: Chair
    entrant: Entrant
    participant: Participant | None = None
    place: int | None = None
    points: Fraction | None = None

    @property
    def total(self) -> int | None:
        return self.participant.total if self.participant else None

    @property
    def result(self) -> int | None:
        """What the organiser enters: the total, or the place in a game that has no totals."""
        return self.participant.place if self.participant and self.total is None else self.total

    @property
    def left_early(self) -> bool:
        return self.participant is None or (self.participant.total is not None and self.participant.place is None)


@dataclass(eq=False)
class TableResult:
    match: Match
    outcome: Outcome
    seats: list[SeatResult]
    finishes: list[Finish]
    """Empty until the table has a result."""

    @property
    def is_settled(self) -> bool:
        return self.outcome not in (Outcome.DRAFT, Outcome.PLAYING, Outcome.MISSING)

    @property
    def is_playing(self) -> bool:
        return self.outcome == Outcome.PLAYING

    @property
    def takes_totals(self) -> bool:
        """An online game scores itself, unless it was abandoned."""
        return self.outcome == Outcome.MISSING or (self.is_playing and not self.match.online)

    @property
    def is_touched(self) -> bool:
        """Whether it has a score or a result that counts."""
        scored = any(seat.result is not None for seat in self.seats)
        return self.outcome == Outcome.PLAYED or (self.is_playing and scored)

    @property
    def present(self) -> list[SeatResult]:
        return [seat for seat in self.seats if not seat.chair.no_show]

    @property
    def players(self) -> list[Player]:
        return [seat.entrant.player for seat in self.present]

    @property
    def leavers(self) -> list[Entrant]:
        """Those who are out of the tournament, but still hold a seat in a game that is on."""
        return [seat.entrant for seat in self.present if self.is_playing and not seat.entrant.is_active]

    @property
    def no_shows(self) -> list[int]:
        return [seat.entrant.pk for seat in self.seats if seat.chair.no_show]

    @property
    def in_order(self) -> list[SeatResult]:
        """By place once there is a result, and by seat until then."""
        return sorted(self.seats, key=lambda seat: (seat.chair.no_show, seat.place or 0))


@dataclass(eq=False)
class RoundResult:
    round: Round
    matches: list[TableResult]

    @property
    def tables(self) -> list[TableResult]:
        return [table for table in self.matches if not table.match.is_bye]

    @property
    def byes(self) -> list[SeatResult]:
        return [table.seats[0] for table in self.matches if table.match.is_bye]

    @property
    def unsettled(self) -> list[TableResult]:
        return [table for table in self.matches if not table.is_settled]

    @property
    def settled_count(self) -> int:
        return sum(table.is_settled for table in self.tables)

    @property
    def seats(self) -> dict[int, SeatResult]:
        """By the entrant's id."""
        return {seat.entrant.pk: seat for table in self.matches for seat in table.seats}

    @property
    def seating(self) -> Seating:
        return [[seat.entrant.pk for seat in table.present] for table in self.tables if len(table.present) > 1]

    @property
    def is_unplayed(self) -> bool:
        return not any(table.is_touched for table in self.matches)

    @property
    def seconds_left(self) -> int | None:
        """None without a time limit, or once every table is done."""
        if self.round.closes_at is None or not self.unsettled:
            return None
        return max(0, round((self.round.closes_at - timezone.now()).total_seconds()))


def read_round(round: Round, entrants: dict[int, Entrant], scheme: Scheme) -> RoundResult:
    return RoundResult(round, [_read_table(round, match, entrants, scheme) for match in round.matches.all()])


def _read_table(round: Round, match: Match, entrants: dict[int, Entrant], scheme: Scheme) -> TableResult:
    seats = [SeatResult(chair, entrants[chair.entrant_id]) for chair in match.chairs.all()]
    present = [seat for seat in seats if not seat.chair.no_show]
    if match.game:
        _find_participants(present, match.game)
    table = TableResult(match, _outcome(round, match), seats, [])
    if table.is_settled and present:
        table.finishes = _finishes(present, match.game)
        points = table_points(table.finishes, scheme)
        for seat, finish in zip(present, table.finishes, strict=True):
            seat.place, seat.points = finish.place, points[finish.entrant]
    return table


def _find_participants(seats: list[SeatResult], game: Game) -> None:
    """A chair's result is its player's. If the score book has put another in their place, it is that one's."""
    others = [one for one in game.participants.all() if not one.removed]
    for seat in seats:
        seat.participant = next((one for one in others if one.player_id == seat.chair.player_id), None)
        if seat.participant:
            others.remove(seat.participant)
    for seat, substitute in zip([seat for seat in seats if not seat.participant], others, strict=False):
        seat.participant = substitute


def _outcome(round: Round, match: Match) -> Outcome:
    if round.published_at is None:
        return Outcome.DRAFT
    if match.is_bye:
        return Outcome.BYE
    if match.game is None:
        return Outcome.SHARED if match.shared else Outcome.WALKOVER
    if match.game.status == Status.OPEN:
        return Outcome.PLAYING
    return Outcome.PLAYED if match.game.status == Status.FINISHED else Outcome.MISSING


def _finishes(seats: list[SeatResult], game: Game | None) -> list[Finish]:
    """Without a score everybody is level. Somebody who left before the end comes last."""
    sign = -1 if game and game.scoring.lowest_wins else 1
    places = [seat.participant.place if seat.participant else None for seat in seats]
    placed = sorted(place for place in places if place)
    return [
        Finish(seat.entrant.pk, placed.index(place) + 1, None if seat.total is None else sign * seat.total)
        if place
        else Finish(seat.entrant.pk, len(placed) + 1)
        for seat, place in zip(seats, places, strict=True)
    ]
