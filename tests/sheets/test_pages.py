import json
from datetime import date, timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from config.runtime.models import Job
from games.bots.selfplay import play_game
from games.ledger.models import Game
from games.ledger.queries import finished_games
from games.ledger.services import corrections, pads
from games.ledger.services.bulk import FinishedGame, add_finished_games
from games.ledger.sheets import exporting, limits, services
from games.ledger.sheets.models import Import
from tests.sheets.files import read
from tests.support.forms import soup_of, submit, text_of
from tests.support.households import client_for, person
from tests.support.ledger import DAY, everyone, finished, pad, score_round

SHEET = "Kort og lang\nDate;<b>Bo</b>;Ase\n03/04/2025;410;388"


def filled_in(page, **changes):
    forms = page.context["answers"], page.context["matches"]
    return {field.name: changes.get(field.label, field.initial or "") for form in forms for field in form}


def test_a_changed_answer_is_previewed_before_anything_is_added(berg):
    client = client_for(berg.adult)
    url = client.post(reverse("sheets:import"), {"cells": SHEET}).url
    (name,) = (field.name for field in client.get(url).context["answers"].questions)
    client.post(url, {"confirm": ""})
    page = client.post(url, {name: "dmy"}, follow=True)
    assert "&lt;b&gt;Bo&lt;/b&gt;" in page.text
    assert "<b>Bo" not in page.text

    page = client.post(url, filled_in(page) | {name: "mdy", "confirm": ""}, follow=True)
    assert not Game.objects.exists()
    client.post(url, filled_in(page) | {"confirm": ""})
    game = Game.objects.get()
    assert (str(game.played_on), game.participants.last().player) == ("2025-03-04", berg.grandma)
    assert not Import.objects.get().content


def test_names_go_only_to_the_family_s_own_players_and_not_twice(berg, lund):
    client = client_for(berg.adult)
    page = client.post(reverse("sheets:import"), {"cells": SHEET.replace("03/", "23/")}, follow=True)
    for choice, message in [(lund.adult.pk, "Select a valid choice"), (berg.grandma.pk, "cannot both be Åse")]:
        answer = client.post(page.wsgi_request.path, filled_in(page, **{"<b>Bo</b>": choice}) | {"confirm": ""})
        assert message in answer.text
    assert not Game.objects.exists()


def test_refused_cells_stay_in_the_form(berg):
    page = client_for(berg.adult).post(reverse("sheets:import"), {"cells": "\tAda\tBo\n1\t0\ttolv\n2\t3\t0"})
    assert "Bo has “tolv”" in page.text
    assert "\tAda\tBo\n1\t0\ttolv" in page.text


def test_an_oversized_file_is_not_kept(berg, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 10)
    page = client_for(berg.adult).post(reverse("sheets:import"), {"file": SimpleUploadedFile("a.csv", b"," * 11)})
    assert "The file is larger than" in page.text
    assert not Import.objects.exists()


def test_drafts_do_not_pile_up(berg, lund):
    services.start_import(lund.family, "old", b"x", by=None)
    Import.objects.update(created_at=timezone.now() - timedelta(days=2))
    drafts = [services.start_import(berg.family, "new", b"x", by=None) for _ in range(limits.DRAFTS + 2)]
    assert list(Import.objects.order_by("pk")) == drafts[2:]


def test_progress_is_for_the_family_alone(berg, lund):
    draft = services.start_import(berg.family, "", b"x", by=None)
    url = reverse("sheets:progress", args=[draft.pk])
    Job.objects.create(key=services.job_key(draft.pk), done=250, total=600)
    assert client_for(berg.adult).get(url).json() == {"done": 250, "total": 600}
    assert client_for(lund.adult).get(url).status_code == 404


def test_the_import_page_leads_back_to_an_import_under_way(berg):
    draft = services.start_import(berg.family, "hytta.csv", b"x", by=berg.adult)
    job = Job.objects.create(owner=berg.adult.user, key=services.job_key(draft.pk), title="Adding the games")

    def links(adult):
        page = soup_of(client_for(adult).get(reverse("sheets:import")))
        return [link.text for link in page.find_all("a", href=job.get_absolute_url())]

    assert links(berg.adult) == ["Adding the games: hytta.csv"]
    assert links(berg.grandma) == []
    Job.objects.update(state=Job.State.INTERRUPTED)
    assert links(berg.adult) == []


def test_a_downloaded_record_adds_nothing_at_home_and_is_a_replay_elsewhere(berg, lund):
    record = play_game("athlete", ["easy", "easy"], 1, options={"medals": 2})
    live = FinishedGame(
        kind="athlete",
        seats=[berg.child, "easy"],
        played_on=date(2025, 4, 18),
        rounds=record.replay().scores,
        options=record.options,
        record=record.to_json(),
    )
    download = reverse("replays:download", args=add_finished_games(berg.family, [live]))
    games = read(client_for(berg.adult).get(download).content, {})
    assert [services.import_games(home.family, "", games).added for home in (berg, lund)] == [0, 1]
    moved = lund.family.games.get()
    assert [(str(seat), seat.bot_level) for seat in moved.participants.all()] == [("Ola", ""), ("Pixel", "easy")]
    assert client_for(lund.adult).get(reverse("replays:game", args=[moved.pk])).status_code == 200


