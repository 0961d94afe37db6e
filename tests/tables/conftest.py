import pytest

from accounts.actor import Actor
from games.rules.reading import Node
from games.tables.devices import Here
from games.tables.models import Table
from games.tables.sessions import requests
from games.tables.sessions.rights import ScreenRights
from games.tables.storage.setup import setup_of


@pytest.fixture
def three(berg):
    return [berg.child, berg.adult, berg.grandma]


@pytest.fixture
def ask():
    """Make a request of a table as a player, from the table as it is now unless `seen` says otherwise."""

    def ask(table, player, do, **fields):
        table = Table.objects.get(pk=table.pk)
        viewer = ScreenRights(Actor(player.user, player), setup_of(table), Here(player.pk))
        return requests.perform(table.pk, viewer, Node({"do": do, "seen": table.version, **fields}, "request"))

    return ask
