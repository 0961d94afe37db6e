from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.models import Purpose, User
from accounts.services import keys

LOCAL_ADDRESS = "http://localhost:8000"


class Command(BaseCommand):
    help = "Print a link with which someone who forgot their password chooses a new one."
    requires_migrations_checks = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="their user name or e-mail address")
        parser.add_argument("--url", help=f"the site's address; by default KORTKVELD_URL, or {LOCAL_ADDRESS}")

    def handle(self, *args: Any, name: str, url: str | None, **options: Any) -> None:
        accounts = User.objects.filter(is_active=True)
        user = User.objects.named(name).filter(is_active=True).first()
        if user is None:
            known = sorted(account.username for account in accounts if account.has_usable_password())
            raise CommandError(f"Nobody signs in as {name!r}. The user names are: {', '.join(known) or 'none yet'}.")
        hours = keys.LIFETIMES[Purpose.RESET].total_seconds() / 3600
        self.stdout.write(f"Give this link to {user.username}. It works once, within {hours:.0f} hours:")
        self.stdout.write((url or settings.SITE_URL or LOCAL_ADDRESS).rstrip("/") + keys.reset_path(user))
