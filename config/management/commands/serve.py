import logging
import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection
from django.utils.module_loading import import_string

from accounts.services.setup import setup_path
from config.hosting import network
from config.hosting.backups.automatic import try_to_back_up
from config.hosting.database.schema import prepare_database, require_data_folder
from config.hosting.serving import checks, ports
from config.hosting.serving.banner import EVERY_INTERFACE, banner
from config.hosting.serving.static import collect_static_files
from config.runtime.database import thread
from config.runtime.database.locks import site_lock

logger = logging.getLogger(__name__)

NOT_ALONE = (
    "Kortkveld is already running on this database. Players on two processes would not see each other's moves: "
    "stop the other one, or give every process the same REDIS_URL."
)


class Command(BaseCommand):
    help = "Migrate, then serve pages, static files and WebSockets."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", help="the address to listen on (default: this machine only)")
        parser.add_argument("--port", type=int, default=8000, help="the port to listen on (default: 8000)")
        parser.add_argument("--lan", action="store_true", help="let phones on the home network in")

    def handle(self, *args: Any, host: str | None, port: int, lan: bool, **options: Any) -> None:
        host = host or ("0.0.0.0" if lan else "127.0.0.1")
        ports.require_free_port(host, port)
        require_data_folder()
        self.check(tags=[checks.TAG], include_deployment_checks=True)
        with site_lock("serve", shared=bool(settings.REDIS_URL), wait=False) as admitted:
            if not admitted:
                raise CommandError(NOT_ALONE)
            prepare_database()
            collect_static_files()
            self.serve(host, port)
            thread.close_connection()
            try_to_back_up("shutdown")
        logger.info("Stopped.")

    def serve(self, host: str, port: int) -> None:
        from config.hosting.serving.server import SiteServer  # importing Daphne installs Twisted's reactor

        network.serves_lan = host in EVERY_INTERFACE
        greeting = banner(host, port, setup_path(), sys.stdout.encoding)
        connection.close()
        ports.allow_many_sockets()
        SiteServer(import_string(settings.ASGI_APPLICATION), host, port, on_ready=lambda: self.greet(greeting)).run()

    def greet(self, greeting: str) -> None:
        self.stdout.write(greeting)
        self.stdout.flush()
