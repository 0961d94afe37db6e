import gc
import os
import tempfile
from pathlib import Path

import hypothesis
import pytest
from django.core.cache import cache
from django.db import connection
from django.db.backends.base.operations import BaseDatabaseOperations
from django.utils import translation

from config.runtime.database import thread
from games.ledger.append_only import erasing
from tests.support import shuffles
from tests.support.households import household
from tests.support.post import Post, point_settings_at
from tests.support.shared_server import server_on_the_test_database

LONGEST = ("test_walls", "test_every_page", "test_whole_games")

# The same examples at each run, and no limit that a busy machine could break.
hypothesis.settings.register_profile(
    "steady", derandomize=True, database=None, deadline=None, suppress_health_check=[hypothesis.HealthCheck.too_slow]
)
hypothesis.settings.load_profile("steady")
hypothesis.configuration.set_hypothesis_home_dir(Path(tempfile.gettempdir()) / f"kortkveld-hypothesis-{os.getuid()}")

gc.set_threshold(50_000)  # at the usual 700, collecting takes 6% of the tests' time


def pytest_addoption(parser):
    needs = "PostgreSQL, Redis, nginx, Caddy, WebKit or Firefox"
    parser.addoption("--services", action="store_true", help=f"also run the tests that need {needs}")
    parser.addoption("--first-cases", action="store_true", help="run only the first case of a parametrised test")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if {"browser", "open_phone"} & set(item.fixturenames):
            item.add_marker("browser")
        if "open_phone" in item.fixturenames:
            item.add_marker("services")
        if item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(item.fixturenames):
            item.add_marker("database")
    if not config.getoption("--services"):
        _leave_out(config, items, [item for item in items if item.get_closest_marker("services")])
    if config.getoption("--first-cases"):
        first = {}
        _leave_out(config, items, [item for item in items if first.setdefault(item.function, item) is not item])
    result = yield
    # Playwright keeps an event loop running once it has started, so its tests go last. In either half the longest
    # files go first, or the other workers would end up waiting for them.
    items.sort(key=lambda item: (item.path.parent.name == "browser", item.path.stem not in LONGEST))
    return result


def _leave_out(config, items, unwanted):
    config.hook.pytest_deselected(items=unwanted)
    items[:] = [item for item in items if item not in unwanted]


@pytest.fixture(autouse=True)
def _no_language_left_active():
    """The test client leaves the language of its last request active in this thread."""
    translation.deactivate()


@pytest.fixture(autouse=True)
def _empty_cache():
    """Rolled-back tests reuse ids and revisions, by which derived figures are cached."""
    cache.clear()


@pytest.fixture(autouse=True)
def _fresh_deck():
    shuffles.stack([])


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    yield
    with django_db_blocker.unblock():
        thread.close_connection()  # or PostgreSQL would refuse to drop the test database


@pytest.fixture(scope="session", autouse=True)
def _flush_past_the_triggers():
    """Django empties the tables after a transactional test, which the ledger only allows while erasing."""
    with pytest.MonkeyPatch.context() as patch:
        flush = BaseDatabaseOperations.execute_sql_flush
        patch.setattr(BaseDatabaseOperations, "execute_sql_flush", erasing()(flush))
        yield


@pytest.fixture(scope="session", autouse=True)
def _flush_around_content_types():
    """The shared server remembers their ids, and the admin's log refers to them."""
    operations = type(connection.ops)
    sql_flush = operations.sql_flush

    def sparing(self, style, tables, **options):
        return sql_flush(self, style, [table for table in tables if table != "django_content_type"], **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(operations, "sql_flush", sparing)
        yield


@pytest.fixture
def berg(db):
    return household("Berg", adult="Kari", grandma="Åse", child="Ola")


@pytest.fixture
def lund(db):
    """Another family, which must never see the Bergs' data."""
    return household("Lund", adult="Sven", grandma="Märta", child="Elsa")


@pytest.fixture(scope="module")
def shared_server(django_db_setup):
    """It ends with its file, or it would take the deadlines and reviews that later tests mean to handle themselves."""
    with server_on_the_test_database() as server:
        yield server


@pytest.fixture
def server(shared_server, transactional_db):
    """A real `serve` process on the test's own database."""
    return shared_server


@pytest.fixture
def post(transactional_db, tmp_path, settings, monkeypatch):
    """A push service and a mail server, to which this process sends."""
    with Post(tmp_path) as post:
        point_settings_at(post, settings, monkeypatch)
        yield post


@pytest.fixture
def server_post(post, server):
    """The same, and the real server sends to them too."""
    with post.serving(server):
        yield post
