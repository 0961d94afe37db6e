"""A game that has a scoring side and nothing else."""

import pytest
from django import forms
from django.urls import reverse

from games import catalog
from games.ledger.house_rules import HouseRulesForm
from games.ledger.scoring_side import Scoring
from games.ledger.sheets.reading.importing import Importing
from games.seasons.queries.tables import season_of, table
from games.tournaments.models import Tournament
from tests.support.forms import soup_of, submit, text_of
from tests.tournaments.events import Event

ADD = reverse("admin:tournaments_tournament_add")


class WhistRules(HouseRulesForm):
    rounds = forms.IntegerField(max_value=9)  # kort og lang has a rule of the same name


class Whist(Scoring):
    rules_form = WhistRules

    def house_rules(self, players, options):
        return {"rounds": 3} | options

    def rounds(self, options):
        return range(1, options["rounds"] + 1)


@pytest.fixture(autouse=True)
def whist(monkeypatch):
    monkeypatch.setitem(catalog.GAME_TYPES, "whist", catalog.GameType("whist", "Whist", Whist(), Importing()))


@pytest.mark.parametrize(
    ("typed", "reason"),
    [({"whist-rounds": 10}, "less than or equal to 9"), ({"online": "on"}, "Whist is played with real cards only.")],
)
def test_the_form_refuses_with_the_reason(organiser, typed, reason):
    assert reason in text_of(submit(organiser, ADD, "Save", name="Easter", kind="whist", **typed))


def test_its_house_rules_are_kept_apart_from_those_of_the_same_name(organiser):
    submit(organiser, ADD, "Save", name="Easter", kind="whist", **{"whist-rounds": 5})
    submit(organiser, ADD, "Save", name="Yule", rounds=[1, 4])
    assert [each.options["rounds"] for each in Tournament.objects.order_by("pk")] == [5, [1, 4]]


def test_it_is_played_on_paper_and_counts_in_the_season(organiser, berg):
    event = Event(berg.family, 3, players=[berg.adult, berg.child, berg.grandma], kind="whist", options={"rounds": 2})
    event.draw()
    assert not soup_of(organiser.get(event.tournament.desk_url)).select("[name=online]")
    round = event.open_round(online=[1])
    (only,) = event.tables
    assert not only.match.online
    assert len(soup_of(organiser.get(event.url("sheets", round))).select(".paper-sheet tbody tr")) == 2
    totals = {f"total_{seat.entrant.pk}": 13 if seat.entrant.player == berg.child else 4 for seat in only.seats}
    page = organiser.get(event.url("result", only.match))
    assert "The highest wins." in page.text
    submit(organiser, page, "Save the result", **totals)
    best = table(season_of(berg.family), "whist")[0]
    assert (best.player, best.wins, best.medals) == (berg.child, 1, 0)
    home = soup_of(organiser.get(reverse("home")))
    assert "Whist" in home.select_one("#lately").text
    assert not any("Whist" in box.text for box in home.select(".box"))
