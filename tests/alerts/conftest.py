import pytest

from tests.support.households import client_for
from tests.support.tables import athlete_table


@pytest.fixture
def table(berg):
    """It is Kari's turn, and then Åse's and Ola's."""
    return athlete_table([berg.adult, berg.grandma, berg.child], "R4 B3 P1|R1 O1|R2 O2")


@pytest.fixture
def phone(post, berg):
    """Kari's."""
    return post.subscribe(client_for(berg.adult))
