from datetime import timedelta

import pytest
from django.contrib import admin
from django.contrib.admin.models import CHANGE, LogEntry
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString

from accounts.models import Family, User
from games.ledger.models import Game
from games.ledger.services import corrections
from games.tournaments.admin.log import mention
from games.tournaments.models import Tournament
from tests.seasons.support import organiser, play
from tests.support.forms import submit
from tests.support.households import client_for

FOR_ORGANISERS = {"seasons", "tournaments"}


@pytest.fixture
def boss(berg):
    User.objects.filter(pk=berg.adult.user_id).update(is_superuser=True)
    return client_for(berg.adult)


def lists():
    return {
        reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist"): model._meta.app_label
        for model in admin.site._registry
    }


def test_the_only_way_in_is_the_sites_sign_in_page(berg):
    stranger = Client()
    assert stranger.get("/admin/seasons/season/").url == "/accounts/login/?next=/admin/seasons/season/"
    page = stranger.post("/admin/login/", {"username": "kari", "password": "x"}, follow=True)
    assert page.request["PATH_INFO"] == "/accounts/login/"


def test_neither_an_ordinary_adult_nor_a_child_nor_mere_staff_comes_in(berg):
    User.objects.filter(pk=berg.grandma.user_id).update(is_staff=True)
    for player in (berg.adult, berg.child, berg.grandma):
        assert {client_for(player).get(path).status_code for path in ("/admin/", *lists())} == {403}


def test_an_organiser_has_only_seasons_and_tournaments(berg):
    client = client_for(organiser(berg))
    for path, app in lists().items():
        assert client.get(path).status_code == (200 if app in FOR_ORGANISERS else 403), path
    for path in (f"user/{berg.child.user_id}/link/", f"family/{berg.family.pk}/link/"):
        assert client.post(f"/admin/accounts/{path}", {"confirmed": "yes"}).status_code == 403
    assert "backup" not in client.get("/admin/").text.lower()


def test_the_sites_admin_lists_searches_and_opens_everything(boss, lund):
    play(lund, {lund.adult: 0, "easy": 5, lund.child: 9})
    for path in lists():
        found = boss.get(path, {"q": "Lund" if "user" not in path else "Sven"}).context["cl"].result_list
        assert found or "tournaments" in path
        for row in found[:1]:
            assert boss.get(f"{path}{row.pk}/change/").status_code == 200


def test_the_ledger_can_be_read_but_not_written(boss, lund):
    game = play(lund, {lund.adult: 0, lund.child: 9})
    corrections.enter_totals(game, [17, 9], by=lund.adult, reason="A smudge")
    path = f"/admin/ledger/game/{game.pk}/"
    assert "A smudge" in boss.get(f"{path}change/").text
    for url in (f"{path}change/", f"{path}delete/", "/admin/ledger/game/add/"):
        assert boss.post(url, {"post": "yes", "notes": "x"}).status_code == 403
    boss.post("/admin/ledger/game/", {"action": "delete_selected", "_selected_action": game.pk, "post": "yes"})
    assert boss.post(f"/admin/accounts/family/{lund.family.pk}/delete/", {"post": "yes"}).status_code == 403
    assert Game.objects.get().notes == ""


def test_only_an_adult_is_made_an_organiser(boss, lund):
    for player in (lund.adult, lund.child):
        boss.post(f"/admin/accounts/player/{player.pk}/change/", {"is_organiser": "on"})
    assert [client_for(player).get("/admin/").status_code for player in (lund.adult, lund.child)] == [200, 403]


def test_links_open_the_password_page_and_a_new_family(boss, lund):
    boss.post("/admin/accounts/family/add/", {"name": "Dahl", "time_zone": "Europe/Stockholm"})
    pages = {f"user/{lund.adult.user_id}": "password", f"family/{Family.objects.get(name='Dahl').pk}": "Dahl"}
    for path, word in pages.items():
        assert boss.get(f"/admin/accounts/{path}/link/").context["link"] == ""
        link = boss.post(f"/admin/accounts/{path}/link/", {"confirmed": "yes"}).context["link"]
        page = Client().get(link, follow=True)
        assert (page.status_code, word in page.text) == (200, True)


def test_the_admin_can_shut_out_another_account_but_not_their_own(boss, berg, lund):
    sven = client_for(lund.adult)
    for player in (berg.adult, lund.adult):
        boss.post(f"/admin/accounts/user/{player.user_id}/change/", {"username": player.user.username})
    assert (boss.get("/admin/").status_code, sven.get("/seasons/").status_code) == (200, 302)


def test_the_start_page_warns_when_no_backup_has_left_the_machine(boss, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    assert "Time to download a backup" not in boss.get("/admin/").text
    User.objects.update(date_joined=timezone.now() - timedelta(days=365))
    assert "Time to download a backup" in boss.get("/admin/").text


def test_the_start_page_names_the_players_of_a_tournaments_log(boss, berg):
    cup = Tournament.objects.create(family=berg.family, name="Cup", kind="athlete")
    LogEntry.objects.log_actions(berg.adult.user_id, [cup], CHANGE, f"{mention(berg.child)} withdrew.")
    assert "Ola withdrew." in boss.get("/admin/").text


def test_djangos_own_news_begins_with_a_capital_and_keeps_its_link(berg, boss):
    User.objects.filter(pk=berg.adult.user_id).update(language="nb")
    path = reverse("admin:accounts_family_change", args=[berg.adult.family_id])
    [news] = boss.get(submit(boss, boss.get(path), "Lagre", name="<i>Berg").url).context["messages"]
    assert news.message.startswith("Familie")
    assert isinstance(news.message, SafeString)
    assert "&lt;i&gt;Berg</a>" in news.message
