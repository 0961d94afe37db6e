from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from games.bots import selfplay
from games.ledger import append_only
from games.ledger.models import GameRecord
from games.ledger.services.corrections import correct_scores
from games.ledger.services.games import close_game, open_game, record_round
from games.ledger.services.seats import replace_participant
from games.ledger.sums import Mark
from tests.support.ledger import finished

pytestmark = pytest.mark.django_db(transaction=True)


def findings():
    output = StringIO()
    with pytest.raises(CommandError, match="does not add up"):
        call_command("check_ledger", stdout=output)
    return output.getvalue()


def drop_trigger(event):
    with connection.cursor() as cursor:
        cursor.execute(f"DROP TRIGGER ledger_score_no_{event}" + " ON ledger_score" * (connection.vendor != "sqlite"))


def tamper(statement):
    """As someone would who covers their tracks."""
    for event in ("update", "delete"):
        drop_trigger(event)
    with connection.cursor() as cursor:
        cursor.execute(statement)
    append_only.install()


@pytest.mark.parametrize(
    ("statement", "finding"),
    [
        ("UPDATE ledger_score SET value = 3 WHERE value = 23", "Åse's total is stored as 23, but the entries give 3"),
        ("UPDATE ledger_score SET value = 30 - value WHERE value IN (10, 20)", "Ola's entry for round 1 is not what"),
        ("UPDATE ledger_score SET value = 1 WHERE value = 41", "Kari's entry for round 2 is not what"),
        ("DELETE FROM ledger_score WHERE value = 42", "Kari's total is stored as 42"),
        ("UPDATE ledger_participant SET place = 1 WHERE seat = 0", "Kari's place is stored as 1"),
        ("UPDATE ledger_participant SET player_id = NULL WHERE seat = 2", "seat 2 is not held by"),
        ("UPDATE ledger_game SET status = 'voided'", "status is stored as voided"),
        ("UPDATE ledger_game SET played_on = '2024-04-18'", "played_on is stored as 2024-04-18"),
        ("UPDATE ledger_game SET worst_round = 2", "worst_round is stored as 2"),
        ("UPDATE ledger_game SET kind = 'poker'", "cannot be read"),
    ],
)
def test_tampering_is_named(berg, statement, finding):
    game = finished(berg, [[0, 10, 23], [41, 20, 0]], seats=[berg.adult, berg.grandma, berg.child])
    correct_scores(game, {(0, 2): Mark(42)}, by=berg.adult, reason="Typo")
    replace_participant(game, 1, berg.child, by=berg.adult)
    call_command("check_ledger", stdout=StringIO())
    tamper(statement)
    assert finding in findings()


def test_a_missing_trigger_is_named():
    drop_trigger("delete")
    assert "ledger_score_no_delete is missing" in findings()


def test_a_stored_record_is_replayed_against_the_scores_as_first_written(berg):
    record = selfplay.play_game("athlete", ["normal", "normal"], seed=1, options={"medals": 1})
    [scores] = record.replay().scores
    games = [
        open_game(berg.family, "athlete", [berg.adult, "normal"], source="live", options=record.options) for _ in "ab"
    ]
    for game, written in zip(games, (scores, scores[::-1]), strict=True):
        record_round(game, 1, written, contract=None, out=written.index(1))
        close_game(game, record=record.to_json())
    correct_scores(games[0], {(0, 1): Mark(7)}, by=berg.adult, reason="A correction is no mismatch")
    [line] = findings().splitlines()
    assert line.startswith(f"Game {games[1].pk} (Berg, ")
    assert "replays to the scores" in line
    GameRecord.objects.update(data=record.to_json() | {"moves": record.to_json()["moves"][1:]})
    assert "move 0 of its record breaks the rules" in findings()
