from games.rules.reading import Json
from games.rules.records import Record, read_record
from games.tables import lessons
from games.tables.models import Table


def record_json(table: Table) -> Json:
    """The table's standing moves. It names seats, not people, who may be renamed or anonymised later."""
    unplayed = Record(
        rules=table.rules,
        players=tuple(f"Seat {number + 1}" for number in range(table.seats.count())),
        options=table.options,
        moves=(),
        start=lessons.LESSONS[table.kind].start if table.is_lesson else None,
    )
    return unplayed.to_json() | {"moves": list(table.moves.filter(withdrawn=False).values_list("data", flat=True))}


def record_of(table: Table) -> Record:
    return read_record(record_json(table))
