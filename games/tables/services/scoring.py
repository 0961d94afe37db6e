"""What a move means for the ledger: a round scored, a game finished."""

from typing import Any

from accounts.models import Player
from games.ledger.score_sheet import TOTAL, ScoreSheet
from games.ledger.services import entries
from games.ledger.services.games import close_game, played_sheet, record_round
from games.ledger.sums import Mark
from games.tables.models import Stage
from games.tables.services.locking import LockedTable
from games.tables.storage.records import record_json


def settle(sitting: LockedTable, before: Any) -> None:
    """Score the round if the move ended one, and finish the game if it is over or out of time."""
    state = sitting.state
    sheet = _score_round(sitting, before) if len(state.scores) > len(before.scores) else None
    if state.phase == "over":
        _finish(sitting, sheet)
    elif sitting.table.play.may_end_on_time(before, state) and is_out_of_time(sitting):
        finish(sitting, short=True)


def is_out_of_time(sitting: LockedTable) -> bool:
    game = sitting.table.game
    return bool(game and game.closes_at and game.closes_at.timestamp() <= sitting.now)


def finish(sitting: LockedTable, *, short: bool = False, by: Player | None = None) -> None:
    if sitting.table.game and not sitting.state.scores:  # time ran out in the first round, so all are level
        sheet = entries.lock(sitting.table.game)
        entries.write(sheet, [(cell, Mark(0)) for cell in sheet.line(TOTAL)])
    _finish(sitting, None, short=short, by=by)


def _finish(sitting: LockedTable, sheet: ScoreSheet | None, *, short: bool = False, by: Player | None = None) -> None:
    table = sitting.table
    sitting.store(stage=Stage.FINISHED, turn_version=sitting.version, checkpoint="")
    if table.game:
        record = record_json(table, len(sitting.flow.robots))
        close_game(table.game, short=short, by=by, record=record, counts=table.play.counts(record), sheet=sheet)


def _score_round(sitting: LockedTable, before: Any) -> ScoreSheet | None:
    table, scores = sitting.table, sitting.state.scores
    end = table.play.round_end(before, sitting.state)
    if table.game_id is None:
        return None
    sheet = played_sheet(table.game_id, scores)
    table.game = sheet.game
    points = scores[-1]
    if sheet.game.with_handicaps:
        points = tuple(sheet.game.scoring.handicaps.points(table.rules.view(sitting.state, None)))
        sitting.remember(points=(*sitting.flow.points, points))
    record_round(sheet.game, len(scores), points, contract=end.contract, out=end.out, sheet=sheet)
    return sheet
