import pytest
from django.urls import reverse

from games.seasons.models import Season
from tests.seasons.support import YEAR, hide, play
from tests.support.forms import soup_of
from tests.support.households import client_for


def said(household, game):
    page = client_for(household.child).get(reverse("seasons:gained", args=[game.pk]))
    return [" ".join(line.text.split()) for line in soup_of(page).select("li, p")]


@pytest.fixture
def game(berg):
    play(berg, {berg.adult: 10, berg.child: 20})
    return play(berg, {berg.adult: 30, berg.child: 10, berg.grandma: 30, "easy": 50}, short=True)


@pytest.mark.parametrize(
    ("formula", "lines"),
    [
        ({}, ["Ola +2 points now 2", "Kari +0.5 points now 1.5", "Åse +0.5 points now 0.5"]),
        ({"rank_by": "wins"}, ["Ola +1 win now 1", "Kari +0 wins now 1", "Åse +0 wins now 0"]),
        ({"best_games": 1}, ["Ola +2 points now 2", "Kari +0 points now 1", "Åse +0.5 points now 0.5"]),
        ({"count_short": False}, ["Not counted: ended early"]),
    ],
)
def test_a_game_gives_what_the_seasons_formula_says(berg, game, formula, lines):
    Season.objects.create(family=berg.family, year=YEAR, **formula)
    assert said(berg, game) == lines


def test_a_surprise_is_not_given_away(berg, game):
    hide(berg)
    *gains, note = said(berg, game)
    assert gains == ["Ola +2 points", "Kari +0.5 points", "Åse +0.5 points"]
    assert note == "The standings are hidden until the ceremony."
