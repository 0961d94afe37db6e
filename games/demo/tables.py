"""Live tables, played move by move until someone has to put the phone down."""

from games.bots import LEVELS, choose
from games.catalog import Kind
from games.demo.cast import Cast
from games.tables.models import Table
from games.tables.services import moves
from games.tables.services.locking import LockedTable, lock_table
from games.tables.services.opening import open_started_table

TURNS_INTO_THE_ROUND = 4


def leave_in_play(cast: Cast, kind: str, players: list[str], rounds: int) -> None:
    seats = [name if name in LEVELS else cast.named(name) for name in players]
    table = open_started_table(cast.family, kind, seats, options={}, hints=True, host=cast.host)
    play_until(table, rounds, seats.index(cast.host))


def play_until(table: Table, rounds: int, seat: int) -> None:
    """Stop a few turns after `rounds` rounds, in a person's turn, where the table then waits."""
    with lock_table(table.pk) as sitting:
        while len(sitting.state.scores) < rounds or sitting.state.phase == "deal":
            _play_turn(sitting)
        for _ in range(TURNS_INTO_THE_ROUND if table.kind == Kind.KORT_OG_LANG else 0):
            _play_turn(sitting)
        while sitting.state.phase != "over" and (sitting.state.turn != seat or sitting.state.phase == "deal"):
            _play_turn(sitting)


def _play_turn(sitting: LockedTable) -> None:
    if sitting.state.phase == "deal":
        moves.deal(sitting)
    seat, rules = sitting.state.turn, sitting.table.rules
    while sitting.state.turn == seat and sitting.state.phase not in ("deal", "over"):
        for move in choose(rules.id, rules.view(sitting.state, seat), "normal", sitting.table.pk):
            sitting.remember(window_ends=0)  # nobody is going to knock
            moves.play(sitting, seat, [move])
