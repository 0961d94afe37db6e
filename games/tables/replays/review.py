"""The coach's review of a finished game: the turns that could have won their round.

A page only asks for it. The server's loop then makes it in steps and stores each, so that nothing is thought twice.
"""

import asyncio
import logging
import time
from contextlib import closing
from functools import partial

from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from config.runtime.database import in_database, in_writer
from games.bots.base import MissedChance
from games.ledger.models import Game, GameRecord
from games.tables.models import Review
from games.tables.replays.review_step import read_chance, review_from
from games.tables.replays.timeline import timeline_of
from games.tables.unattended.failures import LONGEST_REST, describe, rest_after
from games.tables.unattended.thinking import Workers

SWEEP_SECONDS = 1
STEP_SECONDS = 1
CLAIM_SECONDS = 15  # after that, the server process that took the step is presumed dead
NICENESS = 10

logger = logging.getLogger(__name__)


def ask_for_review(game: Game) -> Review:
    return Review.objects.get_or_create(game=game)[0]


def chances_by_turn(game: Game) -> dict[int, MissedChance]:
    """Those that have been found so far."""
    timeline = timeline_of(game)
    stored = Review.objects.filter(game=game).values_list("chances", flat=True).first() or []
    return {timeline.turn_at(chance["end"]): read_chance(timeline.record.rules, chance) for chance in stored}


async def watch() -> None:
    """Make the reviews that are asked for, for as long as the server runs."""
    while True:
        if await in_database(_due().exists):
            await work_through()
        await asyncio.sleep(SWEEP_SECONDS)


async def work_through() -> None:
    """The reviews take turns in a process of their own, which yields to the tables and lasts only while needed."""
    with closing(Workers(1, niceness=NICENESS)) as worker:
        while review := await in_writer(_claim):
            try:
                await _advance(review, worker)
            except Exception as error:
                failures = review.failures + 1
                rest = rest_after(failures)
                logger.error("The review of game %d failed, and rests for %d s: %s", review.pk, rest, describe(error))
                await in_writer(_as_found(review).update, failures=failures, due=time.time() + rest)
                return  # the worker may be dead


async def _advance(review: Review, worker: Workers) -> None:
    records = GameRecord.objects.filter(game=review.pk).values_list(Cast("data", TextField()), flat=True)
    if (record := await in_database(records.first)) is None:
        return  # its family has just been deleted
    work = partial(review_from, record, review.position, STEP_SECONDS)
    step = await asyncio.wrap_future(worker.submit(work))
    chances, due = review.chances + step.chances, None if step.is_last else time.time()
    await in_writer(_as_found(review).update, position=step.position, chances=chances, failures=0, due=due)


def _due() -> QuerySet[Review]:
    now = time.time()
    set_before_the_clock_went_back = Q(due__gt=now + LONGEST_REST)
    return Review.objects.filter(Q(due__lte=now) | set_before_the_clock_went_back, due__isnull=False).order_by("due")


def _claim() -> Review | None:
    """The review that has waited longest, unless another server process gets there first."""
    review = _due().first()
    if review and _as_found(review).filter(due=review.due).update(due=time.time() + CLAIM_SECONDS):
        return review
    return None


def _as_found(review: Review) -> QuerySet[Review]:
    """Nothing, if a step that outlasted its claim has been taken by another process meanwhile."""
    return Review.objects.filter(pk=review.pk, position=review.position, due__isnull=False)
