"""The simplest statements, for the way of a move: the ORM is slower to build them than the database to run them."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model
from django.db.models.expressions import Col

M = TypeVar("M", bound=Model)


def select(model: type[M], **one_condition: int) -> list[M]:
    """Like `filter(game_id=1)`, in no order and past any custom manager."""
    [(column, value)] = one_condition.items()
    database, (statement, names, conversions) = connections[DEFAULT_DB_ALIAS], _reading(model)
    with database.cursor() as cursor:
        cursor.execute(f"{statement} WHERE {column} = %s", [value])
        rows = [list(row) for row in cursor.fetchall()]
    for row in rows:
        for index, convert, expression in conversions:
            row[index] = convert(row[index], expression, database)
    return [model.from_db(database.alias, names, row) for row in rows]


def insert(rows: Sequence[M]) -> None:
    """Like `bulk_create`, but the rows do not learn their ids."""
    database, options = connections[DEFAULT_DB_ALIAS], rows[0]._meta
    fields = [field for field in options.concrete_fields if field is not options.auto_field]
    values = [[field.get_db_prep_save(getattr(row, field.attname), database) for field in fields] for row in rows]
    with database.cursor() as cursor:
        places = ", ".join(["%s"] * len(fields))
        cursor.executemany(f"INSERT INTO {options.db_table} ({_columns(fields)}) VALUES ({places})", values)


def update(row: Model, **values: Any) -> None:
    """Like setting the fields and then `save(update_fields=...)`."""
    database, options = connections[DEFAULT_DB_ALIAS], row._meta
    columns, params = [], []
    for name, value in values.items():
        field = options.get_field(name)
        assert isinstance(field, Field)
        setattr(row, name, field.to_python(value))
        columns.append(f'"{field.column}" = %s')
        params.append(field.get_db_prep_save(value, database))
    with database.cursor() as cursor:
        cursor.execute(
            f"UPDATE {options.db_table} SET {', '.join(columns)} WHERE {options.pk.column} = %s", [*params, row.pk]
        )


@cache
def _reading(model: type[Model]) -> tuple[str, list[str], list[tuple[int, Callable[..., Any], Col]]]:
    """The statement, its fields, and the ORM's own way from each column to its Python value."""
    database, table, fields = connections[DEFAULT_DB_ALIAS], model._meta.db_table, model._meta.concrete_fields
    conversions = [
        (index, convert, column)
        for index, column in enumerate(field.get_col(table) for field in fields)
        for convert in database.ops.get_db_converters(column) + column.get_db_converters(database)
    ]
    return f"SELECT {_columns(fields)} FROM {table}", [field.attname for field in fields], conversions


def _columns(fields: Iterable["Field[Any, Any]"]) -> str:
    return ", ".join(f'"{field.column}"' for field in fields)
