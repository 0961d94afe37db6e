import io
import json
from datetime import UTC, datetime

import pytest
from django.apps import apps
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import Family, User
from games.ledger.models import Amendment, Game, GameRecord, Source
from games.rules.records import read_record
from games.seasons.models import Season
from games.tables.models import Stage, Table
from games.tournaments.models import Tournament


def demo():
    out = io.StringIO()
    call_command("demo", "--json", stdout=out)
    return json.loads(out.getvalue())["users"]


def row_counts():
    return {model: model.objects.count() for model in apps.get_models()}


@pytest.mark.django_db
def test_the_demo_has_everything_and_is_loaded_once():
    users = demo()
    counts = row_counts()
    assert (demo(), row_counts()) == (users, counts)
    call_command("check_ledger", stdout=io.StringIO())

    assert {user["role"] for user in users} == {"admin", "adult", "child"}
    assert len({user["password"] for user in users}) == len(users)
    for user in users:
        credentials = {"username": user["username"], "password": user["password"]}
        assert Client().post(reverse("accounts:login"), credentials).status_code == 302

    for family in Family.objects.all():
        assert set(family.games.values_list("source", flat=True)) == set(Source.values)
        assert len(family.games.dates("played_on", "year")) >= 3
        assert Season.objects.filter(family=family).exclude(closed_at=None).exists()
        assert Amendment.objects.filter(game__family=family).exclude(reason="").exists()
    assert not Game.objects.filter(ended_at__gt=timezone.now()).exists()
    for stored in GameRecord.objects.all():
        assert list(read_record(stored.data).replay().totals) == [seat.total for seat in stored.game.participants.all()]
    waiting = Table.objects.filter(stage=Stage.PLAYING, game__occasion="", game__rounds__number=3)
    assert sorted(table.kind for table in waiting) == ["athlete", "kort-og-lang"]
    assert sorted(bool(tournament.finished_at) for tournament in Tournament.objects.all()) == [False, True]


def test_the_demo_leaves_a_real_family_alone_even_on_new_year_s_day(berg, monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2028, 1, 1, 0, 30, tzinfo=UTC))
    password = berg.adult.user.password
    assert {"username": "kari2", "family": "Berg (demo)"}.items() <= demo()[1].items()
    assert (User.objects.get(username="kari").password, berg.family.games.count()) == (password, 0)
