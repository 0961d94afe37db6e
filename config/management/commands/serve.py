import logging
import sys
import threading
import webbrowser
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection
from django.urls import reverse
from django.utils.module_loading import import_string

from accounts.services.setup import setup_path
from config.hosting import network
from config.hosting.backups import leftovers
from config.hosting.backups.automatic import try_to_back_up
from config.hosting.database.schema import finish_migrating, prepare_database, require_data_folder
from config.hosting.serving import checks, ending, ports
from config.hosting.serving.banner import EVERY_INTERFACE, banner, url_to_open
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
        parser.add_argument("--open", action="store_true", help="open the set-up link, or a page with the QR code")

    def handle(self, *args: Any, host: str | None, port: int, lan: bool, **options: Any) -> None:
        host = host or ("0.0.0.0" if lan else "127.0.0.1")
        ports.require_free_port(host, port)
        require_data_folder()
        self.check(tags=[checks.TAG], include_deployment_checks=True)
        with site_lock("serve", shared=bool(settings.REDIS_URL), wait=False) as admitted:
            if not admitted:
                raise CommandError(NOT_ALONE)
            leftovers.clear()
            prepare_database()
            finish_migrating()
            collect_static_files()
            writes = ending.WriteGate()
            self.serve(host, port, open_browser=options["open"])
            writes.close()
            ending.end_workers()
            try_to_back_up("shutdown")
        logger.info("Stopped.")
        ending.exit_soon()
        thread.close_connection()

    def serve(self, host: str, port: int, *, open_browser: bool = False) -> None:
        from config.hosting.serving.server import SiteServer  # importing Daphne installs Twisted's reactor

        network.serves_lan = host in EVERY_INTERFACE
        set_up = setup_path()
        greeting = banner(host, port, set_up, sys.stdout.encoding)
        connection.close()

        def greet() -> None:
            self.stdout.write(greeting)
            self.stdout.flush()
            if open_browser:
                url = url_to_open(host, port, set_up or reverse("home:connect"))
                threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()  # some wait for the browser

        SiteServer(import_string(settings.ASGI_APPLICATION), host, port, on_ready=greet).run()
