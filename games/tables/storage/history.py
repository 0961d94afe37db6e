"""The log further back than a table's memory reaches. Each gesture's lines are stored with its moves."""

from collections.abc import Iterator

from games.tables.models import StoredMove
from games.tables.storage.memory import Event

GESTURES_AT_A_TIME = 200


def newest_first(table_id: int) -> Iterator[Event]:
    """The lines of every move that stands, read only as far back as the caller goes."""
    gestures = StoredMove.objects.filter(table=table_id, withdrawn=False, events__isnull=False).order_by("-version")
    page = gestures
    while found := list(page.values_list("version", "events")[:GESTURES_AT_A_TIME]):
        for _version, events in found:
            yield from (Event(*event) for event in reversed(events))
        page = gestures.filter(version__lt=found[-1][0])


def since_the_deal(table_id: int) -> list[Event]:
    """Oldest first."""
    events = []
    for event in newest_first(table_id):
        events.append(event)
        if event.what == "deal":
            break
    return events[::-1]
