from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from django.urls import reverse

from accounts.services.players import add_player, remove
from config.runtime.refusal import Refused
from games.people.erasing import delete_account
from games.tables.models import Table
from games.tables.queries import join_path, tables_for
from games.tables.services import ending, lobby, opening
from tests.support.forms import form_on, soup_of, submit, text_of
from tests.support.households import client_for, person
from tests.support.tables import ATHLETE, KORT_OG_LANG, athlete_table, snapshot

RUMMY_FORM = {
    "rounds": [1, 2],
    "decks": "",
    "jokers": 3,
    "knock_penalty": 1,
    "joker_points": 50,
    "knock_window": 5,
    "pace": 400,
    "turn_timer": 0,
}


def names(table):
    return [str(seat) for seat in table.seats.all()]


def test_the_youngest_is_put_first_in_the_medal_game_only(berg):
    for kind, expected in (ATHLETE, ["Ola", "Kari", "Easy", "Åse"]), (KORT_OG_LANG, ["Kari", "Easy", "Åse", "Ola"]):
        table = lobby.open_lobby(berg.adult, kind)
        for who in "easy", berg.grandma, berg.child, berg.child:
            lobby.sit(table, who)
        assert names(table) == expected


def test_a_table_takes_no_more_than_the_game_does_and_starts_once(berg):
    table = lobby.open_lobby(berg.adult, ATHLETE)
    with pytest.raises(Refused, match="at least two"):
        opening.start(table)
    for _ in range(4):
        lobby.sit(table, "easy")
    with pytest.raises(Refused, match="full"):
        lobby.sit(table, berg.child)
    assert opening.start(table).game_id == opening.start(table).game_id
    with pytest.raises(Refused, match="begun"):
        lobby.leave(table, table.seats.last().pk)


def test_someone_without_a_sign_in_shares_the_hosts_device(berg):
    table = lobby.open_lobby(berg.adult, KORT_OG_LANG)
    lobby.sit(table, add_player(berg.family, "Lillebror"))
    assert table.seats.last().holder == berg.adult


def test_house_rules_can_be_kept_for_the_family_and_a_preset_changes_only_the_length(berg):
    table, client = lobby.open_lobby(berg.adult, KORT_OG_LANG), client_for(berg.adult)
    client.post(reverse("tables:set_up", args=[table.pk]), {**RUMMY_FORM, "keep": ""})
    client.post(reverse("tables:set_up", args=[table.pk]), {**RUMMY_FORM, "preset": "1"})
    table.refresh_from_db()
    berg.child.refresh_from_db()
    assert (table.options["rounds"], table.options["joker_points"], table.knock_window) == ([1, 4, 7, 12], 50, 5)
    assert lobby.open_lobby(berg.child, KORT_OG_LANG).options["rounds"] == [1, 2]


def test_hints_for_everyone_reach_those_seated_and_those_who_come(berg):
    table = lobby.open_lobby(berg.adult, KORT_OG_LANG)
    client_for(berg.adult).post(reverse("tables:set_up", args=[table.pk]), {**RUMMY_FORM, "hints": "on"})
    lobby.sit(Table.objects.get(), berg.child)
    assert [seat.hints for seat in table.seats.all()] == [True, True]


def test_a_host_cannot_pile_up_games_without_end(berg, monkeypatch):
    monkeypatch.setattr(opening, "MOST_RUNNING", 1)
    client = client_for(berg.child)
    pages = [client.post(reverse("tables:quick", args=[ATHLETE]), follow=True).text for _ in range(2)]
    assert ("many unfinished games" in pages[1], Table.objects.count()) == (True, 1)


def test_bad_house_rules_come_back_with_a_message_and_what_was_typed(berg):
    table = lobby.open_lobby(berg.adult, KORT_OG_LANG)
    form = {**RUMMY_FORM, "joker_points": 500, "knock_limit": 7, "start": ""}
    page = client_for(berg.adult).post(reverse("tables:set_up", args=[table.pk]), form).text
    assert "less than or equal to 100" in page
    assert 'value="7"' in page


