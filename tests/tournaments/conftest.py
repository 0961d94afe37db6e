from random import Random
from types import SimpleNamespace

import pytest

from accounts.services.players import set_organiser
from tests.support.households import client_for


@pytest.fixture
def organiser(berg):
    """Kari's browser."""
    set_organiser(berg.adult, True)
    return client_for(berg.adult)


@pytest.fixture(autouse=True)
def same_lots(monkeypatch):
    """The lot orders the entrants, so a night of mishaps is repeatable only if it is too."""
    monkeypatch.setattr("games.tournaments.models.tournament.secrets", SimpleNamespace(randbits=Random(0).getrandbits))
