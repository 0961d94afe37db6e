import pytest

from accounts.services.players import set_organiser
from tests.support.households import client_for


@pytest.fixture
def organiser(berg):
    """Kari's browser."""
    set_organiser(berg.adult, True)
    return client_for(berg.adult)
