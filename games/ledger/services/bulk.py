"""Writing whole finished games, many at a time, for imports, the demo and benchmarks."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from itertools import chain, compress, groupby, islice, repeat
from typing import Any, NamedTuple
from uuid import UUID, uuid4

from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from accounts.models import Family, Player
from games import catalog
from games.ledger import scoring
from games.ledger.handicaps import levels_in
from games.ledger.house_rules import for_all_seats
from games.ledger.models import (
    Action,
    Amendment,
    Entry,
    Game,
    GameRecord,
    Mention,
    Participant,
    Round,
    Score,
    Source,
    Status,
)
from games.ledger.models.game import STAGED
from games.ledger.models.score import Written, checksums
from games.ledger.scoring_side import Scoring
from games.ledger.services.entries import ledger_changed, mention
from games.ledger.services.games import midday
from games.rules.reading import Json

BATCH = 250
ROWS_IN_A_STATEMENT = 128


@dataclass(frozen=True, kw_only=True)
class FinishedGame:
    kind: str
    seats: Sequence[Player | str]  # a player, or a computer player's level
    played_on: date | None
    rounds: Sequence[scoring.Row] = ()  # None is an absence
    contracts: Sequence[int | None] = ()  # for each round; by default those of the house rules, in order
    outs: Sequence[int | None] = ()  # for each round, who went out; by default the only one with the `out_score`
    totals: scoring.Row = ()  # these overrule the rounds
    places: scoring.Row = ()  # and these overrule both
    options: Json = field(default_factory=dict)
    source: str = Source.IMPORT
    status: str = Status.FINISHED
    short: bool = False
    year_only: bool = False
    ended_at: datetime | None = None
    with_hints: bool = False
    with_stand_in: bool = False
    occasion: str = ""
    notes: str = ""
    source_key: str = ""
    public_id: UUID = field(default_factory=uuid4)
    counts: Sequence[dict[str, int]] = ()
    record: Json | None = None


@catalog.remembering()
@transaction.atomic
def add_finished_games(family: Family, games: Iterable[FinishedGame], *, by: Player | None = None) -> list[int]:
    """Write all the games or none, and return their ids. `games` is read a batch at a time."""
    writer, remaining, ids = GameWriter(family, mention(by)), iter(games), []
    while batch := writer.prepare(islice(remaining, BATCH)):
        ids += writer.write(batch)
    ledger_changed(family.pk)
    return ids


Values = tuple[Any, ...]


class GameRows(NamedTuple):
    """A game as the database takes it, but for the ids that it has yet to give."""

    game: dict[str, Any]
    participants: list[Values]
    contracts: Sequence[int | None]
    entries: list[Written]
    checksums: list[str]
    facts: str
    record: str | None


class _Rules(NamedTuple):
    options: str
    chosen: str
    ruleset: str
    rounds: Sequence[int]


class GameWriter:
    """Ten thousand games have half a million entries, and a model for each row would take most of the time.

    `prepare` does the reckoning, so that `write` holds the database no longer than it must.
    """

    def __init__(self, family: Family, author: Mention | None, *, staged: bool = False) -> None:
        self.family, self.author_id, self.staged = family, author and author.pk, staged
        self.moment = connection.ops.adapt_datetimefield_value
        self.rules: dict[tuple[str, int, str], _Rules] = {}
        blank = Game(family=family)
        self.defaults = {
            column.attname: column.get_db_prep_save(getattr(blank, column.attname), connection)
            for column in Game._meta.fields
            if not column.primary_key
        }

    def prepare(self, games: Iterable[FinishedGame]) -> list[GameRows]:
        return [self._rows(given) for given in games]

    def write(self, games: Sequence[GameRows]) -> list[int]:
        """Returns their ids."""
        now = self.moment(timezone.now())
        ids = _insert_for_ids(Game, " ".join(self.defaults), [tuple(rows.game.values()) for rows in games])
        stored = list(zip(ids, games, strict=True))
        seats = [(pk, *seat) for pk, rows in stored for seat in rows.participants]
        seat_ids = iter(
            _insert_for_ids(
                Participant, "game_id seat player_id bot_level counts away removed handicap total place", seats
            )
        )
        rounds = [(pk, *numbered) for pk, rows in stored for numbered in enumerate(rows.contracts, 1)]
        round_ids = iter(_insert_for_ids(Round, "game_id number contract", rounds))
        entries = []
        for rows in games:
            of_seat = list(islice(seat_ids, len(rows.participants)))
            of_round = [None, *islice(round_ids, len(rows.contracts))]
            entries += [
                (of_seat[seat], of_round[number or 0], entry, value, went_out, check, now)
                for (seat, number, entry, value, went_out), check in zip(rows.entries, rows.checksums, strict=True)
            ]
        insert(Score, "participant_id round_id entry value went_out checksum created_at", entries)
        entered = [(pk, Action.ENTERED.value, "{}", rows.facts, self.author_id, "", now) for pk, rows in stored]
        insert(Amendment, "game_id action before after author_id reason created_at", entered)
        insert(GameRecord, "game_id data", [(pk, rows.record) for pk, rows in stored if rows.record])
        return ids

    def _rows(self, given: FinishedGame) -> GameRows:
        side, size = catalog.scoring(given.kind, given.options), len(given.seats)
        bare_totals, bare_places = given.totals or [None] * size, given.places or [None] * size
        levels = levels_in(given.options, size)
        scored = side.handicaps.scores([row for row in given.rounds if row.count(None) < size], levels)
        results = scoring.results(scored, bare_totals, bare_places, lowest_wins=side.lowest_wins)
        rules = self._rules(given, side, scoring.starters(scored, size))
        people = [isinstance(who, Player) for who in given.seats]
        counts = given.counts or [{}] * size
        day = given.played_on and given.played_on.isoformat()
        ended_at = self.moment(given.ended_at or (midday(self.family, given.played_on) if given.played_on else None))
        facts = {"status": given.status, "short": given.short, "played_on": day, "year_only": given.year_only}
        game = {
            **self.defaults,
            **{name: getattr(given, name) for name in _COPIED},
            **facts,
            **scoring.highlights(scored, results, people, lowest_wins=side.lowest_wins)._asdict(),
            "kind": str(given.kind),
            "source": str(given.source),
            "status": STAGED if self.staged else str(given.status),
            "public_id": given.public_id.hex,
            "options": rules.options,
            "chosen_options": None if given.record else rules.chosen,
            "ruleset": rules.ruleset,
            "with_handicaps": any(levels),
            "started_at": ended_at or self.defaults["started_at"],
            "ended_at": ended_at,
            "most_knocks": side.most_counted(compress(counts, people)),
        }
        participants = [
            (
                seat,
                *((None, str(who)) if isinstance(who, str) else (who.pk, "")),
                json.dumps(count) if count else "{}",
                False,
                False,
                levels[seat],
                total,
                place,
            )
            for seat, (who, count, total, place) in enumerate(zip(given.seats, counts, *results, strict=True))
        ]
        contracts = given.contracts or list(islice(chain(rules.rounds, repeat(None)), len(given.rounds)))
        entries = _entries(given, given.outs or [side.who_went_out(row) for row in given.rounds])
        record = json.dumps(given.record) if given.record else None
        return GameRows(
            game, participants, contracts, entries, checksums(given.public_id, entries), json.dumps(facts), record
        )

    def _rules(self, given: FinishedGame, side: Scoring, starters: int) -> _Rules:
        """A file's games have few sets of house rules between them."""
        for_all = for_all_seats(given.options)
        chosen = json.dumps(for_all) if for_all else "{}"
        if (key := (given.kind, starters, chosen)) not in self.rules:
            options = side.house_rules(starters, for_all)
            ruleset = scoring.ruleset(given.kind, starters, options)
            self.rules[key] = _Rules(json.dumps(options), chosen, ruleset, side.rounds(options))
        return self.rules[key]


