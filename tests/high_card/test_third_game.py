"""The third game is played at a table, kept on a pad, imported and counted in a season, all through the pages."""

import json
from io import StringIO

import pytest
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone

from benchmarks.harness.server import Server
from games import catalog
from games.ledger.models import Game
from games.ledger.queries import sheet_of
from games.rules.registry import GAMES
from games.tables.models import Table
from tests.high_card.rules import DECK
from tests.support import shuffles
from tests.support.forms import soup_of, submit, text_of
from tests.support.households import client_for
from tests.support.screens import parts_of

KIND = "high-card"
pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _installed(settings):
    settings.INSTALLED_APPS = [*settings.INSTALLED_APPS, "tests.high_card"]
    yield
    del catalog.GAME_TYPES[KIND], GAMES[KIND]


def run(*command):
    printed = StringIO()
    call_command(*command, stdout=printed)
    return printed.getvalue()


def play_at_a_table(berg):
    shuffles.stack([DECK, DECK])  # the first seat gets 2 and 3, the second 4 and 5
    phones = [client_for(berg.adult), client_for(berg.grandma)]
    assert "High card" in text_of(phones[0].get(reverse("tables:new")))
    lobby = phones[0].post(reverse("tables:new"), {"kind": KIND}).url
    submit(phones[0], lobby, "Åse")
    submit(phones[0], lobby, "Start the game")
    table = Table.objects.get()

    def ask(seat, do, **fields):
        request = {"do": do, "seat": seat, "seen": Table.objects.get().version, **fields}
        frame = phones[seat].post(reverse("tables:ask", args=[table.pk]), request, "application/json").text
        assert "notice" not in parts_of(frame)

    for round_number in (1, 2):
        for seat, (card, hidden) in enumerate((("3H", "5H"), ("4H", "2H"))):
            page = phones[seat].get(table.get_absolute_url())
            assert soup_of(page).select(f'[data-card="{card}"]')
            assert f'"{hidden}"' not in page.text
            ask(seat, "move", moves=[{"move": "show", "seat": seat, "card": card}])
        for seat in range(2) if round_number == 1 else ():
            ask(seat, "ready")
    assert "The game is over." in text_of(phones[0].get(table.get_absolute_url()))
    return Game.objects.get(pk=table.game_id)


def keep_on_a_pad(berg):
    phone = client_for(berg.adult)
    path = reverse("ledger:new_pad", query={"kind": KIND})
    pad = submit(phone, path, "Open the score pad", players=[berg.adult.pk, berg.child.pk]).url
    game = Game.objects.latest("pk")
    for number, seat, value in ((1, 0, "9"), (1, 1, "2"), (2, 0, "0"), (2, 1, "3+3")):
        assert soup_of(phone.get(pad)).select(f"#seat-{number}-{seat}")
        entry = {"number": number, "seat": seat, "value": value}
        assert phone.post(reverse("ledger:enter", args=[game.pk]), entry).status_code == 204
    submit(phone, pad, "Finish the game")
    return Game.objects.get(pk=game.pk)


def import_a_sheet(folder):
    sheet = folder / "old.csv"
    sheet.write_text(
        f"High card {timezone.now().date().replace(month=1, day=1)}\nRound,Ola,Åse\n1,10,4\n2,7,8\n", "utf-8"
    )
    run("import_scores", sheet, "--family", "Berg")
    return Game.objects.latest("pk")


def test_a_third_game_needs_one_folder_and_one_registration(berg, lund, tmp_path):
    games = [play_at_a_table(berg), keep_on_a_pad(berg), import_a_sheet(tmp_path)]
    assert [(game.kind, game.status, game.short, sheet_of(game).scores) for game in games] == [
        (KIND, "finished", False, [[3, 4], [3, 4]]),
        (KIND, "finished", False, [[9, 2], [0, 6]]),
        (KIND, "finished", False, [[10, 4], [7, 8]]),
    ]
    run("check_ledger")

    year, phone = games[0].played_on.year, client_for(berg.adult)
    table = json.loads(run("leaderboard", "--family", "Berg", "--year", year, "--game", KIND, "--json"))
    assert {row["player"]: (row["points"], row["games"], row["medals"]) for row in table} == dict.fromkeys(
        ("Kari", "Åse", "Ola"), (1, 2, 0)
    )
    pages = [
        *(game.get_absolute_url() for game in games),
        *(reverse(name) for name in ("home", "ledger:history", "ledger:records", "seasons:current")),
        *(reverse(f"seasons:{name}", args=[year]) for name in ("ratings", "review")),
        reverse("ledger:player", args=[berg.adult.pk]),
        reverse("home:game_rules", args=[KIND]),
        reverse("replays:game", args=[games[0].pk]),
    ]
    assert [path for path in pages if "High card" not in text_of(phone.get(path))] == []

    run("export_scores", "--family", "Berg", "--format", "csv", "--output", tmp_path / "export.csv")
    run("import_scores", tmp_path / "export.csv", "--family", "Lund")
    assert sorted(sheet_of(game).scores for game in lund.family.games.all()) == sorted(
        sheet_of(game).scores for game in games
    )


@pytest.mark.process
def test_the_site_starts_with_it_and_needs_no_migration(tmp_path):
    site = Server(tmp_path / "data", env={"DJANGO_SETTINGS_MODULE": "tests.high_card.settings"})
    assert KIND in site.run("leaderboard", "--help").stdout
    assert "No changes" in site.run("makemigrations", "--check", "--dry-run").stdout
