import io
import json

import pytest
from django.core.management import CommandError, call_command

from accounts.models import Family, Role
from config.runtime.refusal import Refused
from games.ledger.models import Game
from games.ledger.queries import finished_games, sheet_of
from games.ledger.services.corrections import correct_scores, void_game
from games.ledger.sheets import queries, services
from games.ledger.sums import Mark
from tests.sheets.files import EXPECTED, SAMPLES, read

pytestmark = pytest.mark.django_db
LOG = "Dato;KARI;Bestemor\n18.04.2025;410;388\n18.04.2025;410;388\n19.04.2025;295;512"


def import_scores(file, *flags, family="Berg"):
    out = io.StringIO()
    call_command("import_scores", str(SAMPLES / file), "--family", family, "--json", *flags, stdout=out)
    return json.loads(out.getvalue())


def imported(family, text, **options):
    return services.finish_import(services.start_import(family, "log.csv", b"", by=None), read(text), **options)


@pytest.mark.parametrize("name", EXPECTED)
def test_samples_reach_the_ledger_once(name):
    expected = EXPECTED[name]
    if "error" in expected:
        with pytest.raises(CommandError, match=expected["error"]):
            import_scores(name, "--create-family", *expected["flags"])
        assert not Family.objects.exists()
        return
    count = len(expected["games"])
    assert import_scores(name, "--dry-run", *expected["flags"])["games"] == expected["games"]
    assert not Family.objects.exists()
    first, again = (import_scores(name, "--create-family", *expected["flags"]) for _ in range(2))
    assert [(run["added"], run["duplicates"]) for run in (first, again)] == [(count, 0), (0, count)]
    for game, given in zip(Game.objects.order_by("pk"), expected["games"], strict=True):
        seats = game.participants.all()
        assert (str(game.played_on), sheet_of(game).scores) == (given["date"], given["rounds"])
        assert [(str(seat), seat.total) for seat in seats] == list(zip(given["players"], given["totals"], strict=True))
        assert [str(seat) for seat in seats if seat.place == 1] == given["winners"]


@pytest.mark.parametrize(
    ("file", "flags", "message"),
    [
        ("game-log.csv", [], "no family called 'Berg'. Add --create-family"),
        ("missing.csv", ["--dry-run"], "Cannot read .*missing.csv"),
        ("round-sheet.csv", ["--dry-run"], r"(?s)--game kort-og-lang.*--date YYYY-MM-DD"),
        ("round-sheet.csv", ["--dry-run", "--date", "5 July"], "--date must be a date"),
        ("ambiguous-dates.csv", ["--dry-run"], r"--date-order dmy  \(3 April 2025\)"),
    ],
)
def test_the_command_says_what_to_do(file, flags, message):
    with pytest.raises(CommandError, match=message):
        import_scores(file, *flags)


def test_the_command_takes_answers_and_prints_text(tmp_path, berg):
    (file := tmp_path / "sheet.csv").write_text("2025-04-18\nRunde;Ada;Bo;Cai\n1 kort;;;7\n1 lang;4;5;0")
    with pytest.raises(CommandError, match="--answer out:3=zero"):
        import_scores(file)
    out = io.StringIO()
    call_command("import_scores", file, "--family", "berg", "--answer", "out:3=zero", stdout=out)
    assert "2025-04-18  Kort og lang: Ada 4, Bo 5, Cai 7; won by Ada" in out.getvalue()
    assert "Added 1 of 1 games" in out.getvalue()


def test_twins_stay_two_and_a_repeat_adds_nothing_after_corrections(berg, lund):
    assert imported(berg.family, LOG).added == 3
    first, second, _ = finished_games(berg.family)
    assert first.participants.first().player == berg.adult
    correct_scores(first, {(0, "total"): Mark(401)}, by=berg.adult, reason="Misread")
    void_game(second, by=berg.adult, reason="Never played")
    berg.family.players.filter(name="Bestemor").update(name="Gudrun")

    longer = imported(berg.family, LOG + "\n20.04.2025;100;200")
    assert (longer.added, longer.duplicates) == (1, 3)
    assert not berg.family.players.filter(name="Bestemor").exists()
    assert imported(lund.family, LOG).added == 3


def test_an_import_is_undone_as_a_whole_and_can_then_be_made_afresh(berg):
    other, done = imported(berg.family, "Kari;Ola\n200;300"), imported(berg.family, LOG)
    assert [services.undo_import(done, by=berg.adult) for _ in range(2)] == [3, 0]
    assert list(finished_games(berg.family)) == list(other.games.all())

    again = imported(berg.family, LOG, matches={"bestemor": berg.grandma})
    assert again.games.filter(participants__player=berg.grandma).count() == 3
    assert imported(berg.family, LOG).added == 0


def test_an_import_is_all_or_nothing(berg):
    log = "Dato;Ny;Kari;Mor\n" + "18.04.2025;410;388;\n" * 300 + "19.04.2025;;295;512"
    with pytest.raises(Refused, match="Row 302: Kari and Mor played in the same game"):
        imported(berg.family, log, matches={"mor": berg.adult})
    assert (Game.objects.count(), berg.family.players.count()) == (0, 3)


def test_a_second_click_adds_nothing(berg):
    draft = services.start_import(berg.family, "log.csv", b"", by=berg.adult)
    assert [services.finish_import(draft, read(LOG)).added for _ in range(2)] == [3, 3]
    assert Game.objects.count() == 3


def test_progress_and_guests(berg):
    seen = []
    log = "Dato;Kari;Per\n" + "18.04.2025;410;388\n" * 600
    imported(berg.family, log, matches={"per": Role.GUEST}, progress=lambda *step: seen.append(step))
    assert seen[:2] == [(0, 600), (40, 600)]
    assert seen == sorted(set(seen))
    assert berg.family.players.get(name="Per").is_guest


def test_a_game_that_came_another_way_is_pointed_out(berg):
    imported(berg.family, LOG)
    games = read("Dato;Mamma;Mormor\n19.04.2025;295;512\n20.04.2025;295;512")
    assert queries.lookalikes(berg.family, games, games) == games[:1]