def test_only_the_host_or_an_adult_arranges_other_peoples_seats(berg, lund):
    table = lobby.open_lobby(berg.adult, ATHLETE)
    url, child = reverse("tables:seats", args=[table.pk]), client_for(berg.child)
    for change in (
        {"sit": berg.grandma.pk},
        {"robot": "easy"},
        {"leave": table.seats.get().pk},
        {"device": table.seats.get().pk},
    ):
        assert child.post(url, change).status_code == 403
    assert client_for(berg.adult).post(url, {"sit": lund.child.pk}).status_code == 404
    child.post(url, {"sit": berg.child.pk})
    assert names(table) == ["Ola", "Kari"]


def test_a_join_link_seats_a_visitor_who_sees_that_table_only(berg):
    table, other = lobby.open_lobby(berg.adult, ATHLETE), lobby.open_lobby(berg.child, ATHLETE)
    visitor, path = Client(), join_path(table)
    assert visitor.get(path).status_code == 200
    assert names(table) == ["Kari"]
    assert visitor.post(path.replace(f"/{table.pk}/", f"/{other.pk}/"), {"name": "Bo"}).status_code == 404
    page = visitor.post(path, {"name": "<b>Bo</b>"}, follow=True).text
    assert "&lt;b&gt;Bo&lt;/b&gt;" in page
    assert "<b>Bo</b>" not in page
    assert visitor.get(other.get_absolute_url()).status_code == 404
    opening.start(table)
    assert "<b>Bo</b>" not in client_for(berg.adult).get(table.get_absolute_url()).text
    assert "already begun" in Client().post(path, {"name": "Late"}).text
    assert not berg.family.players.filter(name="Late").exists()


def test_everyone_who_asks_for_a_rematch_gets_the_same_table(berg):
    table = athlete_table([berg.adult, "strong", berg.child], "R1|R2|R3", options={"medals": 2}, hints=True)
    ending.abandon(table, berg.adult)
    urls = {client_for(who).post(reverse("tables:rematch", args=[table.pk])).url for who in (berg.adult, berg.child)}
    rematch = Table.objects.get(stage="lobby")
    assert urls == {rematch.get_absolute_url()}
    assert (names(rematch), rematch.options) == (["Kari", "Strong", "Ola"], {"medals": 2})


def test_the_tables_that_wait_for_a_player_come_first(berg, lund):
    waiting = athlete_table([berg.child, berg.adult], "R1|R2")
    athlete_table([berg.adult, berg.child], "R1|R2")
    athlete_table([berg.adult, berg.grandma], "R1|R2")
    athlete_table([lund.adult, lund.child], "R1|R2")
    opening.open_lesson(berg.adult, ATHLETE)
    found = tables_for(berg.child)
    assert [(each.is_my_turn, each.is_mine) for each in found] == [(True, True), (False, True), (False, False)]
    assert found[0].table == waiting


def lobby_of(kind, host, *others):
    table = lobby.open_lobby(host, kind)
    for who in others:
        lobby.sit(table, who)
    return table


def guest_at(table, name="Bo"):
    visitor = Client()
    submit(visitor, join_path(table), "Take a seat", name=name)
    return visitor


def rematch_of(table, player):
    return Table.objects.get(pk=client_for(player).post(reverse("tables:rematch", args=[table.pk])).url.split("/")[-2])


def test_start_keeps_what_another_adult_has_set_since_the_page_was_drawn(berg):
    table, kari, ase = lobby_of(ATHLETE, berg.adult, berg.child), client_for(berg.adult), client_for(berg.grandma)
    older_page = ase.get(table.get_absolute_url())
    submit(kari, table.get_absolute_url(), "One medal", hints="on")
    submit(ase, older_page, "Start the game", pace=400)
    table.refresh_from_db()
    assert (table.stage, table.options, table.pace) == ("playing", {"medals": 1}, 400)
    assert [seat.hints for seat in table.seats.all()] == [True, True]


