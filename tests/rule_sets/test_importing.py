"""Old score sheets of games that were played by a rule set."""

import io
import json

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from games.ledger.rule_sets.models import RuleSet
from games.ledger.sheets.services import start_import
from games.rules.kort_og_lang.ready_sets import READY_SETS
from tests.support.forms import soup_of, submit, text_of
from tests.support.households import client_for

TRESS = ["2 tress", "1 tress + 1 serie", "2 serier", "3 tress", "2 tress + 1 serie", "1 tress + 2 serier", "3 serier"]
SHANGHAI = [*TRESS[:4], "1 set + 1 run of 7", TRESS[4], "3 runs of 4", "1 set + 1 run of 10", "KKKL", "3 runs"]


def sheet(labels):
    rows = (f"{label},0,{90 - n}\n" if n % 2 else f"{label},{70 - n},0\n" for n, label in enumerate(labels))
    return "2025-04-18\nRound,Kari,Ola\n" + "".join(rows)


@pytest.fixture
def run(berg, tmp_path):
    def run(text, *flags):
        file, output = tmp_path / "old.csv", io.StringIO()
        file.write_text(text, "utf-8")
        call_command("import_scores", file, "--family", "Berg", "--json", *flags, stdout=output)
        return json.loads(output.getvalue())

    return run


@pytest.mark.parametrize(
    ("key", "labels", "is_short"),
    [("tress", TRESS, False), ("shanghai", SHANGHAI, False), ("tress", range(1, 8), False), ("tress", TRESS[:3], True)],
)
def test_rounds_go_by_the_chosen_set(run, berg, key, labels, is_short):
    run(sheet(labels), "--rule-set", key)
    game = berg.family.games.get()
    assert (game.options["contracts"], game.short) == (READY_SETS[key]["contracts"], is_short)
    assert [played.contract for played in game.rounds.order_by("number")] == [*range(1, len(labels) + 1)]


def test_an_own_set_is_known_by_its_name_and_may_have_more_rounds(run, berg):
    RuleSet.objects.create(
        family=berg.family, kind="kort-og-lang", name="Påske", options={"contracts": [{"sets": [3]}] * 14}
    )
    assert len(run(sheet(range(1, 15)), "--rule-set", "PÅSKE")["games"][0]["rounds"]) == 14


@pytest.mark.parametrize(
    ("labels", "name", "reason"),
    [
        (range(1, 9), "tress", "The rule set has no round 8."),
        ([*TRESS, "4 sets"], "tress", "The rule set has no round with “4 sets”."),
        (TRESS, "bridge", "It has: standard, tress, contract-rummy"),
    ],
)
def test_what_does_not_fit_the_set_is_refused(run, labels, name, reason):
    with pytest.raises(CommandError, match=reason):
        run(sheet(labels), "--rule-set", name)


def test_the_preview_recognises_a_sets_rounds_and_offers_it(berg):
    kari, draft = client_for(berg.adult), start_import(berg.family, "old.csv", sheet(TRESS).encode(), by=berg.adult)
    page = kari.get(reverse("sheets:preview", args=[draft.pk]))
    assert "These are the rounds of “Tress (Norwegian)”." in text_of(page)
    choice = soup_of(page).select_one("#rule-set select")["name"]
    page = submit(kari, page, "Update the preview", follow=True, **{choice: "tress"})
    assert "7 : 3 runs of 4" in text_of(page)
    assert "Worth a look" not in text_of(page)
