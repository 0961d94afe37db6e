from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from accounts.management.naming import account_named
from accounts.models import Purpose
from accounts.services import keys

LOCAL_ADDRESS = "http://localhost:8000"


class Command(BaseCommand):
    help = "Print a link with which someone who forgot their password chooses a new one."
    requires_migrations_checks = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="their user name or e-mail address")
        parser.add_argument("--url", help=f"the site's address; by default KORTKVELD_URL, or {LOCAL_ADDRESS}")

    def handle(self, *args: Any, name: str, url: str | None, **options: Any) -> None:
        user = account_named(name)
        hours = keys.LIFETIMES[Purpose.RESET].total_seconds() / 3600
        self.stdout.write(f"Give this link to {user.username}. It works once, within {hours:.0f} hours:")
        self.stdout.write((url or settings.SITE_URL or LOCAL_ADDRESS).rstrip("/") + keys.reset_path(user))
