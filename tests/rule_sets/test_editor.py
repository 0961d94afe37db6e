"""Making, changing and removing a family's rule sets."""

import pytest
from django.urls import reverse

from games.ledger.rule_sets import services
from games.ledger.rule_sets.models import RuleSet
from games.ledger.rule_sets.queries import RuleSets
from games.rules.kort_og_lang.ready_sets import READY_SETS
from tests.support.forms import form_on, soup_of, submit, text_of
from tests.support.households import client_for
from tests.support.ledger import pad
from tests.support.tables import KORT_OG_LANG, rummy_table, state

INDEX, NEW = reverse("rule_sets:index"), reverse("rule_sets:new")


@pytest.fixture
def kari(berg):
    return client_for(berg.adult)


def rounds_on(page):
    return [name.text for name in soup_of(page).select(".rounds strong")]


def make(kari, model, name="Easter", **typed):
    submit(kari, f"{NEW}?from={model}", "Save", name=name, **typed)
    return RuleSet.objects.get(name=name)


@pytest.mark.parametrize("model", ["standard", *READY_SETS])
def test_a_copy_that_is_saved_untouched_has_the_same_rules(kari, berg, model):
    assert RuleSets(berg.family, KORT_OG_LANG).are_same(make(kari, model).options, READY_SETS.get(model, {}))


def test_rounds_are_edited_step_by_step_and_only_save_stores_them(kari):
    page = submit(kari, f"{NEW}?from=tress", "Move round 1 down", name="Easter", points_A=1, swap="any")
    page = submit(kari, page, "Add a round")
    page = submit(kari, page, "Move round 8 up", melds=["run 13", "set 4", ""], deal="", all_at_once="on")
    assert rounds_on(page)[:2] + rounds_on(page)[-2:] == [
        *("1 set + 1 run of 4", "2 sets"),
        *("1 set of 4 + 1 run of 13", "3 runs of 4"),
    ]
    assert not RuleSet.objects.exists()
    submit(kari, page, "Save")
    options = RuleSet.objects.get().options
    assert options["contracts"][6] == {"sets": [4], "runs": [13], "deal": 17, "all_at_once": True}
    assert (options["points"], options["swap"], len(options["contracts"])) == ({"A": 1}, "any", 8)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"players": 8, "deal": 14}, "2 decks are too few to deal 14 cards to 8 players in round 8. Use 3 decks."),
        ({"players": 2}, "Round 7 takes 12 cards but deals 10, and at a table of two nobody can knock"),
        ({"knock_limit": 0}, "the knocks allowed cannot make that up"),
        ({"melds": ["run 3"], "deal": 14, "all_at_once": "on"}, "have no room for 14 cards"),
        ({"melds": ["run 13", "run 8"]}, "at most 20 cards in all"),
        ({"melds": [""]}, "A contract has 1 to 5 melds"),
        ({"points_K": 101}, "less than or equal to 100"),
        ({"name": " SHANGHAI"}, "Another rule set has that name."),
        ({"name": "\u200b"}, "This field is required."),
    ],
)
def test_a_set_that_cannot_be_played_is_refused_with_the_reason_and_stays_in_the_form(kari, typed, reason):
    refused = submit(kari, submit(kari, f"{NEW}?from=tress", "Add a round", name="Easter"), "Save", **typed)
    assert reason in text_of(refused)
    assert soup_of(refused).select_one("main .notice--error").text == "The rule set was not saved."
    assert (len(rounds_on(refused)), RuleSet.objects.count()) == (8, 0)


@pytest.mark.parametrize("typed", [{"contracts": "[]"}, {"contracts": "[" * 5000}, {"opened": 1, "melds": "pair 2"}])
def test_what_no_page_sends_is_a_bad_request(kari, typed):
    assert form_on(kari.get(NEW), "Save").send(kari, name="Easter", **typed).status_code == 400


def test_a_family_has_only_so_many(kari, monkeypatch):
    monkeypatch.setattr(services, "MOST_SETS", 1)
    make(kari, "tress")
    assert "Remove one first" in text_of(submit(kari, NEW, "Save", name="Yule"))


def test_an_edit_reaches_new_games_only_and_old_ones_keep_a_name(kari, berg):
    easter = make(kari, "tress", points_A=30)
    submit(kari, INDEX, "Make it the usual : Easter")
    game = pad(berg, **easter.options)
    table = rummy_table([berg.adult, berg.child, berg.grandma], "9S|8S|7S", options=easter.options)
    submit(kari, easter.get_absolute_url(), "Save", points_A=40)

    for changed in game, berg.family:
        changed.refresh_from_db()
    assert (game.options["points"], state(table).options.cost("AS")) == ({"A": 30}, 30)
    assert berg.family.house_rules[KORT_OG_LANG]["points"] == {"A": 40}
    assert "Easter (until " in text_of(kari.get(game.get_absolute_url()))

    submit(kari, easter.get_absolute_url(), "Remove the rule set")
    berg.family.refresh_from_db()
    assert berg.family.house_rules[KORT_OG_LANG] == {}
    assert "Easter" not in text_of(kari.get(INDEX))
    assert kari.get(easter.get_absolute_url()).status_code == 404


def test_changing_or_removing_a_copy_leaves_the_usual_rules_alone(kari, berg):
    submit(kari, INDEX, "Make it the usual : Tress (Norwegian)")
    easter, yule = make(kari, "tress"), make(kari, "tress", name="Yule")
    submit(kari, yule.get_absolute_url(), "Save", points_A=40)
    submit(kari, easter.get_absolute_url(), "Remove the rule set")
    berg.family.refresh_from_db()
    assert berg.family.house_rules[KORT_OG_LANG] == READY_SETS["tress"]


@pytest.mark.parametrize("rounds", [[1, 2], [2]])
def test_the_rules_of_a_game_from_elsewhere_can_be_kept_as_a_set(kari, berg, rounds):
    game = pad(berg, contracts=[{"runs": [6]}, {"sets": [5]}], rounds=rounds)
    assert "Own rules" in text_of(kari.get(game.get_absolute_url()))
    rules = soup_of(kari.get(reverse("home:game_rules", args=[KORT_OG_LANG]), {"game": game.pk}))
    submit(kari, rules.select_one(f"a[href^='{NEW}']")["href"], "Save", name="From Lund")
    assert "From Lund" in text_of(kari.get(game.get_absolute_url()))


def test_a_save_from_a_stale_tab_says_so_and_loses_neither_version(kari):
    url = make(kari, "tress").get_absolute_url()
    stale = kari.get(url)
    submit(kari, url, "Save", points_A=40)

    refused = submit(kari, submit(kari, stale, "Add a round", points_K=7), "Save")
    assert "changed elsewhere while you were editing" in text_of(refused)
    points = RuleSet.objects.get(ended_on=None).options["points"]
    assert (points["A"], points.get("K"), len(rounds_on(refused))) == (40, None, 8)

    submit(kari, url, "Save", name="Yule")
    refused = submit(kari, refused, "Save")
    assert "changed elsewhere" in text_of(refused)
    assert [submit(kari, refused, "Save").status_code for _tap in range(2)] == [302, 302]
    saved = RuleSet.objects.get(ended_on=None)
    assert (saved.name, saved.options["points"]["K"], len(saved.options["contracts"])) == ("Easter", 7, 8)
