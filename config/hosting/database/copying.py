"""Copying a whole database to another engine, in the shape that its own migrations gave it."""

from functools import partial
from itertools import islice
from typing import Any

from django.core.management.color import no_style
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Field, JSONField, Model

BATCH = 2000


def copy_database(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Replace all that the target holds, in one transaction. The ledger's triggers return with the next `migrate`."""
    loader = MigrationLoader(source)
    applied = [node for node in loader.graph.nodes if node in loader.applied_migrations]
    apps = loader.project_state(applied).apps
    models: list[type[Model]] = [MigrationRecorder.Migration, *apps.get_models(include_auto_created=True)]
    models = [model for model in models if model._meta.managed and not model._meta.proxy]
    ours = tuple(f"{label}_" for label in ("django", *loader.migrated_apps))
    with target.schema_editor() as editor:
        for table in target.introspection.table_names():
            if table.startswith(ours):
                editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
        for model in models:
            if not model._meta.auto_created:  # a many-to-many table comes with its model
                editor.create_model(model)
        for model in models:
            _copy_rows(model, source, target)
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            editor.execute(statement)


def _copy_rows(model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """In SQL, because saving through the models would stamp the rows with today's date."""
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    columns = ", ".join(target.ops.quote_name(str(field.column)) for field in fields)
    values = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {target.ops.quote_name(model._meta.db_table)} ({columns}) VALUES ({values})"
    stored = model._base_manager.using(source.alias).order_by("pk").values_list(*(field.attname for field in fields))
    rows, prepared = stored.iterator(BATCH), partial(_prepared, target)
    with target.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, [list(map(prepared, fields, row)) for row in batch])


def _prepared(target: BaseDatabaseWrapper, field: "Field[Any, Any]", value: object) -> Any:
    if value is None and isinstance(field, JSONField) and not field.null:
        return "null"
    return field.get_db_prep_save(value, target)
