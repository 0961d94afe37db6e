from dataclasses import replace

from games.rules.reading import Json, Node
from games.rules.records import Record
from games.tables.models import Table
from games.tables.storage import rows


def record_json(table: Table, seats: int | None = None) -> Json:
    """The table's standing moves. It names seats, not people, who may be renamed or anonymised later."""
    return _unplayed(table, seats).to_json() | {"moves": rows.standing_moves(table.pk)}


def record_of(table: Table) -> Record:
    moves = tuple(table.rules.read_move(Node(move, "move")) for move in rows.standing_moves(table.pk))
    return replace(_unplayed(table), moves=moves)


def _unplayed(table: Table, seats: int | None = None) -> Record:
    players = tuple(f"Seat {number + 1}" for number in range(seats or table.seats.count()))
    start = table.lesson.start if table.lesson else table.start if table.is_puzzle else None
    return Record(table.rules, players, table.options, moves=(), start=start)
