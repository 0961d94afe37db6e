"""Getting up from a table."""

from django.db import transaction

from accounts.models import Player
from games.tables.models import Stage, Table
from games.tables.services import lobby, seating
from games.tables.services.locking import lock_table


@transaction.atomic
def leave_table(table: Table, player: Player) -> None:
    """In a lobby the seat goes. In a game the computer takes it over, so that the others can finish."""
    table = Table.objects.select_for_update().get(pk=table.pk)
    for seat in table.seats.filter(player=player):
        if table.stage == Stage.LOBBY:
            lobby.leave(table, seat.pk)
        else:
            with lock_table(table.pk) as sitting:
                seating.hand_to_robot(sitting, seat.number)
