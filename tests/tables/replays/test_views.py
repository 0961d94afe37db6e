from dataclasses import replace

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from accounts.models import Role
from games import catalog
from games.bots.players import BOTS
from games.ledger.models import GameRecord, Source
from games.ledger.services.games import open_game
from games.rules.records import read_record
from games.tables.replays import review
from games.tables.replays.replay import Replay
from tests.support.households import client_for, person
from tests.support.loops import run
from tests.support.replays import MISSED_GOING_OUT, MISSED_MEDAL, recorded_game

PAGES = ["game", "frame", "missed", "download"]


@pytest.fixture
def game(berg):
    return recorded_game(berg.family, [berg.child, "easy"], MISSED_MEDAL)


def _get(player, page, game, **query):
    return client_for(player).get(reverse(f"replays:{page}", args=[game.pk]), query)


def _review(game):
    review.ask_for_review(game)
    run(review.work_through())


def _words(response):
    return " ".join(strip_tags(response.text.replace("<", " <")).split())


@pytest.mark.parametrize("page", PAGES)
def test_an_open_game_stays_secret_even_if_it_has_a_record(berg, page):
    game = open_game(berg.family, "athlete", [berg.child, berg.adult], source=Source.LIVE, options={})
    assert _get(berg.adult, page, game).status_code == 404
    GameRecord.objects.create(game=game, data=MISSED_MEDAL)
    assert _get(berg.adult, page, game).status_code == 404


@pytest.mark.parametrize("page", PAGES)
def test_only_the_family_and_guests_who_played_see_a_replay(berg, lund, page):
    played, other = person(berg.family, "Nils", Role.GUEST), person(berg.family, "Tove", Role.GUEST)
    game = recorded_game(berg.family, [played, berg.child], MISSED_MEDAL)
    answers = [_get(player, page, game).status_code for player in (berg.grandma, played, other, lund.adult)]
    assert answers == [200, 200, 404, 404]


def test_the_download_is_the_record_with_todays_names_its_id_and_its_date(berg, game):
    berg.child.name = "Ærlige Ola"
    berg.child.save()
    response = _get(berg.child, "download", game)
    assert response["Content-Disposition"].startswith('attachment; filename="athlete-')
    extra = {"players": ["Ærlige Ola", "Pixel"], "id": str(game.public_id), "date": game.played_on.isoformat()}
    assert response.json() == MISSED_MEDAL | extra | {"computers": [None, "easy"]}
    assert read_record(response.json()).replay().winners == (1,)


@pytest.mark.django_db(transaction=True)
def test_only_the_turn_with_the_missed_medal_is_marked(berg, game):
    _review(game)
    marked = ["Ola could have won a medal" in _words(_get(berg.child, "frame", game, at=at)) for at in range(5)]
    assert marked == [True, True, False, False, False]
    assert "Ola 1 Turn 1 Pixel None missed" in _words(_get(berg.child, "missed", game))
    assert "Ola wins a medal!" in _words(_get(berg.child, "frame", game, at=1, step=99))


@pytest.mark.django_db(transaction=True)
def test_kort_og_lang_is_told_move_by_move(berg):
    game = recorded_game(berg.family, [berg.child, berg.grandma, berg.adult], MISSED_GOING_OUT)
    told = [
        "The game begins",
        "Ola draws 9 of diamonds from the stock",
        "Ola discards 9 of diamonds",
        "Kari knocks for 9 of diamonds",
        "Åse refuses the knock",
        "Åse draws joker from the stock",
        "Åse lays down the contract",
        "Åse discards 4 of diamonds and goes out!",
    ]
    for at, words in enumerate(told):
        assert words in _words(_get(berg.child, "frame", game, at=at))
    assert "Kari +29 29 points" in _words(_get(berg.child, "frame", game, at=7))
    _review(game)
    assert "Ola could have gone out" in _words(_get(berg.child, "frame", game, at=0))


@pytest.mark.parametrize(("at", "position"), [("-4", 0), ("x", 0), ("", 0), ("9" * 30, 4), ("9" * 5000, 0)])
def test_a_place_outside_the_game_shows_its_nearest_end(berg, game, at, position):
    assert f'data-at="{position}"' in _get(berg.child, "game", game, at=at).text


def test_a_game_with_no_words_of_its_own_and_no_coach_has_a_plain_replay(berg, game, monkeypatch):
    plain = replace(catalog.GAME_TYPES[game.kind], table=replace(catalog.table(game.kind), replay=Replay()))
    monkeypatch.setitem(catalog.GAME_TYPES, game.kind, plain)
    monkeypatch.delitem(BOTS, game.kind)
    page = _words(_get(berg.child, "game", game))
    assert "0 points" in page
    assert "coach" not in page
    frames = " ".join(_words(_get(berg.child, "frame", game, at=at)) for at in range(len(MISSED_MEDAL["moves"]) + 1))
    assert "Ola plays " in frames
    assert "Ola makes a move" in frames
    assert "could have" not in frames
