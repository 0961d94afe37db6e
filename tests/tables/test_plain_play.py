"""A game that gives the tables only its rules, and one that gives them nothing."""

from dataclasses import replace

import pytest
from django.urls import reverse

from config.runtime.refusal import Refused
from games import catalog
from games.rules.athlete import ATHLETE as RULES
from games.tables.models import Stage
from games.tables.play import Play
from games.tables.screen.screen import Screen
from games.tables.services import lobby, opening, seating
from games.tables.storage import audit
from tests.support.forms import soup_of, submit
from tests.support.households import client_for
from tests.support.tables import ATHLETE, played_table


class PlainPlay(Play):
    rules = RULES


@pytest.fixture
def plain(monkeypatch):
    game = catalog.GAME_TYPES[ATHLETE]
    monkeypatch.setitem(
        catalog.GAME_TYPES, ATHLETE, replace(game, table=replace(game.table, play=PlainPlay(), screen=Screen()))
    )


def offers(client):
    page = soup_of(client.get(reverse("tables:new")))
    return [button.get_text() for button in page.select(f'[aria-labelledby="name-{ATHLETE}"] button')]


def test_it_is_played_to_the_end_and_reaches_the_ledger(plain, three):
    table = played_table(ATHLETE, three, options={"medals": 2})
    assert table.stage == Stage.FINISHED
    assert table.game.rounds.count() >= 2
    assert list(audit.mismatches()) == []


def test_no_computer_player_lesson_hint_or_stand_in_is_offered(plain, berg):
    client, table = client_for(berg.adult), lobby.open_lobby(berg.adult, ATHLETE)
    assert offers(client) == ["Open a table"]
    for way in "quick", "tutorial":
        assert client.post(reverse(f"tables:{way}", args=[ATHLETE])).status_code == 404
    assert not soup_of(client.get(table.get_absolute_url())).select(
        "[name=robot], [name=pace], [name=turn_timer], [name=hints]"
    )
    assert client.post(reverse("tables:seats", args=[table.pk]), {"robot": "easy"}).status_code == 403
    lobby.sit(table, berg.child)
    submit(client, table.get_absolute_url(), "Start the game")
    with pytest.raises(Refused, match="may not stand in"):
        seating.leave_table(table, berg.child)
    with pytest.raises(Refused, match="cannot play"):
        opening.open_quick_game(berg.adult, ATHLETE)


def test_a_game_without_a_table_side_is_offered_no_table(berg, monkeypatch):
    client = client_for(berg.adult)
    assert len(offers(client)) == 3
    monkeypatch.setitem(catalog.GAME_TYPES, ATHLETE, replace(catalog.GAME_TYPES[ATHLETE], table=None))
    assert offers(client) == []
    assert client.post(reverse("tables:new"), {"kind": ATHLETE}).status_code == 404
    for way in "quick", "tutorial":
        assert client.post(reverse(f"tables:{way}", args=[ATHLETE])).status_code == 404
