import json

import pytest
from django.apps import apps
from django.core import serializers

from accounts.models import Family, Player, Role, User
from accounts.services import players, users
from benchmarks.harness.browser import Browser
from games.ledger.append_only import missing_triggers
from games.ledger.models import GameRecord
from games.ledger.services.bulk import FinishedGame, add_finished_games
from games.ledger.services.corrections import correct_scores, void_game
from games.ledger.sums import ABSENT, EMPTY, Mark
from games.people import erasing, merging
from games.people.my_data import MANY_GAMES
from games.seasons.queries.tables import counted_table, season_of
from games.seasons.services import close_season
from games.tables.models import Stage
from games.tables.services import ending
from games.tables.storage import audit
from tests.accounts.helpers import actor_at, also_in, url
from tests.people.games import play, results
from tests.support.forms import forms_on, submit, text_of
from tests.support.households import PASSWORD, client_for, person
from tests.support.ledger import finished, pad, score_round
from tests.walls import world


def whole_database():
    rows = (row for model in apps.get_models() for row in model._base_manager.all())
    return serializers.serialize("json", rows)


def points(family):
    return [(row.player.pk, row.points) for row in counted_table(season_of(family, 2024))]


def test_my_data_holds_my_games_in_every_family_and_nobody_elses_name(berg, lund):
    play(berg.adult, berg.grandma)
    play(also_in(lund, berg.grandma, Role.ADULT), lund.child)
    answer = client_for(berg.grandma).get(url("people:my_data"))
    assert answer["Content-Disposition"].startswith("attachment")
    assert [
        (player["family"], player["games"][0]["rounds"], player["games"][0]["place"])
        for player in answer.json()["players"]
    ] == [("Berg", [10, 25], 2), ("Lund", [0, 0], 1)]
    assert not any(secret in answer.text for secret in ("Kari", "Elsa", berg.grandma.user.password))


@pytest.mark.process
def test_my_data_of_many_games_comes_whole_from_a_real_server(server, berg):
    game = {"kind": "kort-og-lang", "seats": [berg.grandma, berg.adult], "played_on": None, "totals": [40, 55]}
    add_finished_games(berg.family, [FinishedGame(**game) for _ in range(MANY_GAMES + 1)])
    session = client_for(berg.grandma).cookies["sessionid"].value
    [player] = json.loads(Browser(server, session).open(url("people:my_data")).text)["players"]
    assert (player["name"], [game["total"] for game in player["games"]]) == ("Åse", [40] * (MANY_GAMES + 1))


def test_my_data_gives_the_scores_that_stand_and_a_gap_where_only_others_have_one(berg):
    rounds = [[0, 23, 14], [5, 0, 9], [7, 8, 0]]
    for marks in {(0, 1): Mark(3)}, {(0, 2): ABSENT}, {(seat, 2): EMPTY for seat in range(3)}:
        correct_scores(finished(berg, rounds), marks, by=berg.adult, reason="Misread")
    finished(berg, totals=[1, 2, 3])
    score_round(pad(berg), 1, None, 4)
    games = client_for(berg.adult).get(url("people:my_data")).json()["players"][0]["games"]
    assert [game["rounds"] for game in games] == [[3, 5, 7], [0, None, 7], [0, 7], [], [None]]


def test_my_data_gives_no_place_in_a_game_that_counts_for_nothing(berg):
    void_game(finished(berg, [[0, 23, 14]]), by=berg.adult, reason="Only a trial")
    (game,) = client_for(berg.adult).get(url("people:my_data")).json()["players"][0]["games"]
    assert (game["rounds"][0], game["place"]) == (0, None)


def test_deleting_an_account_leaves_no_name_and_changes_no_result(berg, lund):
    play(berg.grandma, berg.adult, berg.child, by=berg.grandma)
    play(also_in(lund, berg.grandma, Role.ADULT), lund.child)
    close_season(lund.family, 2024, by=berg.grandma.user)
    phone = client_for(berg.grandma)
    phone.post(url("edit_player", berg.grandma), {"name": "Mormor", "avatar": "owl", "colour": "teal"})
    before = results(), points(berg.family), list(GameRecord.objects.order_by("pk").values())

    for mistake in ({"name": "Kari"}, {"password": "wrong"}):
        typed = {"name": "Mormor", "password": PASSWORD} | mistake
        assert list(phone.post(url("people:delete_account"), typed).context["form"].errors) == list(mistake)
    phone.post(url("people:delete_account"), {"name": "mormor", "password": PASSWORD})

    assert actor_at(phone) is None
    assert (results(), points(berg.family), list(GameRecord.objects.order_by("pk").values())) == before
    assert [trace for trace in ("Åse", "åse", "Mormor") if trace in whole_database()] == []
    assert not berg.family.players.filter(birth_date__year=1950).exists()
    assert [player.left_at is not None for player in Player.objects.filter(name="Anonymous")] == [True, True]


def test_neither_the_last_adult_nor_the_only_admin_can_delete_their_account(berg, lund):
    players.remove(berg.grandma, by=berg.adult)
    User.objects.filter(username="sven").update(is_superuser=True)
    for player, reason in ((berg.adult, "last adult"), (lund.adult, "only admin")):
        phone = client_for(player)
        assert reason in phone.post(url("people:delete_account"), {"name": player.name, "password": PASSWORD}).text
        assert actor_at(phone).player == player


