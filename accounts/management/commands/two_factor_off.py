from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.management.naming import account_named
from accounts.services import two_factor


class Command(BaseCommand):
    help = "Turn two-factor sign-in off for an admin who has lost the phone with the codes."
    requires_migrations_checks = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="their user name or e-mail address")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        user = account_named(name)
        if not two_factor.is_on(user):
            raise CommandError(f"{user.username} has no two-factor sign-in. For a forgotten password, use reset_link.")
        two_factor.turn_off(user)
        self.stdout.write(f"{user.username} now signs in with the password alone.")
