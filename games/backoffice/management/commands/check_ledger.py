from itertools import chain
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games import catalog
from games.ledger import audit as ledger_audit
from games.ledger.models import Game
from games.tables.storage import audit as tables_audit


class Command(BaseCommand):
    help = "Replay every stored game and check every total against the ledger."
    requires_migrations_checks = True

    @catalog.remembering()
    def handle(self, *args: Any, **options: Any) -> None:
        found = 0
        for mismatch in chain(ledger_audit.mismatches(), tables_audit.mismatches()):
            self.stdout.write(mismatch)
            found += 1
        if found:
            raise CommandError(f"The ledger does not add up. Mismatches: {found}.")
        self.stdout.write(f"The ledger adds up. Games checked: {Game.objects.filter(family__is_hidden=False).count()}.")
