import pytest

from games.ledger import audit


@pytest.fixture
def adds_up(db):
    """Whatever the test does through the services must leave a ledger that passes the audit."""
    yield
    assert list(audit.mismatches()) == []
