import pytest
from django.test import Client
from django.urls import reverse

from accounts.services.players import add_player
from games.tables import invitations
from games.tables.errors import Refused
from games.tables.models import Table
from games.tables.queries import tables_for
from games.tables.services import ending, lobby, opening
from tests.support.households import client_for
from tests.support.tables import ATHLETE, KORT_OG_LANG, athlete_table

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
    visitor, path = Client(), invitations.join_path(table)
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
