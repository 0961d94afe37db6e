import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import translation

from games.definition import Definition
from games.own.favourites import favourites
from games.own.models import OwnGame
from games.rules.reading import Node
from tests.own.helpers import own_game
from tests.support.forms import submit, text_of
from tests.support.households import client_for
from tests.support.ledger import finished


def add(home, **typed):
    return submit(client_for(home.adult), reverse("own:add"), "Add the game", **typed)


def run(*arguments):
    call_command(*arguments, "--json", stdout=(out := StringIO()))
    return json.loads(out.getvalue())


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ({}, {}),
        ({"length": "rounds", "rounds": "7", "target": "junk"}, {"rounds": 7}),
        (
            {"length": "round_names", "round_names": "Pass\r\n\r\n Grand "},
            {"rounds": 2, "round_names": ("Pass", "Grand")},
        ),
        ({"length": "target", "target": "500", "wins": "lowest"}, {"target": 500, "wins": "lowest"}),
        ({"length": "rounds", "wins": "loser", "icon": "dice"}, {"wins": "loser", "icon": "dice"}),
        ({"counts_for_year": None}, {"counts_for_year": False}),
    ],
)
def test_a_name_is_enough_and_only_the_chosen_rounds_count(berg, typed, expected):
    page = add(berg, name=" Bonde  bridge ", **typed)
    own = OwnGame.objects.get()
    assert own.definition == Definition("Bonde bridge", **expected)
    assert page.url == f"{reverse('ledger:new_pad')}?kind={own.kind}"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"name": "PLUMP"}, "already a game called Plump"),
        ({"name": "kort OG lang"}, "already a game called Kort og lang"),
        ({"name": "athlete"}, "already a game called Athlete"),
        ({"name": "\u200b"}, "1 to 40 letters"),
        ({"name": "Uno", "length": "rounds", "rounds": "201"}, "from 1 to 200"),
        ({"name": "Uno", "length": "target"}, "from 1 to 99999"),
        ({"name": "Uno", "length": "round_names", "round_names": "x" * 41}, "at most 40 letters"),
    ],
)
def test_what_is_refused(berg, typed, message):
    own_game(berg)
    assert message in text_of(add(berg, **typed))
    assert OwnGame.objects.count() == 1


def test_a_favourite_takes_one_tap_and_is_then_not_offered(berg):
    kari = client_for(berg.adult)
    submit(kari, reverse("own:add"), "Yatzy")
    assert OwnGame.objects.get().round_names[:2] == ["Ones", "Twos"]
    assert "16 rounds" not in text_of(kari.get(reverse("own:add")))


@pytest.mark.parametrize("language", ["en", "sv", "nb"])
def test_every_favourite_survives_an_export(language):
    with translation.override(language):
        assert [Definition.from_json(Node(each.to_json(), "game")) for each in favourites()] == favourites()


def test_the_commands_know_a_game_by_its_name_in_any_case(berg, lund):
    assert run("add_game", "Vändåtta", "--family", "berg", "--wins", "lowest", "--no-season")["game"] == "Vändåtta"
    finished(berg, [[5, 1, 9]], kind=OwnGame.objects.get().kind)
    year = ("leaderboard", "--year", "2025", "--family")
    assert run(*year, "Berg") == []
    assert [row["player"] for row in run(*year, "Berg", "--game", "VÄNDÅTTA")] == ["Åse", "Kari", "Ola"]
    with pytest.raises(CommandError, match=r"Lund has no game called .* athlete, kort-og-lang\.$"):
        run(*year, "Lund", "--game", "Vändåtta")
    with pytest.raises(CommandError, match="--create-family"):
        run("add_game", "Uno", "--family", "Holm", "--wins", "places")
    assert run("add_game", "Uno", "--family", "Holm", "--wins", "places", "--create-family")["family"] == "Holm"
