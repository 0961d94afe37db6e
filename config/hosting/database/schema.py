"""Bringing the database up to this version, and never harming one from a later version."""

import tempfile

from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.sql import emit_post_migrate_signal
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader

from config import environment
from config.hosting import secret_key
from config.runtime.database.connections import separate_connection
from config.runtime.database.locks import site_lock


def prepare_database() -> None:
    """Create or migrate the database, if it needs that."""
    require_data_folder()
    with site_lock("migrate"):
        if pending_migrations(connection):
            call_command("migrate", interactive=False, verbosity=0)


def finish_migrating() -> None:
    """Redo what follows a migration, such as the ledger's triggers. A killed restore may have stopped short of it."""
    with site_lock("migrate"):
        emit_post_migrate_signal(verbosity=0, interactive=False, db=connection.alias)


def require_data_folder() -> None:
    try:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=settings.DATA_DIR).close()
        if not environment.text("KORTKVELD_SECRET_KEY"):
            (settings.DATA_DIR / secret_key.FILE_NAME).read_text()
    except OSError as error:
        raise CommandError(
            f"Cannot keep data in {settings.DATA_DIR}: {error.strerror}. "
            "Let this user write there, or set KORTKVELD_DATA to another folder."
        ) from error


def pending_migrations(database: BaseDatabaseWrapper, name: str = "The database") -> set[tuple[str, str]]:
    """The migrations that it lacks. One that has migrations unknown to us is refused."""
    loader = MigrationLoader(database)
    replaced = {old for migration in loader.disk_migrations.values() for old in migration.replaces}
    if unknown := sorted(loader.applied_migrations.keys() - loader.disk_migrations.keys() - replaced):
        raise CommandError(
            f"{name} is from a newer version of Kortkveld (it has {'.'.join(unknown[0])}), and was left as it is. "
            "Install that version or a later one."
        )
    return set(loader.graph.nodes) - loader.applied_migrations.keys()


def holds_data() -> bool:
    """Whether anyone has used the site. It asks in SQL, since the database may be of any age."""
    with separate_connection() as database, database.cursor() as cursor:
        tables = {"accounts_family", "accounts_user"} & set(database.introspection.table_names())
        for table in tables:
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            if cursor.fetchone():
                return True
    return False
