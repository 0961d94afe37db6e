import pytest
from django.contrib import admin
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction
from django.urls import reverse

from accounts.models import Family, User
from games.ledger.append_only import TABLES, erasing, missing_triggers
from games.ledger.models import Game, Score
from games.ledger.services.corrections import correct_scores
from games.ledger.services.hidden import erase_family
from games.ledger.sums import Mark
from tests.support.households import client_for
from tests.support.ledger import finished


def corrected_game(home):
    game = finished(home, [[0, 9]], seats=[home.adult, home.child])
    correct_scores(game, {(1, 1): Mark(19)}, by=home.adult, reason="Missed a ten")
    return game


def assert_refused(statement):
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(statement)


@pytest.mark.parametrize("table", TABLES)
def test_the_database_refuses_to_change_or_delete(berg, table):
    corrected_game(berg)
    assert_refused(f"UPDATE {table} SET id = id")
    assert_refused(f"DELETE FROM {table}")


def test_the_database_refuses_its_own_shortcuts(berg, transactional_db):
    corrected_game(berg)
    sqlite = connection.vendor == "sqlite"
    assert_refused("REPLACE INTO ledger_score SELECT * FROM ledger_score" if sqlite else "TRUNCATE ledger_score")


def test_a_family_is_only_deleted_by_erasing_it(berg, lund):
    corrected_game(berg)
    kept = corrected_game(lund)
    with pytest.raises(IntegrityError), transaction.atomic():
        Family.objects.get(pk=berg.family.pk).delete()
    erase_family(berg.family)
    assert list(Game.objects.all()) == [kept]
    assert Score.objects.count() == 3
    assert_refused("DELETE FROM ledger_score")


def test_the_sites_admin_can_neither_change_nor_delete_a_game(berg):
    game, admin_client = corrected_game(berg), client_for(berg.adult)
    User.objects.update(is_staff=True, is_superuser=True)
    assert [model for model in admin.site._registry if model._meta.app_label == "ledger"] == [Game]
    for action in ("change", "delete"):
        assert (
            admin_client.post(reverse(f"admin:ledger_game_{action}", args=[game.pk]), {"post": "yes"}).status_code
            == 403
        )


def test_the_switch_never_allows_an_update_and_falls_back_on_failure(berg):
    corrected_game(berg)
    with pytest.raises(IntegrityError), erasing():
        Score.objects.update(value=1)
    assert_refused("DELETE FROM ledger_score")


def test_migrating_puts_a_lost_trigger_back(transactional_db):
    with connection.cursor() as cursor:
        cursor.execute("DROP TRIGGER ledger_score_no_update" + " ON ledger_score" * (connection.vendor != "sqlite"))
    assert missing_triggers() == ["ledger_score_no_update"]
    call_command("migrate", verbosity=0)
    assert missing_triggers() == []
