from dataclasses import replace

from games.rules.reading import Json, Node
from games.rules.records import Record
from games.tables.models import Table


def record_json(table: Table) -> Json:
    """The table's standing moves. It names seats, not people, who may be renamed or anonymised later."""
    return _unplayed(table).to_json() | {"moves": _standing_moves(table)}


def record_of(table: Table) -> Record:
    moves = tuple(table.rules.read_move(Node(move, "move")) for move in _standing_moves(table))
    return replace(_unplayed(table), moves=moves)


def _unplayed(table: Table) -> Record:
    players = tuple(f"Seat {number + 1}" for number in range(table.seats.count()))
    return Record(table.rules, players, table.options, moves=(), start=table.lesson.start if table.lesson else None)


def _standing_moves(table: Table) -> list[Json]:
    return list(table.moves.filter(withdrawn=False).values_list("data", flat=True))
