"""Ending a game before its time."""

from accounts.models import Player
from games.ledger.services.games import abandon_game
from games.tables.models import Stage, Table
from games.tables.services import scoring
from games.tables.services.locking import LockedTable, lock_table
from games.tables.storage.records import record_json


def end_early(table: Table, by: Player | None) -> None:
    """Rank the game on its finished rounds. With none, there is nothing to rank, and it is abandoned."""
    with lock_table(table.pk) as sitting:
        stop(sitting, by, keep_scores=True)


def abandon(table: Table, by: Player | None) -> None:
    with lock_table(table.pk) as sitting:
        stop(sitting, by, keep_scores=False)


def stop(sitting: LockedTable, by: Player | None, *, keep_scores: bool) -> None:
    table = sitting.table
    if table.stage != Stage.PLAYING:
        return
    if keep_scores and sitting.state.scores:
        scoring.finish(sitting, short=True, by=by)
        return
    sitting.store(stage=Stage.ABANDONED, turn_version=sitting.version, checkpoint="")
    if table.game:
        abandon_game(table.game, by=by, record=record_json(table))
