from django.apps import AppConfig
from django.db.models.signals import post_migrate


class LedgerConfig(AppConfig):
    name = "games.ledger"

    def ready(self) -> None:
        from games.ledger import append_only

        # Not in a migration: SQLite drops a table's triggers whenever a later one rebuilds the table.
        post_migrate.connect(append_only.install_after_migrate, sender=self)