def test_deleting_a_family_offers_the_export_asks_twice_and_spares_others(berg, lund):
    play(lund.adult, lund.child)
    lunds = results()
    guest = players.add_player(berg.family, "Nils", role=Role.GUEST, user=users.create_nameless())
    play(berg.adult, berg.child, guest, also_in(berg, lund.child), by=berg.adult)
    close_season(berg.family, 2024)
    phone, page = client_for(berg.adult), url("people:erase_family", berg.family)

    assert f'href="{url("sheets:export")}"' in phone.get(page).text
    assert "quite sure" in phone.post(page).text
    phone.post(page, {"name": "Lund", "password": PASSWORD})
    phone.post(page, {"name": "Berg", "password": "wrong"})
    assert Family.objects.count() == 2
    phone.post(page, {"name": "Berg", "password": PASSWORD})

    assert (Family.objects.get(), results(), missing_triggers()) == (lund.family, lunds, [])
    assert set(User.objects.values_list("username", flat=True)) == {"kari", "åse", "sven", "märta", "elsa"}


def test_merging_anonymising_and_erasing_reach_every_app(db):
    """The walls' family has running and finished tables, a pad, an import, a tournament and a closed season."""
    things = world.build().things
    family, child = things["family_id"], things["player_id"]
    for table in family.tables.filter(stage=Stage.PLAYING):
        ending.abandon(table, None)
    merged = merging.merge(players.add_player(family, "Olav"), child, by=things["table_id"].host)
    erasing.delete_account(merged.user)
    assert "olav" not in whole_database().lower()
    assert list(audit.mismatches()) == []

    erasing.erase_family(family)
    assert [name for name in (world.FAMILY, world.ABSENT, "Easter") if name in whole_database()] == []


def test_the_sites_admin_may_delete_any_family_and_another_adult_may_not(berg, lund):
    typed, page = {"name": "Berg", "password": PASSWORD}, url("people:erase_family", berg.family)
    assert client_for(lund.adult).post(page, typed).status_code == 404
    assert client_for(berg.child).post(page, typed).status_code == 403
    User.objects.filter(username="sven").update(is_superuser=True)
    client_for(lund.adult).post(page, typed)
    assert Family.objects.get() == lund.family


@pytest.mark.parametrize("is_removed", [False, True])
def test_a_child_is_deleted_by_an_adult_and_not_by_themselves(berg, is_removed):
    play(berg.child, berg.adult)
    before, typed = results(), {"name": "Ola", "password": PASSWORD}
    if is_removed:
        players.remove(berg.child, by=berg.adult)
    theirs, phone = client_for(berg.child), client_for(berg.adult)
    page = theirs.post(url("people:delete_account"), typed)
    assert "This needs an adult" in text_of(page)
    assert "Delete my account" not in dict(forms_on(page))
    assert User.objects.filter(username="ola").exists()

    address = url("people:erase_child", berg.child)
    assert address in phone.get(url("player", berg.child)).text
    assert "not your password" in text_of(submit(phone, address, "Delete name", name="Ola", password="wrong"))
    submit(phone, address, "Delete name", **typed)
    berg.child.refresh_from_db()
    assert (berg.child.name, berg.child.birth_date, berg.child.is_member) == ("Anonymous", None, False)
    assert (User.objects.filter(username="ola").exists(), results()) == (False, before)
    assert address not in phone.get(url("player", berg.child)).text


def test_an_adult_deletes_a_child_in_their_own_family_only(berg, lund):
    elsewhere = also_in(lund, berg.child)
    page = url("people:erase_child", berg.child)
    submit(client_for(berg.adult), page, "Delete name", name="Ola", password=PASSWORD)
    actor = actor_at(client_for(elsewhere))
    assert (actor.player, actor.player.name, actor.user.players.count()) == (elsewhere, "Ola", 1)


def test_an_adult_deletes_no_other_adult(berg, lund):
    for player in (berg.grandma, also_in(berg, lund.adult, Role.CHILD)):
        assert client_for(berg.adult).get(url("people:erase_child", player)).status_code == 403


def delete_family(adult):
    phone = client_for(adult)
    second = submit(phone, url("people:erase_family", adult.family), "Go on and delete")
    return submit(phone, second, "for ever", follow=True, name=adult.family.name, password=PASSWORD)


def test_a_familys_removed_children_and_guests_go_with_it_but_no_adult_or_admin(berg, lund):
    for player in (berg.child, berg.grandma):
        players.remove(player, by=berg.adult)
    person(berg.family, "Nils", Role.GUEST)
    also_in(lund, person(berg.family, "Siv", Role.GUEST), Role.GUEST)
    person(berg.family, "Root", Role.GUEST)
    User.objects.filter(username="root").update(is_superuser=True)
    delete_family(berg.adult)
    left = set(User.objects.values_list("username", flat=True))
    assert left == {"kari", "åse", "siv", "root", "sven", "märta", "elsa"}


def test_whoever_deletes_one_family_goes_on_in_their_other(berg, lund):
    also_in(lund, berg.adult, Role.ADULT)
    assert delete_family(berg.adult).context["actor"].family == lund.family
