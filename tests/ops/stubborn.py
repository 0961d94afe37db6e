"""Settings for a server with threads that never end, and never stop writing."""

import itertools
import threading
import time

from django.db import connection, transaction

from config.settings import *  # noqa: F403
from config.settings import BACKGROUND_TASKS

BACKGROUND_TASKS = [*BACKGROUND_TASKS, "tests.ops.stubborn.start"]


async def start():
    for work in (write_alone, write_in_transactions):
        threading.Thread(target=work).start()


def write_alone():
    for number in itertools.count():
        connection.cursor().execute("UPDATE accounts_family SET name = %s", [f"alone {number}"])
        time.sleep(0.01)


def write_in_transactions():
    for number in itertools.count():
        with transaction.atomic():
            connection.cursor().execute("UPDATE accounts_player SET name = id || %s", [f" together {number}"])
            time.sleep(0.05)
