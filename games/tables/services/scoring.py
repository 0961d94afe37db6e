"""What a move means for the ledger: a round scored, a game finished."""

from typing import Any

from accounts.models import Player
from games.ledger.kinds import Kind
from games.ledger.score_sheet import TOTAL, Mark
from games.ledger.services import entries
from games.ledger.services.games import close_game, record_round
from games.rules.kort_og_lang.moves import Knock
from games.tables.models import Stage
from games.tables.services.locking import LockedTable
from games.tables.storage.memory import Event
from games.tables.storage.records import record_json


def settle(sitting: LockedTable, before: Any) -> None:
    """Score the round if the move ended one, and finish the game if it is over or out of time."""
    state = sitting.state
    round_ended = len(state.scores) > len(before.scores)
    if round_ended:
        _score_round(sitting, before.turn)
    lap_ended = sitting.table.kind == Kind.ATHLETE and before.turn != 0 and state.turn == 0
    if state.phase == "over":
        finish(sitting)
    elif (lap_ended or state.phase == "deal") and is_out_of_time(sitting):
        finish(sitting, short=True)


def is_out_of_time(sitting: LockedTable) -> bool:
    game = sitting.table.game
    return bool(game and game.closes_at and game.closes_at.timestamp() <= sitting.now)


def finish(sitting: LockedTable, *, short: bool = False, by: Player | None = None) -> None:
    table = sitting.table
    sitting.store(stage=Stage.FINISHED, turn_version=sitting.version, checkpoint="")
    if table.game:
        if not sitting.state.scores:  # time ran out before the first medal, so all are level
            sheet = entries.lock(table.game)
            entries.write(sheet, [(cell, Mark(0)) for cell in sheet.line(TOTAL)])
        record = record_json(table)
        knockers = [move["seat"] for move in record["moves"] if move["move"] == Knock.name]
        counts = [{"knocks": knockers.count(seat)} for seat in range(len(record["players"]))]
        can_knock = table.kind == Kind.KORT_OG_LANG
        close_game(table.game, short=short, by=by, record=record, counts=counts if can_knock else ())


def _score_round(sitting: LockedTable, mover: int) -> None:
    table, state = sitting.table, sitting.state
    is_rummy = table.kind == Kind.KORT_OG_LANG
    out = None if is_rummy and state.hands[mover] else mover
    if is_rummy:
        sitting.log(Event("nobody_out") if out is None else Event("out", out))
    if table.game:
        record_round(
            table.game, len(state.scores), state.scores[-1], contract=state.round if is_rummy else None, out=out
        )
