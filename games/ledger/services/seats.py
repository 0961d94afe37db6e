"""Correcting who played. Scores belong to the seat, so they stay when its player changes."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from config.runtime.refusal import Refused
from games.ledger.models import Action, Amendment, Game, Participant
from games.ledger.score_sheet import ScoreSheet
from games.ledger.services.entries import amend, lock, mention, refresh_results, write
from games.ledger.sums import ABSENT


def reseat(
    sheet: ScoreSheet,
    seat: Participant,
    player: Player | None,
    by: Player | None,
    reason: str,
    *,
    swap_with: Participant | None = None,
    undoes: Amendment | None = None,
) -> Amendment:
    """Put the player in the seat. With nobody in it, the seat and its scores leave the sheet."""
    if player and player.family_id != sheet.game.family_id:
        raise Refused(_("That player is not in this family."))
    if player and any(held.player_id == player.pk for held in sheet.seats if held != swap_with):
        raise Refused(_("%(name)s is already in this game.") % {"name": player})
    if seat.bot_level:
        raise Refused(_("A computer player's seat cannot be changed."))
    if player is None and len(sheet.participants) <= sheet.game.scoring.players[0]:
        raise Refused(_("A game needs at least two players."))
    amendment = amend(
        sheet.game,
        Action.PLAYERS,
        by,
        reason,
        participant=seat,
        swapped_with=swap_with,
        old_player=mention(seat.player),
        new_player=mention(player),
        undoes=undoes,
    )
    if swap_with:
        Participant.objects.filter(pk=swap_with.pk).update(player=seat.player)
    Participant.objects.filter(pk=seat.pk).update(player=player, removed=player is None)
    return amendment


@transaction.atomic
def replace_participant(game: Game, seat: int, player: Player, *, by: Player | None, reason: str = "") -> Amendment:
    """Give a seat and its scores to another player. If that player has a seat already, the two swap."""
    sheet = lock(game)
    other = next((held for held in sheet.seats if held.player_id == player.pk and held.seat != seat), None)
    amendment = reseat(sheet, sheet.seats[seat], player, by, reason, swap_with=other)
    refresh_results(game)
    return amendment


def new_seat(sheet: ScoreSheet) -> Participant:
    most = sheet.game.scoring.players[-1]
    if len(sheet.participants) >= most:
        raise Refused(_("This game takes at most %(count)d players.") % {"count": most})
    return Participant.objects.create(game=sheet.game, seat=len(sheet.seats))


@transaction.atomic
def add_participant(game: Game, player: Player, *, by: Player | None, reason: str) -> Amendment:
    """Add someone who was forgotten, as absent from every round until those scores are corrected too."""
    sheet = lock(game)
    seat = new_seat(sheet)
    write(sheet, [(sheet.cell(seat, number), ABSENT) for number in sheet.rounds], by)
    amendment = reseat(sheet, seat, player, by, reason)
    refresh_results(game)
    return amendment


@transaction.atomic
def remove_participant(game: Game, seat: int, *, by: Player | None, reason: str) -> Amendment:
    """Take someone who never played off the sheet."""
    sheet = lock(game)
    amendment = reseat(sheet, sheet.seats[seat], None, by, reason)
    refresh_results(game)
    return amendment
