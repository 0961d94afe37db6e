from datetime import date, timedelta

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from games.bots.selfplay import play_game
from games.ledger.models import Game
from games.ledger.services.bulk import FinishedGame, add_finished_games
from games.ledger.sheets import limits, progress, services
from games.ledger.sheets.models import Import
from tests.sheets.files import read
from tests.support.households import client_for

SHEET = "Kort og lang\nDate;<b>Bo</b>;Ase\n03/04/2025;410;388"


def filled_in(page, **changes):
    forms = page.context["answers"], page.context["matches"]
    return {field.name: changes.get(field.label, field.initial or "") for form in forms for field in form}


def test_a_changed_answer_is_previewed_before_anything_is_added(berg):
    client = client_for(berg.adult)
    url = client.post(reverse("sheets:import"), {"cells": SHEET}).url
    (name,) = client.get(url).context["answers"].fields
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
    progress.report(draft.pk, 250, 600)
    assert client_for(berg.adult).get(url).json() == {"done": 250, "total": 600}
    assert client_for(lund.adult).get(url).status_code == 404
    progress.forget(draft.pk)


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
