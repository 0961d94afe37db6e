"""What happened since a player's last turn. Made of the log's lines and onlookers' views, it holds no secret."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby, takewhile
from typing import Any, NamedTuple

from django.utils.safestring import SafeString

from games import catalog
from games.rules.moves import Deal
from games.tables.models import Seat, Stage, Table
from games.tables.screen.facts import PublicFacts
from games.tables.screen.parts import draw
from games.tables.storage import history
from games.tables.storage.memory import Event, TableMemory
from games.tables.storage.records import record_of
from games.tables.storage.setup import Occupant
from games.tables.storage.snapshot import load_memory

ROWS_UNFOLDED = 8


class Row(NamedTuple):
    """What one seat did before another did something."""

    who: Occupant | None
    sentences: list[Hashable]
    cards: list[str]


class Chapter(NamedTuple):
    """A round, or as much of it as was missed."""

    folded: list[Row]
    rows: list[Row]
    result: SafeString | None  # if the next has been dealt


class Recap(NamedTuple):
    chapters: list[Chapter]
    is_news: bool  # some of it has not been shown before
    has_new_result: bool


def recap_for(table: Table, seats: Sequence[Seat], occupants: tuple[Occupant, ...], language: str) -> Recap:
    """For a device's seats, from the last turn of the one that has waited longest."""
    flow = load_memory(table.flow)
    last_turn = min(flow.last_turn_of(seat.number) for seat in seats)
    seen = min(max(seat.seen_version, flow.last_turn_of(seat.number)) for seat in seats)
    stored = takewhile(lambda gesture: gesture.version > last_turn, history.gestures(table.pk))
    missed = [gesture for gesture in stored if gesture.version <= table.version][::-1]
    if not last_turn:
        del missed[:1]  # the game's first deal is no news
    deals = [gesture for gesture in missed if gesture.is_deal]
    ends = _round_ends(table, flow) if deals else []

    rounds: list[list[Event]] = [[]]
    for gesture in missed:
        if gesture.is_deal:
            rounds.append([])
        rounds[-1] += gesture.events
    results = [_result(table, flow, state, occupants, language) for state in ends[len(ends) - len(deals) :]]
    chapters = []
    for events, result in zip(rounds, [*results, None], strict=True):
        rows = list(_rows(table, events, occupants))
        chapters.append(Chapter(rows[:-ROWS_UNFOLDED], rows[-ROWS_UNFOLDED:], result))
    return Recap(
        chapters if missed else [],
        is_news=any(gesture.version > seen for gesture in missed),
        has_new_result=any(deal.version > seen for deal in deals),
    )


def _round_ends(table: Table, flow: TableMemory) -> list[Any]:
    """The states that a deal has swept from the table, up to the table's version."""
    record = record_of(table)
    steps = zip(record.moves[: flow.moves], record.states(), strict=False)
    return [state for move, state in steps if isinstance(move, Deal) and state.scores]


def _result(table: Table, flow: TableMemory, state: Any, occupants: tuple[Occupant, ...], language: str) -> SafeString:
    """The summary, as the table showed it then."""
    facts = PublicFacts(table.kind, Stage.PLAYING, 0, table.rules.view(state, None), flow.public(), occupants, None)
    return draw(facts.parts["summary"], language)


def _rows(table: Table, events: Sequence[Event], occupants: Sequence[Occupant]) -> Iterator[Row]:
    screen = catalog.table(table.kind).screen
    for seat, grouped in groupby(events, lambda event: event.seat):
        own = list(grouped)
        sentences = [screen.sentence(event, occupants) for event in own]
        yield Row(occupants[seat] if seat >= 0 else None, sentences, [event.card for event in own if event.card])
