from games.rules.reading import Node
from games.rules.records import Record
from games.tables import lessons
from games.tables.models import Table


def record_of(table: Table) -> Record:
    """The table's standing moves. It names seats, not people, who may be renamed or anonymised later."""
    moves = table.moves.filter(withdrawn=False).values_list("data", flat=True)
    return Record(
        rules=table.rules,
        players=tuple(f"Seat {number + 1}" for number in range(table.seats.count())),
        options=table.options,
        moves=tuple(table.rules.read_move(Node(move, "move")) for move in moves),
        start=lessons.LESSONS[table.kind].start if table.is_lesson else None,
    )