def test_a_rule_can_be_changed_and_changed_back_also_after_a_mistake(berg):
    table, kari = lobby_of(KORT_OG_LANG, berg.adult), client_for(berg.adult)
    mistaken = submit(kari, table.get_absolute_url(), "Save", decks=4, wrap=None, knock_limit=2, joker_points=500)
    submit(kari, mistaken, "Save", joker_points=20)
    assert Table.objects.get().options == {"decks": 4, "wrap": False, "knock_limit": 2}
    submit(kari, table.get_absolute_url(), "Save", decks="", wrap="on", knock_limit="")
    assert Table.objects.get().options == {"wrap": True}


def test_a_switch_does_what_it_showed_though_someone_else_was_quicker(berg):
    table = lobby_of(ATHLETE, berg.adult, berg.child)
    clients = [client_for(berg.adult), client_for(berg.grandma)]
    for client, page in [(client, client.get(table.get_absolute_url())) for client in clients]:
        submit(client, page, "Hints : Ola")
    assert table.seats.get(player=berg.child).hints


def test_an_order_set_with_the_arrows_outlasts_new_players(berg):
    table, kari = lobby_of(ATHLETE, berg.adult, berg.grandma), client_for(berg.adult)
    for button in "Move Åse up", "Easy", "Ola":
        submit(kari, table.get_absolute_url(), button)
    assert names(table) == ["Åse", "Kari", "Easy", "Ola"]


@pytest.mark.parametrize(("chosen", "decks", "ruleset"), [({}, 4, ""), ({"decks": 3}, 3, "decks=3")])
def test_a_rematch_of_five_that_gains_a_sixth_has_the_decks_that_were_chosen(berg, chosen, decks, ruleset):
    table = opening.open_started_table(berg.family, KORT_OG_LANG, [berg.adult, *["easy"] * 4], options=chosen)
    ending.abandon(table, berg.adult)
    rematch, kari = rematch_of(table, berg.adult), client_for(berg.adult)
    for button in "Ola", "Start the game":
        submit(kari, rematch.get_absolute_url(), button)
    rematch.refresh_from_db()
    assert (rematch.options["decks"], rematch.game.ruleset) == (decks, ruleset)


def test_tables_stored_with_only_their_settled_rules_get_their_choices_back(berg):
    usual, odd = (
        opening.open_started_table(berg.family, KORT_OG_LANG, [berg.adult, "easy"], options=options)
        for options in ({"jokers": 2}, {"decks": 4})
    )
    ending.abandon(usual, berg.adult)
    rematch = lobby.open_rematch(usual, berg.adult)
    Table.objects.filter(pk=rematch.pk).update(options=usual.options)
    Table.objects.update(chosen_options={})
    migration = import_module("games.tables.migrations.0002_devices_and_chosen_options")
    migration.recover_choices(apps, SimpleNamespace(connection=connection))
    for table in usual, odd, rematch:
        table.refresh_from_db()
    found = usual.chosen_options, rematch.options, odd.chosen_options, usual.options
    assert [(each.get("decks"), each["jokers"]) for each in found] == [(None, 2), (None, 2), (4, 3), (3, 2)]


@pytest.mark.parametrize("go", [lambda player: remove(player, by=None), lambda player: delete_account(player.user)])
@pytest.mark.parametrize("looks_again", [True, False])
def test_whoever_has_left_the_family_loses_their_seat_and_is_not_dealt_in(berg, go, looks_again):
    table, kari = lobby_of(KORT_OG_LANG, berg.adult, berg.grandma, berg.child), client_for(berg.adult)
    table.seats.filter(player=berg.child).update(holder=berg.grandma)
    page = kari.get(table.get_absolute_url())
    go(berg.grandma)
    assert [who.name for who in tables_for(berg.adult)[0].occupants] == ["Kari", "Ola"]
    if looks_again:
        page = kari.get(table.get_absolute_url())
        assert len(soup_of(page).select(".lobby__seat")) == 2
    submit(kari, page, "Start the game")
    assert [(seat.number, seat.player, seat.holder) for seat in table.seats.all()] == [
        (0, berg.adult, None),
        (1, berg.child, None),
    ]
    assert Table.objects.get().game.participants.count() == 2


