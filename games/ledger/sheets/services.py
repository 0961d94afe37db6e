"""Bringing a file's games into the ledger, and taking them out again."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import Family, Player
from config.runtime.jobs.steps import Progress, step, undertaking
from config.runtime.models import Job
from config.runtime.refusal import Refused
from games.ledger.models import Amendment, Game
from games.ledger.services.corrections import undo, void_games
from games.ledger.sheets import limits
from games.ledger.sheets.adding import Adding, Corrections, Matches
from games.ledger.sheets.models import Import
from games.ledger.sheets.reading import ReadGame
from games.ledger.sheets.reading.text import tidy


@transaction.atomic
def start_import(family: Family, name: str, content: bytes, *, by: Player | None) -> Import:
    """Keep the file while it is previewed. Drafts that were left behind make room."""
    drafts = Import.objects.filter(finished_at=None)
    drafts.filter(created_at__lt=timezone.now() - timedelta(days=1)).only("pk").delete()
    oldest = drafts.filter(family=family).order_by("-pk").values_list("pk", flat=True)[limits.DRAFTS - 1 :]
    drafts.filter(pk__in=list(oldest)).only("pk").delete()
    return Import.objects.create(family=family, name=tidy(name)[:100], content=content, author=by)


def save_answers(draft: Import, answers: Mapping[str, str]) -> None:
    draft.answers |= answers
    draft.save(update_fields=["answers"])


def remember_layout(record: Import, layout: Mapping[str, str]) -> None:
    """It counts for the family's later imports once this one is finished, and until it is undone."""
    record.layout = dict(layout)
    record.save(update_fields=["layout"])


def finish_import(
    draft: Import,
    games: Sequence[ReadGame],
    *,
    matches: Matches | None = None,
    progress: Progress | None = None,
    corrections: Corrections = (),
) -> Import:
    """Add all the games that are new, or none. A name without a match is looked up, or becomes a player."""
    return Adding(draft, games, matches or {}, corrections, progress).finish()


def import_games(
    family: Family | None,
    name: str,
    games: Sequence[ReadGame],
    *,
    progress: Progress | None = None,
    corrections: Corrections = (),
    new_family: str = "",
) -> Import:
    """An import without a preview. With no `family`, one called `new_family` appears together with the games."""
    draft = Import(family=family or Family(name=names.tidy(new_family)), name=tidy(name)[:100])
    return finish_import(draft, games, progress=progress, corrections=corrections)


def undo_import(done: Import, *, by: Player | None, progress: Progress | None = None) -> int:
    """Void the import's games, and return how many. The file can then be imported afresh."""
    reason = _("The import was undone.")
    with undertaking(progress), step():
        standing = Import.objects.filter(pk=done.pk, undone_at=None).exclude(finished_at=None)
        if not standing.update(undone_at=timezone.now()):
            return 0
        for correction in done.corrections:
            with suppress(Refused), transaction.atomic():  # what has been corrected again since is left so
                for amendment in Amendment.objects.filter(pk__in=correction["amendments"]).reverse():
                    undo(amendment, by=by, reason=reason)
                Game.objects.filter(pk=correction["game"]).update(source_key=correction["source_key"])
        ids = Import.games.through.objects.filter(import_id=done.pk).values_list("game_id", flat=True)
        return void_games(done.family, ids, by=by, reason=reason)


def job_key(import_id: int) -> str:
    return f"import:{import_id}"


def under_way(family: Family, adult: Player) -> list[tuple[Import, Job]]:
    """The family's imports that are being written for this adult, to whom alone a job's page opens."""
    drafts = {job_key(draft.pk): draft for draft in Import.objects.filter(family=family, finished_at=None).only("name")}
    running = Job.objects.filter(key__in=drafts, owner=adult.user_id, state=Job.State.RUNNING)
    return [(drafts[job.key], job) for job in running.order_by("created_at")]


def latest_progress(import_id: int) -> dict[str, int]:
    """Empty unless its games are being written."""
    job = Job.objects.filter(key=job_key(import_id), state=Job.State.RUNNING).exclude(total=0).first()
    return {"done": job.done, "total": job.total} if job else {}
