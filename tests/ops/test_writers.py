"""SQLite's writers queue up. With SQLite's own patience set to nothing, any collision would be an error."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress

import pytest
from django.db import OperationalError, connection, connections, transaction

from benchmarks.harness.server import wait_until
from config.runtime.database.sqlite.base import DatabaseWrapper
from config.runtime.database.sqlite.turns import WriterQueue


@pytest.fixture
def connect(tmp_path, django_db_blocker):
    options = {"transaction_mode": "IMMEDIATE", "timeout": 60, "init_command": "PRAGMA busy_timeout=0"}
    description = {**connection.settings_dict, "NAME": str(tmp_path / "db"), "OPTIONS": options}

    @contextmanager
    def connect():
        with closing(DatabaseWrapper(description, "queued")) as database:
            connections["queued"] = database
            yield database.cursor()

    with django_db_blocker.unblock(), connect() as cursor:
        cursor.execute("PRAGMA journal_mode=WAL")
        cursor.execute("CREATE TABLE counter AS SELECT 0 AS n")
        yield connect


def test_transactions_and_lone_writes_from_many_threads_never_collide(connect):
    together = threading.Barrier(8, timeout=60)

    def write(_):
        with connect() as cursor:
            together.wait()
            for _ in range(20):
                cursor.execute("UPDATE counter SET n = n + 1")
                with transaction.atomic("queued"):
                    (count,) = cursor.execute("SELECT n FROM counter").fetchone()
                    cursor.execute("UPDATE counter SET n = %s", [count + 1])
                    transaction.on_commit(lambda: cursor.execute("UPDATE counter SET n = n + 1"), "queued")
                with suppress(KeyError), transaction.atomic("queued"):
                    cursor.execute("UPDATE counter SET n = 0")
                    raise KeyError
            together.wait()

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(write, range(8)))

    with connect() as cursor:
        assert cursor.execute("SELECT n FROM counter").fetchone() == (8 * 20 * 3,)


def test_a_writer_that_gives_up_does_not_block_the_next():
    queue = WriterQueue()
    queue.join("first", timeout=0)
    with pytest.raises(OperationalError, match="another write"):
        queue.join("impatient", timeout=0)
    queue.leave("first")
    queue.join("next", timeout=0)


def test_an_urgent_writer_goes_next():
    queue, order = WriterQueue(), []

    def write(name):
        queue.join(name, timeout=60, is_urgent=name == "move")
        order.append(name)
        queue.leave(name)

    queue.join("writing", timeout=0)
    with ThreadPoolExecutor(3) as threads:
        for name in ("form", "another form", "move"):
            threads.submit(write, name)
            wait_until(lambda name=name: name in queue.writers, "it to queue")
        queue.leave("writing")
    assert order == ["move", "form", "another form"]