def test_a_rematch_is_without_whoever_has_left_the_family(berg, three):
    table = athlete_table(three, "R1|R2|R3")
    table.seats.filter(player=berg.child).update(holder=berg.grandma)
    ending.abandon(table, berg.adult)
    remove(berg.grandma, by=berg.adult)
    rematch = rematch_of(table, berg.adult)
    assert [(str(seat), seat.holder) for seat in rematch.seats.all()] == [("Ola", None), ("Kari", None)]


def test_an_old_rematch_button_leads_to_a_table_that_is_still_to_be_played(berg):
    first = athlete_table([berg.adult, berg.child], "R1|R2")
    ending.abandon(first, berg.adult)
    second = opening.start(rematch_of(first, berg.adult))
    assert rematch_of(first, berg.child) == second
    ending.abandon(second, berg.adult)
    assert "Join the rematch" not in text_of(client_for(berg.child).get(first.get_absolute_url()))
    third = rematch_of(first, berg.child)
    assert (third.stage, rematch_of(second, berg.adult), rematch_of(first, berg.adult)) == ("lobby", third, third)
    lobby.close(third)
    assert rematch_of(first, berg.child).stage == "lobby"


def test_a_guests_old_rematch_link_says_that_there_is_none(berg):
    table = lobby_of(ATHLETE, berg.adult)
    bo = guest_at(table)
    ending.abandon(opening.start(table), berg.adult)
    rematch = rematch_of(table, berg.adult)
    link = soup_of(bo.get(table.get_absolute_url())).select_one("#actions .btn--gold")["href"]
    assert bo.get(link).url == rematch.get_absolute_url()
    lobby.close(rematch)
    assert "No rematch has a seat for you" in text_of(bo.get(link, follow=True))


def follow_link(client, path, words):
    return client.get(next(a["href"] for a in soup_of(client.get(path)).select("a") if words in a.get_text()))


def test_a_guest_can_leave_a_lobby(berg):
    table = lobby_of(ATHLETE, berg.adult)
    bo = guest_at(table)
    question = follow_link(bo, table.get_absolute_url(), "Leave the table")
    assert berg.family.name in soup_of(question).main.get_text()
    assert "You have left the table." in text_of(submit(bo, question, "Leave the table", follow=True))
    assert names(table) == ["Kari"]


def test_a_guest_who_leaves_a_game_is_played_by_the_computer_and_is_not_in_the_rematch(berg):
    table = lobby_of(KORT_OG_LANG, berg.adult)
    bo = guest_at(table)
    opening.start(table)
    submit(bo, follow_link(bo, table.get_absolute_url(), "Leave the table"), "Leave the table")
    assert snapshot(table).flow.robots == ("", "normal")
    ending.abandon(table, berg.adult)
    assert names(rematch_of(table, berg.adult)) == ["Kari"]


def test_the_host_shows_a_guest_the_way_back_to_their_cards(berg):
    table, kari, new_browser = lobby_of(ATHLETE, berg.adult, berg.child), client_for(berg.adult), Client()
    bo = guest_at(table)
    bo.get(opening.start(table).get_absolute_url())
    bo.logout()
    devices = follow_link(kari, table.get_absolute_url(), "Devices and guests")
    assert form_on(devices, "Show a code for Bo").send(client_for(berg.child), _once=None).status_code == 403
    address = soup_of(submit(kari, devices, "Show a code for Bo")).select_one("[data-url]")["data-url"]
    back = submit(new_browser, address, "", follow=True)
    assert back.wsgi_request.path == table.get_absolute_url()
    assert soup_of(back).select("#dealt .card")


def test_the_join_page_and_the_confirmations_say_which_family(berg):
    table, kari = lobby_of(ATHLETE, berg.adult, person(berg.family, "Per")), client_for(berg.adult)
    assert berg.family.name in soup_of(Client().get(join_path(table))).main.get_text()
    closing = soup_of(kari.get(table.get_absolute_url())).select_one("[data-confirm]")["data-confirm"]
    opening.start(table)
    ending_it = soup_of(kari.get(table.get_absolute_url())).select_one('[data-do="stop"]')["data-question"]
    assert berg.family.name in closing
    assert berg.family.name in ending_it
