import json

import pytest
from django.urls import reverse

from games import catalog
from games.tournaments.forecast import forecast
from games.tournaments.models import Tournament
from games.tournaments.presets import FAMILY_CUP, OCCASIONS, set_ups
from tests.own.helpers import own_game
from tests.support.forms import soup_of, submit

ADD = reverse("admin:tournaments_tournament_add")


def is_about(minutes, promised):
    return abs(minutes - promised) <= max(5, promised / 10)


@pytest.mark.parametrize("kind", ["athlete", "kort-og-lang"])
def test_every_preset_is_offered_for_any_field_and_mixes_its_tables(kind):
    for entrants in (*range(3, 14), 50, 200):
        offered = set_ups(kind, {}, entrants)
        assert [set_up.occasion for set_up in offered] == list(OCCASIONS)
        assert all(len(each.forecast.stages) > 1 or len(each.forecast.stages[0].sizes) == 1 for each in offered)


def test_every_ready_rule_set_has_a_family_cup():
    for rules in catalog.scoring("kort-og-lang").ready_sets.values():
        for entrants in (3, 5, 9):
            assert FAMILY_CUP in [set_up.occasion for set_up in set_ups("kort-og-lang", rules.options, entrants)]


@pytest.mark.parametrize(("kind", "rule_set"), [("athlete", ""), ("kort-og-lang", "shanghai"), ("own", "")])
def test_what_a_preset_saves_lasts_as_long_as_it_says(organiser, berg, kind, rule_set):
    kind = own_game(berg).kind if kind == "own" else kind
    page = organiser.get(ADD, {"kind": kind, "expected": 11, "rule_set": rule_set})
    promises = {occasion.key: occasion.minutes for occasion in OCCASIONS}
    offered = {each["value"]: json.loads(each["data-values"]) for each in soup_of(page).select("[name=preset]")}
    assert len(offered) >= 3
    for key, values in offered.items():
        submit(organiser, page, "Save", name=key, **values)
        assert is_about(forecast(Tournament.objects.get(name=key), 11).minutes, promises[key])


@pytest.mark.parametrize("query", [{}, {"kind": "athlete"}, {"expected": "many"}])
def test_a_name_is_enough_for_an_hour_with_the_family(organiser, query):
    submit(organiser, organiser.get(ADD, query), "Save", name="Easter", expected="")
    assert is_about(forecast(Tournament.objects.get(), 3).minutes, 60)


def test_the_fold_opens_only_for_a_mistake_inside_it(organiser):
    def is_open(**typed):
        return soup_of(submit(organiser, ADD, "Save", **typed)).select_one(".more-settings").has_attr("open")

    assert not is_open(name="")
    assert is_open(name="Easter", round_count=0)
    assert is_open(name="Easter", joker_points=-1)
