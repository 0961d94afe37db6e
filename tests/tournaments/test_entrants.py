"""People come and go."""

import pytest
from django.test import Client

from accounts.services import players
from games.ledger.services.games import record_round
from games.people.erasing import delete_account
from games.tournaments.queries import Step, needs_attention
from games.tournaments.services import entries, matches
from tests.support.forms import forms_on, soup_of, submit, text_of
from tests.support.households import client_for, person
from tests.tournaments.events import Event, names


def field(event):
    return sorted(map(str, event.progress.active))


def seated(event):
    return sorted(seat.player.name for seat in event.tables[0].match.game.participants.all())


def desk_log(organiser, event):
    return soup_of(organiser.get(event.tournament.desk_url)).select_one(".desk-log").get_text(" ")


def test_pasted_names_are_one_to_a_line(organiser, berg):
    event = Event(berg.family, 0)
    pasted = "\ufeff Dahl, Siv \r\n\r\n<b>Bo</b>\nPer\tLie\r\n"
    page = submit(organiser, event.url("entrants"), "Add entrants", names=pasted, follow=True)
    assert (field(event), "<b>Bo" in page.text) == (["<b>Bo</b>", "Dahl, Siv", "Per Lie"], False)


@pytest.mark.parametrize(
    ("pasted", "reason"),
    [
        ("Liv\nPer Lie\nper  lie", "On the list more than once: Per Lie."),
        ("Liv\nola", "On the list more than once: ola."),
        ("Liv\np01", "Already entered: P01."),
        ("Liv\n" + "x" * 41, "at most 40 characters"),
    ],
)
def test_a_list_that_is_unclear_enters_nobody_and_is_kept(organiser, berg, pasted, reason):
    event = Event(berg.family, 1)
    page = submit(organiser, event.url("entrants"), "Add entrants", names=pasted, players=[berg.child.pk])
    assert (reason in page.text, pasted in page.text, field(event)) == (True, True, ["P01"])


def test_the_desk_asks_before_it_takes_a_name_for_a_known_player(organiser, berg):
    event = Event(berg.family, 0)
    page = submit(organiser, event.url("entrants"), "Add entrants", names="a\u030aSE")
    assert ("The family already knows Åse." in page.text, field(event)) == (True, [])
    submit(organiser, page, "Add entrants")
    assert event.entrant("Åse").player == berg.grandma
    page = submit(organiser, event.url("substitute", event.entrant("Åse")), "Put the substitute in", name="ola")
    assert ("The family already knows Ola." in page.text, field(event)) == (True, ["Åse"])


@pytest.mark.parametrize("leave", [lambda ola: players.remove(ola, by=None), lambda ola: delete_account(ola.user)])
def test_somebody_who_has_left_the_family_is_not_published_drawn_or_let_back_in(organiser, berg, leave):
    event = Event(berg.family, 4, players=[berg.child])
    event.play_round()
    event.draw()
    desk = organiser.get(event.tournament.desk_url)
    leave(berg.child)
    desk = submit(organiser, desk, "Publish the round", follow=True)
    assert (event.step, "Has left the family" in desk.text, "Let back in" in desk.text) == (Step.REDRAW, True, False)
    submit(organiser, submit(organiser, desk, "Draw again", follow=True), "Publish the round")
    assert (seated(event), len(event.standings)) == (["P01", "P02", "P03"], 4)


def test_somebody_who_has_left_the_family_is_not_dealt_in_at_a_restart(berg):
    event = Event(berg.family, 4, players=[berg.child])
    event.open_round()
    players.remove(berg.child, by=None)
    matches.restart(event.tables[0].match, online=True)
    assert seated(event) == ["P01", "P02", "P03"]


def test_somebody_withdrawn_before_the_draw_can_be_let_back_in_or_taken_off_the_list(organiser, berg):
    event = Event(berg.family, 4)
    desk = submit(organiser, event.url("withdraw", event.entrant("P01")), "Withdraw", follow=True)
    assert field(event) == ["P02", "P03", "P04"]
    submit(organiser, desk, "Let back in")
    assert field(event) == ["P01", "P02", "P03", "P04"]
    event.draw()
    desk = submit(organiser, event.url("withdraw", event.entrant("P01")), "Withdraw", follow=True)
    submit(organiser, desk, "Take off the list")
    assert (event.tournament.entrants.count(), event.step) == (3, Step.DRAW)


def test_nobody_is_let_into_a_knockout_that_began_without_them(organiser, berg):
    event = Event(berg.family, 4, format="knockout")
    entries.withdraw(event.entrant("P01"))
    desk = organiser.get(event.tournament.desk_url)
    event.open_round()
    assert "too late to enter" in submit(organiser, desk, "Let back in", follow=True).text