LOG = "Kort og lang\nDate;Kari;Åse\n2025-04-18;410;388"


def previewed(client, cells):
    return submit(client, reverse("sheets:import"), "Preview the cells", follow=True, cells=cells)


def imported(client, cells):
    return submit(client, previewed(client, cells), "Add 1 game", follow=True)


def test_an_import_says_whose_score_book_it_changes(berg):
    client = client_for(berg.adult)
    assert f"go into the score book of {berg.family}" in text_of(previewed(client, LOG))
    done = imported(client, LOG)
    assert str(berg.family) in soup_of(done).select_one("main [data-confirm]")["data-confirm"]
    assert f"1 game was voided in {berg.family}" in text_of(submit(client, done, "Undo the import", follow=True))
    assert str(berg.family) in soup_of(client.get(reverse("sheets:export"))).select_one(".page-head").text


def test_an_import_adds_no_more_than_its_preview_showed(berg):
    client = client_for(berg.adult)
    earlier = imported(client, LOG)
    page = previewed(client, LOG + "\n2025-04-19;300;200")
    submit(client, earlier, "Undo the import")
    page = submit(client, page, "Add 1 game", follow=True)
    assert "has changed since you saw it" in text_of(page)
    assert not finished_games(berg.family)
    submit(client, page, "Add 2 games")
    assert finished_games(berg.family).count() == 2


@pytest.mark.parametrize("from_pad", [False, True])
def test_a_voided_game_that_was_imported_afresh_is_not_brought_back_beside_it(berg, from_pad):
    client = client_for(berg.adult)
    if from_pad:
        old = finished(berg, seats=[berg.adult, berg.grandma], totals=[410, 388], source="pad")
        corrections.void_game(old, by=berg.adult, reason="On paper too")
    else:
        submit(client, imported(client, LOG), "Undo the import")
        old = Game.objects.get()
    imported(client, LOG)
    [new] = finished_games(berg.family)
    assert "would count twice" in text_of(submit(client, old.get_absolute_url(), "Undo", follow=True))
    assert list(finished_games(berg.family)) == [new]
    corrections.void_game(new, by=berg.adult, reason="The first was better")
    submit(client, old.get_absolute_url(), "Undo")
    assert list(finished_games(berg.family)) == [old]


@pytest.mark.parametrize("day", ["0001-01-01", "9999-12-31"])
def test_an_impossible_date_is_no_answer(berg, day):
    client = client_for(berg.adult)
    page = previewed(client, "Kort og lang\nRound;Kari;Åse\n1;0;12\n2;9;0")
    name = soup_of(page).select_one("input[type=date]")["name"]
    page = submit(client, page, "Continue", follow=True, **{name: day})
    assert page.status_code == 200
    assert not soup_of(page).select("[name=confirm]")


def test_what_cannot_be_seen_makes_no_name(berg):
    client = client_for(berg.adult)
    imported(client, LOG.replace("Kari", "Kari\u2060").replace("Åse", "\u3164"))
    assert [str(seat) for seat in Game.objects.get().participants.all()] == ["Kari", "?"]


def grown_pad(home, *, rounds_before, **options):
    """A pad of five that a sixth player joins."""
    players = [*everyone(home), person(home.family, "Liv"), person(home.family, "Per")]
    game = pad(home, players=players, played_on=DAY, **options)
    if rounds_before:
        score_round(game, 1, 0, 5, 5, 5, 5)
    pads.join(game, person(home.family, "Siv"), by=home.adult)
    score_round(game, rounds_before + 1, 0, 5, 5, 5, 5, 5)
    pads.finish_pad(game, by=home.adult)
    return game


@pytest.mark.parametrize(
    ("rounds_before", "chosen", "ruleset"),
    [(1, {}, ""), (0, {}, ""), (1, {"decks": 4}, "decks=4"), (0, {"decks": 4}, ""), (0, {"decks": 3}, "decks=3")],
)
def test_a_pad_that_grew_reads_back_into_the_same_record_book(berg, lund, rounds_before, chosen, ruleset):
    game = grown_pad(berg, rounds_before=rounds_before, **chosen)
    services.import_games(lund.family, "", read(exporting.export(berg.family, "csv"), {}))
    moved = lund.family.games.get()
    assert (game.ruleset, moved.ruleset, moved.options) == (ruleset, ruleset, game.options)


def test_an_older_export_of_a_pad_that_grew_has_no_house_rule(berg, lund):
    grown_pad(berg, rounds_before=1)
    file = json.loads(exporting.export(berg.family, "json"))
    assert "house_rules" not in file["games"][0]
    file["games"][0]["house_rules"] = {"decks": 3}  # as 0.1.0 wrote it
    services.import_games(lund.family, "", read(json.dumps(file).encode(), {}))
    assert lund.family.games.get().ruleset == ""
