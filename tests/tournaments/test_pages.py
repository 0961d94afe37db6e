"""What players and outsiders see."""

from fractions import Fraction

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import translation

from games.ledger.services.pads import open_pad
from games.tournaments.services import lifecycle, rounds
from games.tournaments.templatetags.tournaments import points
from tests.support.households import client_for
from tests.tournaments.events import Event


def test_a_stranger_enters_with_a_name_and_sees_the_tournament_and_its_tables_only(berg):
    event, other = Event(berg.family, 7), Event(berg.family, 3, name="Family only")
    private = open_pad(berg.family, "athlete", [berg.adult, berg.child], options={})
    stranger, link = Client(), event.tournament.entry_path
    assert "Berg invites you" in stranger.get(link).text
    assert "already entered" in stranger.post(link, {"name": " p01"}).text
    assert len(event.progress.active) == 7
    for _ in range(2):
        assert "You are in" in stranger.post(link, {"name": "Tor"}, follow=True).text
    assert len(event.progress.active) == 8

    event.open_round(online=[1])
    assert "Your table is ready" in stranger.get(event.tournament.get_absolute_url()).text
    for table in event.tables:
        assert stranger.get(table.match.get_absolute_url(), follow=True).status_code == 200
    assert "Family only" not in stranger.get(reverse("tournaments:list")).text
    assert "qr-code" not in stranger.get(reverse("tournaments:screen", args=[event.tournament.pk])).text
    for url in (other.tournament.get_absolute_url(), private.get_absolute_url(), reverse("ledger:history")):
        assert stranger.get(url).status_code in (403, 404)


def test_an_outsider_enters_with_their_account_and_the_games_stay_with_the_host(berg, lund):
    event, sven = Event(berg.family, 3, round_count=1), client_for(lund.adult)
    assert sven.get(event.tournament.get_absolute_url()).status_code == 404
    assert 'value="Sven"' in sven.get(event.tournament.entry_path).text
    sven.post(event.tournament.entry_path, {"name": "Sven"})
    guest = event.entrant("Sven").player
    assert (guest.user, guest.family, guest.is_guest) == (lund.adult.user, berg.family, True)
    event.play_out()
    assert (berg.family.games.count(), lund.family.games.count()) == (1, 0)


def test_a_closed_or_replaced_link_lets_nobody_in(berg):
    event, stranger = Event(berg.family, 3), Client()
    link, players = event.tournament.entry_path, berg.family.players.count()
    lifecycle.set_entry_open(event.tournament, False)
    assert "Entry is closed" in stranger.post(link, {"name": "Tor"}).text
    lifecycle.set_entry_open(event.tournament, True)
    lifecycle.renew_entry_link(event.tournament)
    for dead in (link, link.replace(event.tournament.entry_key, "å")):
        assert stranger.post(dead, {"name": "Tor"}).status_code == 404
    assert berg.family.players.count() == players


def test_a_member_enters_and_withdraws_by_themselves(berg):
    event, ola = Event(berg.family, 3), client_for(berg.child)
    join, withdraw = (reverse(f"tournaments:{name}", args=[event.tournament.pk]) for name in ("join", "withdraw"))
    assert "You are in" in ola.post(join, follow=True).text
    event.play_round()
    assert "You have withdrawn" in ola.post(withdraw, follow=True).text
    lifecycle.set_entry_open(event.tournament, False)
    assert "Entry is closed" in client_for(berg.grandma).post(join, follow=True).text
    assert len(event.progress.active) == 3


def test_players_never_see_a_draft_and_the_page_explains_the_tie_breaks_in_order(berg):
    event, ola = Event(berg.family, 4, players=[berg.child], tie_breaks=["margin", "wins"]), client_for(berg.child)
    round, url = event.draw(), event.tournament.get_absolute_url()
    for address in (url, f"{url}?round=1", f"{url}screen/"):
        assert "Table 1" not in ola.get(address).text
    rounds.publish(round)
    page = ola.get(url).text
    assert "Table 1" in page
    assert page.index("Margin.") < page.index("Tables won.")
    assert "Meetings." not in page


def test_the_number_of_queries_does_not_grow_with_the_tournament(berg, organiser):
    def queries(size, rounds):
        event = Event(berg.family, size, players=[berg.adult], round_count=4)
        for _ in range(rounds):
            event.play_round()
        event.open_round(online=range(size))
        url = event.tournament.get_absolute_url()
        organiser.get(event.tournament.desk_url)
        with CaptureQueriesContext(connection) as made:
            for address in (url, f"{url}screen/", event.tournament.desk_url, reverse("tournaments:list")):
                assert organiser.get(address).status_code == 200
        return len(made)

    assert queries(4, 1) == queries(16, 2)


def test_only_the_organiser_abandons_corrects_or_voids(berg, organiser):
    event, grandma = Event(berg.family, 6, players=[berg.grandma], table_size=3), client_for(berg.grandma)
    event.open_round()
    event.score(event.tables[0])
    played, playing = (table.match.game_id for table in event.tables)
    for name, game in (("correct_scores", played), ("correct_void", played), ("abandon", playing)):
        assert grandma.post(reverse(f"ledger:{name}", args=[game]), {"reason": "Mine"}).status_code == 403
    organiser.post(reverse("ledger:correct_void", args=[played]), {"reason": "Marked cards"})
    organiser.post(reverse("ledger:abandon", args=[playing]))
    assert [table.outcome for table in event.tables] == ["missing", "missing"]


def test_points_are_written_as_people_write_them():
    values = [Fraction(2), Fraction(3, 2), Fraction(2, 3), Fraction(-133)]
    assert [points(value) for value in values] == ["2", "1.5", "0.67", "−133"]
    with translation.override("nb"):
        assert points(Fraction(5, 4)) == "1,25"