def test_somebody_who_withdrew_without_playing_can_be_a_substitute(organiser, berg):
    event = Event(berg.family, 4, players=[berg.child])
    entries.withdraw(event.entrant("Ola"))
    event.play_round()
    submit(organiser, event.url("substitute", event.entrant("P01")), "Put the substitute in", player=berg.child.pk)
    assert event.standings["Ola"].points == 1


def test_own_entries_and_withdrawals_reach_the_log_in_the_organisers_language(organiser, berg):
    event, ola, tor = Event(berg.family, 3), client_for(berg.child), Client(headers={"accept-language": "nb"})
    page = event.tournament.get_absolute_url()
    for button in ("Enter the tournament", "Withdraw from the tournament", "Enter the tournament"):
        submit(ola, page, button)
    submit(tor, event.tournament.entry_path, "Meld", name="Tor")
    assert "Du har trukket deg" in submit(tor, page, "Trekk meg", follow=True).text
    assert field(event) == ["Ola", "P01", "P02", "P03"]
    for log in (desk_log(organiser, event), text_of(organiser.get(event.url("history")))):
        told = [log.count(f"{name} has {deed}.") for name in ("Ola", "Tor") for deed in ("entered", "withdrawn")]
        assert (told, "player-" in log) == ([2, 1, 1, 1], False)


@pytest.mark.parametrize("online", [[], [1]])
def test_an_unscored_table_starts_again_without_somebody_who_withdraws(organiser, berg, online):
    event = Event(berg.family, 4, players=[berg.child])
    event.open_round(online)
    submit(client_for(berg.child), event.tournament.get_absolute_url(), "Withdraw from the tournament")
    assert (seated(event), event.tables[0].match.online) == (["P01", "P02", "P03"], bool(online))
    assert "their table has started again without them" in desk_log(organiser, event)


@pytest.mark.parametrize("button", ["Withdraw from the tournament", "Withdraw after this game"])
def test_a_scored_game_goes_on_and_the_desk_is_told(organiser, berg, button):
    event, ola = Event(berg.family, 3, players=[berg.child]), client_for(berg.child)
    event.open_round()
    page = ola.get(event.tournament.get_absolute_url())
    record_round(event.tables[0].match.game, 1, [20, 0, 5], contract=1, out=1)
    assert "this game is still on" in submit(ola, page, button, follow=True).text
    assert seated(event) == sorted(names(event.tables[0]))
    assert "Withdrawn" in soup_of(organiser.get(event.tournament.desk_url)).select_one("#table-1").get_text()
    assert "Ola has withdrawn, but still has a seat" in needs_attention([berg.family])[0].text


def test_the_desk_shows_a_guest_a_code_that_leads_to_their_entry(organiser, berg):
    event, phone = Event(berg.family, 3, players=[berg.grandma]), Client()
    assert "ask the organiser for a code" in submit(phone, event.tournament.entry_path, "Enter", name="P01").text
    desk = organiser.get(event.tournament.desk_url)
    offered = [label for label, _form in forms_on(desk) if "Show a code" in label]
    assert offered == ["Show a code : P01", "Show a code : P02"]
    link = soup_of(submit(organiser, desk, offered[0])).select_one("[data-url]")["data-url"]
    arrived = submit(phone, link, "Let me in", follow=True)
    assert ("You are in" in arrived.text, arrived.wsgi_request.actor.player) == (True, event.entrant("P01").player)
    assert "A sign-in code was shown for P01." in desk_log(organiser, event)


def test_a_signed_out_member_is_offered_their_own_player_at_the_link(berg):
    event = Event(berg.family, 0)
    assert "Are you Åse?" in submit(Client(), event.tournament.entry_path, "Enter", name="åse").text
    assert field(event) == []


def test_an_organiser_of_two_families_stores_and_hands_out_plain_addresses(berg, lund):
    both = person(berg.family, "Tone", is_organiser=True)
    players.add_player(lund.family, "Tone", role="adult", user=both.user)
    event, client = Event(berg.family, 3, players=[both]), client_for(both)
    event.draw()
    desk = submit(client, f"/f/{berg.family.pk}{event.tournament.desk_url}", "Publish the round", follow=True)
    assert event.tables[0].match.game.occasion_url == f"/tournaments/{event.tournament.pk}/"
    assert "/f/" not in soup_of(desk).select_one("#entry-url").text
    assert "Follow the game" in client.get(f"/f/{berg.family.pk}/tournaments/{event.tournament.pk}/").text
