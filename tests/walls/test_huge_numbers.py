"""A number that no database column holds is an id that does not exist, and never a crash."""

import logging
import re

import pytest

from tests.walls import world as worlds
from tests.walls.routes import PAGES
from tests.walls.test_walls import target_of
from tests.walls.visitors import Visitor

HUGE = "9" * 25


@pytest.fixture
def world(db, caplog):
    caplog.set_level(logging.ERROR, "django.request")
    return worlds.build()


def test_in_any_address(world):
    organiser, admin = world.browsers[Visitor.ORGANISER], world.browsers[Visitor.ADMIN]
    for route in PAGES:
        target = target_of(route, world)
        browser = organiser if Visitor.ORGANISER in target.admitted else admin
        for number in re.finditer(r"(?<=/)[0-9]+(?=/)", target.path):
            path = target.path[: number.start()] + HUGE + target.path[number.end() :]
            assert {browser.get(path).status_code, browser.post(path).status_code} <= {302, 403, 404, 405}, path


def test_in_the_admins_lists(world):
    admin = world.browsers[Visitor.ADMIN]
    lists = [route.path({}) for route in PAGES if route.name.endswith("_changelist")]
    assert len(lists) > 4
    for path in lists:
        assert admin.get(path, {"id__in": HUGE}).status_code == 302
        for action in re.findall(r'<option value="([a-z_]+)"', admin.get(path).text):
            sent = {"action": action, "index": 0, "_selected_action": HUGE}
            assert admin.post(path, sent).url == path
