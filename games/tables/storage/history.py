"""The log further back than a table's memory reaches. Each gesture's lines are stored with its moves."""

from collections.abc import Iterator
from typing import NamedTuple

from games.tables.models import StoredMove
from games.tables.storage.memory import Event

GESTURES_AT_A_TIME = 200


class Gesture(NamedTuple):
    version: int
    events: list[Event]

    @property
    def is_deal(self) -> bool:
        return any(event.what == "deal" for event in self.events)


def gestures(table_id: int) -> Iterator[Gesture]:
    """Every one that stands, newest first, read only as far back as the caller goes."""
    standing = StoredMove.objects.filter(table=table_id, withdrawn=False, events__isnull=False).order_by("-version")
    page = standing
    while found := list(page.values_list("version", "events")[:GESTURES_AT_A_TIME]):
        for version, events in found:
            yield Gesture(version, [Event(*event) for event in events or ()])
        page = standing.filter(version__lt=found[-1][0])


def newest_first(table_id: int) -> Iterator[Event]:
    for gesture in gestures(table_id):
        yield from reversed(gesture.events)


def since_the_deal(table_id: int) -> list[Event]:
    """Oldest first."""
    events = []
    for event in newest_first(table_id):
        events.append(event)
        if event.what == "deal":
            break
    return events[::-1]
