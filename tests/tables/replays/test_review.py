import asyncio
import json
import time

import pytest
from django.urls import reverse

from games.bots.coach import missed_chances
from games.bots.selfplay import play_game
from games.ledger.models import GameRecord
from games.rules.records import read_record
from games.tables.models import Review
from games.tables.replays import review
from games.tables.replays.review_step import read_chance, review_from
from tests.support.forms import text_of
from tests.support.households import client_for
from tests.support.loops import run
from tests.support.replays import MISSED_GOING_OUT, MISSED_MEDAL, recorded_game

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def game(berg):
    return recorded_game(berg.family, [berg.child, "easy"], MISSED_MEDAL)


def panel(berg, game):
    return text_of(client_for(berg.child).get(reverse("replays:missed", args=[game.pk])))


@pytest.mark.parametrize(
    "record", [play_game("athlete", ["easy"] * 3, 1, options={"medals": 2}), read_record(MISSED_GOING_OUT)]
)
def test_stopping_after_every_turn_finds_the_same_chances(record):
    text, steps = json.dumps(record.to_json()), []
    while not (steps and steps[-1].is_last):
        steps.append(review_from(text, steps[-1].position if steps else 0, seconds=0))
    stored = json.loads(json.dumps([chance for step in steps for chance in step.chances]))
    assert len(steps) > 1
    assert [read_chance(record.rules, chance) for chance in stored] == missed_chances(record) != []


def test_reloads_and_server_processes_share_one_review_which_is_kept(berg, game, monkeypatch):
    submit, asked = review.Workers.submit, []
    monkeypatch.setattr(review.Workers, "submit", lambda *job: asked.append(job) or submit(*job))
    monkeypatch.setattr(review, "STEP_SECONDS", 600)  # one step, however busy the machine is

    async def three_processes():
        await asyncio.gather(*(review.work_through() for _ in range(3)))

    assert all("Turn 1 of 2" in panel(berg, game) for _ in range(6))
    assert asked == []
    run(three_processes())
    assert "None missed" in panel(berg, game)
    run(three_processes())
    assert len(asked) == 1


def test_a_step_that_a_dead_server_had_claimed_is_taken_again_also_after_the_clock_went_back(game):
    def is_claimed(seconds_left):
        Review.objects.update_or_create(game=game, defaults={"due": time.time() + seconds_left})
        run(review.work_through())
        return not Review.objects.get().is_done

    assert is_claimed(50)
    assert not is_claimed(3600)


def test_a_review_that_keeps_failing_rests_says_so_and_logs_where_but_no_card(berg, game, caplog):
    panel(berg, game)
    Review.objects.update(failures=4)
    GameRecord.objects.update(data=MISSED_MEDAL | {"moves": [{"seat": 0, "move": "play", "card": "B10", "pile": 0}]})
    run(review.work_through())
    assert "The coach is stuck" in panel(berg, game)
    assert "rests for 32 s" in caplog.text
    assert "in games.bots.coach.reviewed_turns, line" in caplog.text
    assert "B10" not in caplog.text
