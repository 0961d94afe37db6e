from dataclasses import replace

import pytest
from django.urls import reverse

from games import catalog
from games.athlete.box import FITS, turn_with_a_hole
from games.home.box import Box
from games.kort_og_lang.box import RUNS, SETS
from games.rules.registry import GAMES
from games.tables.play import Play
from tests.support.forms import soup_of
from tests.support.households import client_for


@pytest.mark.parametrize("kind", GAMES)
@pytest.mark.parametrize(("language", "ruling"), [("en", "Our ruling"), ("sv", "Vår tolkning"), ("nb", "Vår tolkning")])
def test_a_stranger_reads_the_rules_with_our_rulings_and_every_house_rule(db, client, kind, language, ruling):
    url = reverse("home:game_rules", args=[kind])
    assert url in client.get(reverse("home:rules")).text
    page = client.get(url, headers={"accept-language": language}).text
    assert ruling in page
    scoring = catalog.scoring(kind)
    assert page.count("<dt>") == len(scoring.rules_form.base_fields) + bool(scoring.rule_set_form)


def test_an_unknown_game_has_no_rules(db, client):
    assert client.get(reverse("home:game_rules", args=["index"])).status_code == 404


def test_the_pictures_show_what_their_captions_say():
    assert [example.is_allowed for example in FITS] == [True] * 3 + [False] * 3
    assert [example.is_allowed for example in SETS + RUNS] == [
        True,
        True,
        False,
    ] * 2
    _, stuck, holed, done = (step.state for step in turn_with_a_hole())
    athlete = GAMES["athlete"]
    assert "play" not in {move.name for move in athlete.offers(athlete.view(stuck, 0))}
    assert () in holed.piles
    assert done.hands[0] == ()


@pytest.mark.parametrize("has_table", [False, True])
def test_a_box_offers_only_what_its_game_has(berg, monkeypatch, has_table):
    table = replace(catalog.table("athlete"), play=Play()) if has_table else None
    monkeypatch.setitem(catalog.GAME_TYPES, "athlete", replace(catalog.GAME_TYPES["athlete"], table=table, box=Box()))
    client, opening = client_for(berg.adult), ["Open a table"] * has_table

    def offers(url, part):
        return [each.text.strip() for each in soup_of(client.get(url)).select_one(part).select("a, button")]

    assert offers(reverse("home"), ".box") == [*opening, "Score real cards", "Read the rules"]
    assert offers(reverse("home:rules"), ".box") == ["Read the rules"]
    assert offers(reverse("home:game_rules", args=["athlete"]), "main footer") == opening
