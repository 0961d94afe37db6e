"""A real `serve` process that shares the tests' database, secret key and deck."""

import os
from urllib.parse import quote

from django.conf import settings
from django.db import connection

from benchmarks.harness.server import Server
from tests.settings import WITH_TEST_SETTINGS


def server_on_the_test_database():
    return Server(settings.DATA_DIR, env=WITH_TEST_SETTINGS | {"DATABASE_URL": _test_database_url()})


def _test_database_url():
    name = quote(connection.settings_dict["NAME"])
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    base, _, query = os.environ["DATABASE_URL"].partition("?")
    return f"{base.rpartition('/')[0]}/{name}?{query}"
