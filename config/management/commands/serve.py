import sys
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, call_command
from django.db import connection
from django.utils.module_loading import import_string

from config.serving import ports
from config.serving.banner import banner
from config.serving.static import collect_static_files


class Command(BaseCommand):
    help = "Migrate, then serve pages, static files and WebSockets."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", help="the address to listen on (default: this machine only)")
        parser.add_argument("--port", type=int, default=8000, help="the port to listen on (default: 8000)")
        parser.add_argument("--lan", action="store_true", help="let phones on the home network in")

    def handle(self, *args: Any, host: str | None, port: int, lan: bool, **options: Any) -> None:
        from config.serving.server import SiteServer  # importing Daphne installs Twisted's reactor

        host = host or ("0.0.0.0" if lan else "127.0.0.1")
        ports.require_free_port(host, port)
        ports.allow_many_sockets()
        call_command("migrate", interactive=False, verbosity=0)
        collect_static_files()
        setup_path = None
        with suppress(ImportError):
            setup_path = import_string("accounts.services.setup.setup_path")()
        greeting = banner(host, port, setup_path, sys.stdout.encoding)
        connection.close()
        SiteServer(import_string(settings.ASGI_APPLICATION), host, port, on_ready=lambda: self.greet(greeting)).run()

    def greet(self, greeting: str) -> None:
        self.stdout.write(greeting)
        self.stdout.flush()
