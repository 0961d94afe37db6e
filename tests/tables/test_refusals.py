"""A refusal reaches the player in the player's language, whichever the server happens to be in."""

import ast
from html import unescape
from pathlib import Path

import pytest
from asgiref.sync import async_to_sync
from django.db import OperationalError
from django.utils import translation

from accounts.actor import Actor
from config.runtime.refusal import Refused
from games import tables
from games.rules.errors import IllegalMove, Reason
from games.tables.devices import Here
from games.tables.sessions import requests
from games.tables.sessions.session import ScreenSession
from tests.support.screens import open_screen, parts_of
from tests.support.tables import athlete_table
from tests.tables.test_screens import post

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.parametrize("language", ["sv", "nb"])]


def translated(sentence, language):
    with translation.override(language):
        words = translation.gettext(sentence)
    assert words != sentence
    return words


def notice_in(frame):
    return unescape(parts_of(frame)["notice"])


def notice_for(error, table, player, language, monkeypatch):
    def refuse(*_):
        raise error

    monkeypatch.setattr(requests, "perform", refuse)
    visit = ScreenSession(table, Actor(player.user, player), Here(player.pk), language)
    return notice_in(async_to_sync(visit.answer)('{"do": "undo"}'))


def refusals_in_the_source():
    for path in Path(tables.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            match node:
                case ast.Call(ast.Name("Refused"), [ast.Call(args=[ast.Constant(sentence)])]):
                    yield sentence


def test_every_reason_of_the_rules_and_every_refusal_of_the_table(three, language, monkeypatch):
    table = athlete_table(three, "R4|R1|R2")
    errors = {sentence: Refused(translation.gettext_lazy(sentence)) for sentence in refusals_in_the_source()}
    assert "There is nothing to undo." in errors
    for sentence, error in (errors | {reason.value: IllegalMove(reason) for reason in Reason}).items():
        assert notice_for(error, table, three[0], language, monkeypatch) == translated(sentence, language)


def test_trouble_with_the_database(three, language, monkeypatch):
    said = notice_for(OperationalError(), athlete_table(three, "R4|R1|R2"), three[0], language, monkeypatch)
    assert said == translated("The server cannot reach its database just now. Try again in a moment.", language)


def test_each_kind_of_refusal_over_the_socket_and_by_post(server, three, language):
    table = athlete_table(three, "R4 P1|R1|R2")
    misfit = {"move": "play", "seat": 0, "card": "P1", "pile": 0}
    refused = {
        Reason.DOES_NOT_FIT.value: {"do": "move", "seat": 0, "moves": [misfit]},
        "There is nothing to undo.": {"do": "undo", "seat": 0},
        "There is no hint for you just now.": {"do": "hint", "stage": 1},
        "The server did not understand that. Try reloading the page.": {"do": "dance"},
    }
    with open_screen(server, table, three[0], language=language) as screen:
        for sentence, request in refused.items():
            posted = post(table, three[0], request, headers={"Accept-Language": language}).text
            assert notice_in(screen.ask(**request)) == notice_in(posted) == translated(sentence, language)
