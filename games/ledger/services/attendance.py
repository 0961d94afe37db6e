"""Joining and leaving a score pad between rounds. A missed round is an absence, never a zero."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from config.runtime.refusal import Refused
from games.ledger.models import Game, Participant
from games.ledger.services.entries import refresh_results, write
from games.ledger.services.pads import lock_open
from games.ledger.sums import ABSENT, EMPTY


@transaction.atomic
def join(game: Game, player: Player, *, by: Player) -> None:
    """Seat a newcomer last, or bring back someone who left, from the round in hand."""
    sheet = lock_open(game)
    seat = next((seat for seat in sheet.participants if seat.player == player), None)
    if seat and not seat.away:
        return
    most = game.scoring.players[-1]
    if sum(not other.away for other in sheet.participants) >= most:
        raise Refused(_("This game takes at most %(count)d players.") % {"count": most})
    finished = {row.number for row in sheet.finished_rows}
    if seat:
        Participant.objects.filter(pk=seat.pk).update(away=False)
        to_play = (sheet.cell(seat, number) for number in sheet.rounds.keys() - finished)
        write(sheet, [(cell, EMPTY) for cell in to_play if cell.mark.absent], by)
    else:
        seat = Participant.objects.create(game=game, seat=len(sheet.seats), player=player)
        write(sheet, [(sheet.cell(seat, number), ABSENT) for number in finished], by)
    refresh_results(game)


@transaction.atomic
def leave(game: Game, player: Player, *, by: Player) -> None:
    sheet = lock_open(game)
    present = [seat for seat in sheet.participants if not seat.away]
    seat = next((seat for seat in present if seat.player == player), None)
    if seat is None:
        return
    if len(present) <= game.scoring.players[0]:
        raise Refused(_("A game needs at least two players. End it instead."))
    Participant.objects.filter(pk=seat.pk).update(away=True)
    begun = (sheet.cell(seat, row.number) for row in sheet.rows)
    write(sheet, [(cell, ABSENT) for cell in begun if not cell.mark.filled], by)
    refresh_results(game)
