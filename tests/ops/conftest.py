import shutil

import pytest

from benchmarks.harness.server import Server
from benchmarks.harness.services import Postgres, Redis

FIRST_FAMILY = """
from django.core.management import call_command
from accounts.models import User
from tests.support.households import household
call_command("migrate", verbosity=0)
household("Berg", adult="Kari", grandma="Åse", child="Ola")
User.objects.filter(username="kari").update(is_staff=True, is_superuser=True)
"""


@pytest.fixture(scope="session")
def used_data(tmp_path_factory):
    """A data folder in which Kari, the site's admin, has set up the Berg family."""
    data = tmp_path_factory.mktemp("used") / "data"
    Server(data).run("shell", "--command", FIRST_FAMILY)
    return data


@pytest.fixture
def site(used_data, tmp_path):
    """A server, not yet started, on its own copy of that folder."""
    server = Server(shutil.copytree(used_data, tmp_path / "data"))
    yield server
    server.kill()


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as service:
        yield service


@pytest.fixture(scope="session")
def redis():
    with Redis() as service:
        yield service