_COPIED = ("with_hints", "with_stand_in", "occasion", "notes", "source_key")


def _entries(given: FinishedGame, outs: Sequence[int | None]) -> list[Written]:
    entries: list[Written] = [
        (seat, number, "absence" if value is None else "score", value, seat == out)
        for number, (row, out) in enumerate(zip(given.rounds, outs, strict=True), 1)
        for seat, value in enumerate(row)
    ]
    for entry, row in ((Entry.TOTAL.value, given.totals), (Entry.PLACE.value, given.places)):
        entries += [(seat, None, entry, value, False) for seat, value in enumerate(row) if value is not None]
    return entries


def insert(model: type[Model], columns: str, rows: Sequence[Values]) -> None:
    """Rows as the database takes them, without a model for each."""
    with connection.cursor() as cursor:
        for size, parts in groupby(_parts(rows), len):
            cursor.executemany(_statement(model, columns, size), [_flat(part) for part in parts])


def _insert_for_ids(model: type[Model], columns: str, rows: Sequence[Values]) -> list[int]:
    ids: list[int] = []
    with connection.cursor() as cursor:
        for part in _parts(rows):
            cursor.execute(f"{_statement(model, columns, len(part))} RETURNING id", _flat(part))
            ids += sorted(pk for (pk,) in cursor.fetchall())  # they are given in order, but may come back in any
    return ids


def _parts(rows: Sequence[Values]) -> list[Sequence[Values]]:
    """Their lengths are powers of two, so that the database has few statements to compile."""
    parts, start, size = [], 0, ROWS_IN_A_STATEMENT
    while size:
        if start + size <= len(rows):
            parts.append(rows[start : start + size])
            start += size
        else:
            size //= 2
    return parts


def _statement(model: type[Model], columns: str, rows: int) -> str:
    names = [f'"{name}"' for name in columns.split()]
    slots = f"({', '.join(['%s'] * len(names))})"
    return f"INSERT INTO {model._meta.db_table} ({', '.join(names)}) VALUES {', '.join([slots] * rows)}"


def _flat(rows: Sequence[Values]) -> list[Any]:
    return list(chain.from_iterable(rows))
