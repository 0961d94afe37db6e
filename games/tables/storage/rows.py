"""The statements that every move and every ping runs, in SQL.

The ORM takes several times longer to build one of these than the database takes to run it.
"""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection

from games.rules.moves import Move
from games.rules.reading import Json
from games.tables.models import StoredMove, Table
from games.tables.storage.memory import Event, to_json

_TABLES, _MOVES = Table._meta.db_table, StoredMove._meta.db_table
_UNUSED_IN_PLAY = ("opened_at", "chosen_options", "ordered_by_hand", "start")
_COLUMNS = [field.attname for field in Table._meta.concrete_fields if field.name not in _UNUSED_IN_PLAY]
_SELECT = f"SELECT {', '.join(_COLUMNS)} FROM {_TABLES} WHERE id = %s"


def locked_table(table_id: int) -> Table | None:
    """Call it in a transaction. On SQLite, that already holds the lock."""
    return _table(f"{_SELECT} FOR UPDATE" if connection.features.has_select_for_update else _SELECT, table_id)


def changed_table(table_id: int, known_version: int) -> Table | None:
    return _table(f"{_SELECT} AND version <> %s", table_id, known_version)


def update_table(table_id: int, columns: dict[str, Any]) -> None:
    """The values must be plain numbers, texts or None."""
    assignments = ", ".join(f"{column} = %s" for column in columns)
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE {_TABLES} SET {assignments} WHERE id = %s", [*columns.values(), table_id])


def add_moves(table_id: int, version: int, moves: Iterable[Move], events: Sequence[Event] = ()) -> None:
    insert = f"INSERT INTO {_MOVES} (table_id, version, data, events, withdrawn) VALUES (%s, %s, %s, %s, FALSE)"
    with connection.cursor() as cursor:
        for index, move in enumerate(moves):
            cursor.execute(insert, [table_id, version, json.dumps(move.to_json()), None if index else to_json(events)])


def standing_moves(table_id: int) -> list[Json]:
    """Parsed as one text, since the move that closes a game needs all its hundreds."""
    select = f"SELECT data FROM {_MOVES} WHERE table_id = %s AND NOT withdrawn ORDER BY version, id"
    with connection.cursor() as cursor:
        cursor.execute(select, [table_id])
        moves: list[Json] = json.loads(f"[{','.join([data for (data,) in cursor.fetchall()])}]")
    return moves


def _table(select: str, *params: int) -> Table | None:
    with connection.cursor() as cursor:
        cursor.execute(select, params)
        row = cursor.fetchone()
    if row is None:
        return None
    table = Table.from_db(connection.alias, _COLUMNS, row)
    table.options = json.loads(table.options)
    return table
