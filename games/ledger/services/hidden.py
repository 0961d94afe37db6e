"""Hidden families, which let much appear or vanish at once.

What is to appear is written in steps into a hidden family, a stage, and handed over by the last. A family that is
to vanish is hidden first and deleted in steps. Either way, whatever stays hidden is swept away.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.apps import apps
from django.db import connection
from django.utils import timezone

from accounts.models import Family, FamilyOwned, Invitation, Key, PairedTv, SharedDevice
from accounts.services import tvs
from config.runtime.jobs.steps import Progress, batches, chore, owe, step, undertaking
from games.ledger.append_only import erasing
from games.ledger.models import Game, Source
from games.ledger.models.game import STAGED
from games.ledger.services.entries import ledger_changed


@contextmanager
def staging(like: Family) -> Iterator[Family]:
    """A stage with the family's name and time zone. Its games must be `STAGED`, since they seat real players."""
    with undertaking():
        with step():
            stage = Family.objects.create(name=like.name, time_zone=like.time_zone, is_hidden=True)
            owe(sweep, stage.pk)
        yield stage


def hand_over(stage: Family, family: Family, **of_games: object) -> None:
    """Part of the last step: all on the stage becomes the family's, and its games get these values."""
    Game.with_staged.filter(family=stage, status=STAGED).update(family=family, **of_games)
    for model in _owned_models():
        model._base_manager.filter(family=stage).update(family=family)
    ledger_changed(family.pk)


def erase_family(family: Family, *, progress: Progress | None = None) -> None:
    """Delete a family with everything that it owns: the one deliberate way past the append-only triggers."""
    with undertaking(progress), step():
        Family.objects.filter(pk=family.pk).update(is_hidden=True)
        family.players.update(user=None, left_at=timezone.now())
        Key.objects.filter(issued_by__family=family).delete()
        for way_in in (Invitation, SharedDevice):
            way_in.objects.filter(family=family).delete()
        for tv in PairedTv.objects.filter(family=family):
            tvs.revoke(tv)
        owe(sweep, family.pk)


@chore
def sweep(family_id: int, *, progress: Progress | None = None) -> None:
    hidden = Family.with_hidden.filter(pk=family_id, is_hidden=True)
    if not hidden.exists():
        return
    for model in _owned_models():
        if model._meta.app_label not in ("accounts", "ledger"):  # tables, tournaments and the like rest on the games
            owned = model._base_manager.filter(family_id=family_id)
            for batch in batches(list(owned.values_list("pk", flat=True))):
                with step():
                    owned.filter(pk__in=batch).delete()
    games = Game.with_staged.filter(family_id=family_id)
    # The heaviest first, so that a batch is never much more work than the one that gave its size.
    ids = [pk for pk, source in sorted(games.values_list("pk", "source"), key=lambda game: game[1] != Source.LIVE)]
    for batch in batches(ids, least=10, progress=progress):
        with step(), erasing():
            _delete_games(list(games.filter(pk__in=batch).values_list("pk", flat=True)))
    with step():
        hidden.delete()


def _delete_games(ids: list[int]) -> None:
    if not ids:
        return
    games = ", ".join(["%s"] * len(ids))
    seats = f"SELECT id FROM ledger_participant WHERE game_id IN ({games})"
    with connection.cursor() as cursor:
        # Left to the cascade, every entry would first be loaded into memory.
        cursor.execute(f"DELETE FROM ledger_score WHERE participant_id IN ({seats})", ids)
        for table in ("ledger_round", "ledger_amendment", "ledger_participant"):
            cursor.execute(f"DELETE FROM {table} WHERE game_id IN ({games})", ids)
    Game.with_staged.filter(pk__in=ids).only("pk").delete()


def _owned_models() -> list[type[FamilyOwned]]:
    """Those of the higher apps first."""
    return [model for model in reversed(apps.get_models()) if issubclass(model, FamilyOwned)]
