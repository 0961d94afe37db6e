"""The triggers with which the database refuses to change the ledger, and the one switch that lifts them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from games.ledger.models import Amendment, Round, Score

TABLES = tuple(model._meta.db_table for model in (Score, Round, Amendment))
REFUSAL = "The ledger is append-only"

_SQLITE_ABORT = f"BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END"
SQLITE_TRIGGERS = {
    f"{table}_no_{name}": f"CREATE TRIGGER {table}_no_{name} BEFORE {event} {_SQLITE_ABORT}"
    for table in TABLES
    for name, event in {
        "update": f"UPDATE ON {table}",
        "delete": f"DELETE ON {table}",
        # INSERT OR REPLACE removes the old row without firing a delete trigger.
        "replace": f"INSERT ON {table} WHEN EXISTS (SELECT 1 FROM {table} WHERE id = NEW.id)",
    }.items()
}

POSTGRES_FUNCTION = f"""
BEGIN
    IF TG_OP <> 'UPDATE' AND current_setting('kortkveld.erasing', true) = 'on' THEN RETURN OLD; END IF;
    RAISE integrity_constraint_violation USING MESSAGE = '{REFUSAL}';
END
"""
POSTGRES_TRIGGERS = {
    f"{table}_no_{event.lower()}": (
        f"CREATE TRIGGER {table}_no_{event.lower()} BEFORE {event} ON {table}"
        f" FOR EACH {scope} EXECUTE FUNCTION ledger_refuse()"
    )
    for table in TABLES
    for event, scope in {"UPDATE": "ROW", "DELETE": "ROW", "TRUNCATE": "STATEMENT"}.items()
}


def _run(statements: Iterable[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def missing_triggers() -> list[str]:
    """The names of the triggers that are absent, switched off or altered."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            expected = SQLITE_TRIGGERS
            cursor.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'")
        else:
            expected = POSTGRES_TRIGGERS
            cursor.execute(
                "SELECT tgname, pg_get_triggerdef(t.oid, true) FROM pg_trigger t JOIN pg_proc p ON p.oid = tgfoid"
                " WHERE tgenabled IN ('O', 'A') AND prosrc = %s",
                [POSTGRES_FUNCTION],
            )
        found = dict(cursor.fetchall())
    return [name for name, definition in expected.items() if found.get(name) != definition]


@transaction.atomic
def install() -> None:
    missing = missing_triggers()
    if connection.vendor == "sqlite":
        for name in missing:
            _run([f"DROP TRIGGER IF EXISTS {name}", SQLITE_TRIGGERS[name]])
    elif missing:
        function = f"CREATE FUNCTION ledger_refuse() RETURNS trigger LANGUAGE plpgsql AS $${POSTGRES_FUNCTION}$$"
        _run(["DROP FUNCTION IF EXISTS ledger_refuse CASCADE", function, *POSTGRES_TRIGGERS.values()])


def install_after_migrate(**_: object) -> None:
    if set(TABLES) <= set(connection.introspection.table_names()):
        install()


@contextmanager
def erasing() -> Iterator[None]:
    """One transaction that may delete entries, for erasing a family and for emptying a test database.

    Other connections stay refused all the while, and a failure rolls the switch back with the rest.
    """
    if connection.vendor == "sqlite":
        lift = [f"DROP TRIGGER IF EXISTS {table}_no_delete" for table in TABLES]
        restore = [SQLITE_TRIGGERS[f"{table}_no_delete"] for table in TABLES]
    else:
        lift, restore = ["SET LOCAL kortkveld.erasing = 'on'"], ["SET LOCAL kortkveld.erasing = 'off'"]
    with transaction.atomic():
        _run(lift)
        yield
        _run([*lift, *restore])  # lifting twice is harmless, and lets one use of the switch stand inside another
