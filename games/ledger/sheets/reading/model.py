"""A game as a file tells it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from uuid import UUID

from games import catalog
from games.definition import Definition
from games.ledger import scoring
from games.ledger.handicaps import levels_in
from games.ledger.house_rules import for_all_seats
from games.ledger.sheets.reading.dates import WrittenDate
from games.ledger.sheets.reading.grid import Place
from games.ledger.sheets.reading.text import remembered
from games.rules.reading import Json


@dataclass(slots=True)
class Seat:
    name: str
    total: int | None = None
    """A bare total, where the rounds do not give it."""
    place: int | None = None
    """A bare place, where the scores do not give it."""
    guest: bool = False
    bot_level: str = ""
    counts: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Round:
    scores: tuple[int | None, ...]
    """One for each seat, before any handicap; None is an absence."""
    contract: int | None = None
    out: int | None = None
    """The seat that went out, or won the round."""

    @classmethod
    def of(cls, game: catalog.GameType, number: int | None, scores: tuple[int, ...]) -> "Round":
        return cls(scores, number if standard_rounds(game) else None, game.scoring.who_went_out(scores))


@dataclass(slots=True)
class ReadGame:
    kind: str
    when: WrittenDate
    where: Place
    seats: list[Seat]
    rounds: list[Round] = field(default_factory=list)
    options: Json = field(default_factory=dict)
    short: bool = False
    notes: str = ""
    with_hints: bool = False
    with_stand_in: bool = False
    occasion: str = ""
    record: Json | None = None
    public_id: UUID | None = None
    """Its id in the score book that it came from."""
    source_key: str = ""
    own: Definition | None = None
    """Set for a family's own game, whose `kind` is then its name. An import adds it if the family lacks it."""

    @classmethod
    def of(cls, game: catalog.GameType, when: WrittenDate, where: Place, seats: list[Seat]) -> "ReadGame":
        return cls(game.key, when, where, seats, own=game.own)

    @property
    def game_type(self) -> catalog.GameType:
        return game_type_of(self.kind, self.own)

    @property
    def day(self) -> date:
        return self.when.first_reading

    @property
    def results(self) -> scoring.Results:
        side = self.game_type.scoring.under(self.options)
        return scoring.results(
            side.handicaps.scores([played.scores for played in self.rounds], levels_in(self.options, len(self.seats))),
            [seat.total for seat in self.seats],
            [seat.place for seat in self.seats],
            lowest_wins=side.lowest_wins,
        )

    @property
    def totals(self) -> list[int | None]:
        return self.results.totals

    @property
    def winners(self) -> list[str]:
        return [seat.name for seat, place in zip(self.seats, self.results.places, strict=True) if place == 1]


def standard_rounds(game: catalog.GameType) -> Sequence[int]:
    """The rounds of a game without house rules. One that goes on until it is won has none."""
    return _standard_rounds(game.id, game.own)


def agreed_rounds(game: catalog.GameType, options: Json) -> Sequence[int]:
    side = game.scoring
    return side.rounds(side.house_rules(side.players[0], for_all_seats(options))) if options else standard_rounds(game)


@remembered
def _standard_rounds(kind: str, own: Definition | None) -> Sequence[int]:
    side = game_type_of(kind, own).scoring
    return side.rounds(side.house_rules(side.players[0], {}))


def game_type_of(kind: str, own: Definition | None) -> catalog.GameType:
    return catalog.unsaved(own) if own else catalog.GAME_TYPES[kind]


def ranking(game: catalog.GameType, totals: list[int | None]) -> list[int | None]:
    return scoring.rank(totals, lowest_wins=game.scoring.lowest_wins)


def ranking_with_winners(game: catalog.GameType, totals: list[int | None], won: list[bool]) -> list[int | None]:
    """The named winners first. The others follow by their totals, or share a place if a total is missing."""
    others = [None if winner else total for total, winner in zip(totals, won, strict=True)]
    behind = ranking(game, others) if others.count(None) == sum(won) else [1] * len(won)
    return [1 if winner else sum(won) + (place or 1) for winner, place in zip(won, behind, strict=True)]
