"""Running long work for someone who waits, and tidying up after work that was cut short."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from datetime import timedelta
from functools import partial
from uuid import UUID

from django.contrib import messages
from django.core.management.base import OutputWrapper
from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from config.runtime import workers
from config.runtime.database import in_database, trouble_message
from config.runtime.database.locks import site_lock
from config.runtime.jobs import steps
from config.runtime.jobs.steps import Progress
from config.runtime.models import Chore, Job
from config.runtime.refusal import Refused

logger = logging.getLogger(__name__)

Work = Callable[..., str]  # takes `progress`, and returns what to tell the user, if anything

REPORT_SECONDS = 0.5
TIDY_SECONDS, SLOWEST_TIDY_SECONDS = 5, 600
KEPT_FOR = timedelta(days=1)


def run(
    request: HttpRequest, work: Work, *args: object, title: str, then: str, small: bool, key: str = ""
) -> HttpResponse:
    """Do the work and go on to the address `then`, by way of a page with its progress unless it is `small`.

    `work` is a module's function. What it refuses within the request is raised, and otherwise shown at `then`.
    `key` names the work, so that asking for it again joins the job that is under way.
    """
    if small or workers.serving is None:
        if said := work(*args, progress=None):
            messages.success(request, said)
        return redirect(then)
    if key and (earlier := Job.objects.filter(key=key, owner=request.user.pk, state=Job.State.RUNNING).first()):
        return redirect(earlier)
    with ExitStack() as held:
        held.enter_context(site_lock(steps.AT_WORK, shared=True))
        job = Job.objects.create(owner_id=request.user.pk, key=key, title=title, then=then)
        task = workers.packed(partial(_perform, job.pk, work, *args))
        threading.Thread(target=_see_through, args=[workers.serving, job.pk, task, held.pop_all()], daemon=True).start()
    return redirect(job)


def printer(output: OutputWrapper, what: str) -> Progress:
    """Progress for a command: a line every few seconds, so that short work says nothing."""
    return _now_and_then(
        lambda done, total: output.write(f"{done} of {total} {what}", style_func=str), 2, first_after=2
    )


def _now_and_then(report: Progress, seconds: float, *, first_after: float = 0) -> Progress:
    due = time.monotonic() + first_after

    def progress(done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + seconds
            report(done, total)

    return progress


def _see_through(serving: workers.Workers, job_id: UUID, task: bytes, held: ExitStack) -> None:
    with held, closing(connection):
        try:
            serving.call(task)
        except Exception:
            if not serving.is_stopped:  # the next start sees to it, and nothing is written after the last backup
                Job.objects.filter(pk=job_id, state=Job.State.RUNNING).update(state=Job.State.INTERRUPTED)


def _perform(job_id: UUID, work: Work, *args: object) -> None:
    job = Job.objects.filter(pk=job_id)

    def report(done: int, total: int) -> None:
        with steps.step():
            job.update(done=done, total=total)

    try:
        state, said = Job.State.DONE, work(*args, progress=_now_and_then(report, REPORT_SECONDS))
    except Refused as refusal:
        state, said = Job.State.FAILED, str(refusal)
    except Exception as error:
        logger.exception("Long work failed.")
        is_trouble = isinstance(error, OperationalError | InterfaceError)
        fault = _("Something went wrong, but nothing is left half done.")
        state, said = Job.State.FAILED, trouble_message(error) if is_trouble else fault
    job.update(state=state, message=said)


async def watch() -> None:
    """Keep workers for as long as the server runs, and finish what a dead process has left."""
    serving = workers.serving = workers.serving or workers.Workers()
    pause, tried = TIDY_SECONDS, list[UUID]()
    try:
        while True:
            left = await asyncio.to_thread(_tidy_up, serving) if await in_database(_is_untidy) else []
            pause = min(pause * 2, SLOWEST_TIDY_SECONDS) if left and left == tried else TIDY_SECONDS
            tried = left
            await asyncio.sleep(pause)
    except asyncio.CancelledError:
        serving.stop()
        raise


def _is_untidy() -> bool:
    jobs = Job.objects.filter(state=Job.State.RUNNING) | Job.objects.filter(created_at__lt=timezone.now() - KEPT_FOR)
    return Chore.objects.exists() or jobs.exists()


def _tidy_up(serving: workers.Workers) -> list[UUID]:
    """Returns the chores that it took on."""
    with site_lock(steps.AT_WORK, wait=False) as nobody_is_at_work, closing(connection):
        if not nobody_is_at_work:
            return []
        Job.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
        Job.objects.filter(state=Job.State.RUNNING).update(state=Job.State.INTERRUPTED)
        left = list(Chore.objects.order_by("created_at").values_list("pk", flat=True))
    if left:
        with site_lock(steps.AT_WORK, shared=True), suppress(workers.Interrupted):
            serving.call(workers.packed(partial(steps.do_chores, left)))
    return left
