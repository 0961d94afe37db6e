"""Families at their tables. This runs in `kortkveld shell`, on the database of the server under test."""

import json
from collections.abc import Sequence

from django.conf import settings
from django.db import transaction
from django.test import Client

from accounts.models import Family, Role, User
from accounts.services.players import add_player
from config.hosting.database.schema import prepare_database
from games.rules.reading import Json
from games.tables.models import Pace, Table
from games.tables.services.opening import open_started_table

NAMES = ("Åse", "Bjørn", "Kari", "Ola")


def seed(tables: int, robots: Sequence[str] = (), knock_window: int = 0, options: Json | None = None) -> None:
    """Prints each table's id, with the sessions of its people."""
    prepare_database()
    with transaction.atomic():
        print(json.dumps([_table(robots, knock_window, options or {}) for _ in range(tables)]))


def _table(robots: Sequence[str], knock_window: int, options: Json) -> tuple[int, list[str]]:
    family = Family.objects.create(name=f"Family {Family.objects.count() + 1}")
    players, sessions = [], []
    for name in NAMES[len(robots) :]:
        user = User.objects.create_user(f"{name}{family.pk}")  # names of their own, so that tables share no cache
        players.append(add_player(family, user.username, role=Role.ADULT, user=user))
        client = Client()
        client.force_login(user, settings.AUTHENTICATION_BACKENDS[-1])
        sessions.append(client.cookies[settings.SESSION_COOKIE_NAME].value)
    table = open_started_table(family, "kort-og-lang", [*players, *robots], options=options, knock_window=knock_window)
    Table.objects.filter(pk=table.pk).update(pace=Pace.QUICK)
    return table.pk, sessions
