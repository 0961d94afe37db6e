"""The real settings, but an import stops after its first games for as long as the data folder has a file `hold`."""

import time

from django.db.backends.signals import connection_created

from config.settings import *  # noqa: F403
from config.settings import DATA_DIR


def wait():
    while (DATA_DIR / "hold").exists():
        time.sleep(0.05)


def hold_imports(connection, **_):
    from games.ledger.services.bulk import GameWriter

    def prepare(writer, games):
        if writer.rules:  # it has been here before
            wait()
        return writer.prepare_at_once(games)

    if not hasattr(GameWriter, "prepare_at_once"):
        GameWriter.prepare_at_once, GameWriter.prepare = GameWriter.prepare, prepare


connection_created.connect(hold_imports)
