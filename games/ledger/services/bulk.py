"""Writing whole finished games, many at a time, for imports, the demo and benchmarks."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from itertools import chain, compress, islice
from typing import Any
from uuid import UUID, uuid4

from django.db import connection, transaction
from django.utils import timezone

from accounts.models import Family, Player
from games import catalog
from games.ledger import scoring
from games.ledger.models import Action, Amendment, Entry, Game, GameRecord, Participant, Round, Score, Source, Status
from games.ledger.models.score import checksum
from games.ledger.services.entries import ledger_changed, mention
from games.ledger.services.games import midday
from games.rules.reading import Json

BATCH = 250
ROWS_IN_A_STATEMENT = 100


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
    author, remaining, ids = mention(by), iter(games), []
    while batch := list(islice(remaining, BATCH)):
        drafts = [_Draft(family, given) for given in batch]
        stored = Game.objects.bulk_create(draft.game for draft in drafts)
        _write_sheets(drafts)
        Amendment.objects.bulk_create(
            Amendment(game=game, action=Action.ENTERED, author=author, after=game.facts) for game in stored
        )
        GameRecord.objects.bulk_create(
            GameRecord(game=draft.game, data=draft.given.record) for draft in drafts if draft.given.record
        )
        ids += [game.pk for game in stored]
    ledger_changed(family.pk)
    return ids


_Entry = tuple[int, int | None, str, int | None, bool, str]
_Ids = Mapping[tuple[int, int], int]  # by game, and by seat or round number
_COPIED = (
    *("kind", "source", "status", "played_on", "year_only", "short"),
    *("with_hints", "with_stand_in", "occasion", "notes", "source_key", "public_id"),
)


class _Draft:
    """A finished game as unsaved rows."""

    def __init__(self, family: Family, given: FinishedGame) -> None:
        rules, size = catalog.scoring(given.kind, given.options), len(given.seats)
        self.given = given
        self.bare_totals = given.totals or [None] * size
        self.bare_places = given.places or [None] * size
        scored = [row for row in given.rounds if any(score is not None for score in row)]
        results = scoring.results(scored, self.bare_totals, self.bare_places, lowest_wins=rules.lowest_wins)
        starters = scoring.starters(scored, size)
        options = rules.house_rules(starters, given.options)
        people = [isinstance(who, Player) for who in given.seats]
        counts = given.counts or [{}] * size
        ended_at = given.ended_at or (midday(family, given.played_on) if given.played_on else None)
        self.game = game = Game(
            family=family,
            options=options,
            chosen_options=None if given.record else given.options,
            ruleset=scoring.ruleset(given.kind, starters, options),
            started_at=ended_at or timezone.now(),
            ended_at=ended_at,
            most_knocks=rules.most_counted(compress(counts, people)),
            **scoring.highlights(scored, results, people, lowest_wins=rules.lowest_wins)._asdict(),
            **{name: getattr(given, name) for name in _COPIED},
        )
        self.counts, self.results = counts, results
        self.contracts = given.contracts or [game.contract_of(n) for n in range(1, len(given.rounds) + 1)]

    def participants(self) -> Iterator[tuple[Any, ...]]:
        for seat, (who, count, *result) in enumerate(zip(self.given.seats, self.counts, *self.results, strict=True)):
            player_id, bot_level = (None, who) if isinstance(who, str) else (who.pk, "")
            yield self.game.pk, seat, player_id, bot_level, json.dumps(count), False, False, *result

    def entries(self, seat_ids: _Ids, round_ids: _Ids) -> Iterator[_Entry]:
        public_id, ids = self.game.public_id, [seat_ids[self.game.pk, seat] for seat in range(len(self.given.seats))]
        outs = self.given.outs or map(self.game.scoring.who_went_out, self.given.rounds)
        for number, (row, out) in enumerate(zip(self.given.rounds, outs, strict=True), 1):
            round_id = round_ids[self.game.pk, number]
            for seat, value in enumerate(row):
                entry, went_out = "absence" if value is None else "score", seat == out
                check = checksum(public_id, seat, number, entry, value, went_out)
                yield ids[seat], round_id, entry, value, went_out, check
        for entry, row in ((Entry.TOTAL.value, self.bare_totals), (Entry.PLACE.value, self.bare_places)):
            for seat, value in enumerate(row):
                if value is not None:
                    yield ids[seat], None, entry, value, False, checksum(public_id, seat, None, entry, value, False)


def _write_sheets(drafts: list[_Draft]) -> None:
    games = [draft.game.pk for draft in drafts]
    seats = [row for draft in drafts for row in draft.participants()]
    _insert(Participant, "game_id seat player_id bot_level counts away removed total place", seats)
    rounds = [(draft.game.pk, *numbered) for draft in drafts for numbered in enumerate(draft.contracts, 1)]
    _insert(Round, "game_id number contract", rounds)
    seat_ids, round_ids = _ids(Participant, "seat", games), _ids(Round, "number", games)
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    entries = [(*entry, now) for draft in drafts for entry in draft.entries(seat_ids, round_ids)]
    _insert(Score, "participant_id round_id entry value went_out checksum created_at", entries)


def _ids(model: type[Participant | Round], numbered_by: str, games: list[int]) -> _Ids:
    stored = model.objects.filter(game__in=games).order_by().values_list("pk", "game", numbered_by)
    return {(game_id, number): pk for pk, game_id, number in stored}


def _insert(model: type[Participant | Round | Score], columns: str, rows: Sequence[Sequence[Any]]) -> None:
    # Ten thousand games have half a million entries, and a model or a statement for each would take most of the time.
    names = columns.split()
    head = f"INSERT INTO {model._meta.db_table} ({', '.join(names)}) VALUES "
    slots = f"({', '.join(['%s'] * len(names))})"
    with connection.cursor() as cursor:
        for start in range(0, len(rows), ROWS_IN_A_STATEMENT):
            some = rows[start : start + ROWS_IN_A_STATEMENT]
            cursor.execute(head + ", ".join([slots] * len(some)), list(chain.from_iterable(some)))
