import re

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import Role, User
from games.ledger.services.pads import open_pad
from games.tables.services import lobby
from games.tables.services.opening import open_lesson, open_started_table
from tests.support.households import client_for, person
from tests.support.replays import MISSED_MEDAL, recorded_game
from tests.tournaments.events import Event


def _home(player):
    return client_for(player).get(reverse("home")).text


def _listed(player):
    """What the page links to, from the top."""
    return re.findall(r'id="((?:table|match|pad|tournament|game)-\d+)"', _home(player))


def _table(family, *seats):
    return open_started_table(family, "athlete", seats, options={})


def test_a_stranger_is_sent_to_sign_in_and_hears_of_the_set_up_link_while_the_site_is_empty(db, client):
    response = client.get(reverse("home"), follow=True)
    assert response.request["PATH_INFO"] == reverse("accounts:login")
    assert "set-up link" in response.text


def test_someone_without_a_family_is_sent_to_their_account(db, client):
    client.force_login(User.objects.create_user("tor"), backend="accounts.backends.NameBackend")
    assert client.get(reverse("home")).url == reverse("accounts:me")


def test_the_first_day_has_advice_and_only_adults_get_the_chores(berg):
    assert "old score sheets" in _home(berg.adult)
    assert "Welcome to the table" in _home(berg.child)
    assert "old score sheets" not in _home(berg.child)

    open_lesson(berg.adult, "athlete")
    assert "Welcome to the table" in _home(berg.adult)
    recorded_game(berg.family, [berg.child, berg.grandma], MISSED_MEDAL)
    assert "Welcome to the table" not in _home(berg.adult)


def test_the_page_leads_with_your_turn(berg, lund):
    mine = _table(berg.family, berg.child, berg.adult)
    waiting = _table(berg.family, berg.grandma, berg.child)
    others = lobby.open_lobby(berg.adult, "kort-og-lang")
    pad = open_pad(berg.family, "kort-og-lang", [berg.adult, berg.grandma], options={})
    played = recorded_game(berg.family, [berg.child, berg.grandma], MISSED_MEDAL)

    tables = [f"table-{table.pk}" for table in (mine, waiting, others)]
    assert _listed(berg.child) == [*tables, f"pad-{pad.pk}", f"game-{played.pk}"]
    assert re.search(r"<title>\s*Your turn!", _home(berg.child))
    assert "Your turn!" not in _home(berg.adult)
    assert re.search(r'data-place="1">.*?Åse', _home(berg.child), re.DOTALL)
    assert _listed(lund.adult) == []


def test_a_guest_sees_only_their_own_tables_games_and_tournaments(berg):
    guest = person(berg.family, "Nils", Role.GUEST)
    _table(berg.family, berg.child, berg.adult)
    open_pad(berg.family, "athlete", [berg.adult, berg.grandma], options={})
    recorded_game(berg.family, [berg.child, berg.grandma], MISSED_MEDAL)
    Event(berg.family, 4)
    assert _listed(guest) == []
    assert "No table is waiting for you" in _home(guest)

    table = _table(berg.family, berg.adult, guest)
    event = Event(berg.family, 8, players=[guest])
    event.open_round()
    match = guest.entries.get().chairs.get().match
    assert _listed(guest) == [f"match-{match.pk}", f"table-{table.pk}", f"tournament-{event.tournament.pk}"]
    page = _home(guest)
    assert "Your table is ready" in page
    assert not re.search("Åse|Ola|Open a table", page)


def test_more_games_cost_no_more_queries(berg):
    def queries_after_adding(games):
        for _ in range(games):
            _table(berg.family, berg.grandma, berg.child)
            open_pad(berg.family, "athlete", [berg.adult, berg.grandma], options={})
            recorded_game(berg.family, [berg.child, berg.grandma], MISSED_MEDAL)
        client = client_for(berg.child)
        with CaptureQueriesContext(connection) as queries:
            client.get(reverse("home:news"))
        return len(queries)

    assert queries_after_adding(1) == queries_after_adding(3)
