import pytest
from django.urls import reverse

from games.athlete.box import FITS, turn_with_a_hole
from games.kort_og_lang.box import RUNS, SETS
from games.rules.registry import GAMES


@pytest.mark.parametrize("kind", GAMES)
@pytest.mark.parametrize(("language", "ruling"), [("en", "Our ruling"), ("sv", "Vår tolkning"), ("nb", "Vår tolkning")])
def test_a_stranger_reads_the_rules_with_our_rulings_and_every_house_rule(db, client, kind, language, ruling):
    url = reverse("home:game_rules", args=[kind])
    assert url in client.get(reverse("home:rules")).text
    page = client.get(url, headers={"accept-language": language}).text
    assert ruling in page
    assert page.count("<dt>") == len(GAMES[kind].house_rules(2, {}))


def test_an_unknown_game_has_no_rules(db, client):
    assert client.get(reverse("home:game_rules", args=["index"])).status_code == 404


def test_the_pictures_show_what_their_captions_say():
    assert [example.is_allowed for example in FITS] == [True] * 3 + [False] * 3
    assert [example.is_allowed for example in SETS + RUNS] == [True, True, False] * 2
    _, stuck, holed, done = (step.state for step in turn_with_a_hole())
    athlete = GAMES["athlete"]
    assert "play" not in {move.name for move in athlete.offers(athlete.view(stuck, 0))}
    assert () in holed.piles
    assert done.hands[0] == ()
