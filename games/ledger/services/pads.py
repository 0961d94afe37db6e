"""Opening a score pad, joining and leaving it, and closing it. A missed round is an absence, never a zero."""

from collections.abc import Sequence
from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Family, Player
from config.runtime.refusal import Refused
from games.ledger.handicaps import as_house_rule, require_level
from games.ledger.models import Action, Game, Participant, Source, Status
from games.ledger.score_sheet import TOTAL, ScoreSheet
from games.ledger.services.entries import amend, ledger_changed, lock, refresh_results, write
from games.ledger.services.games import Occasion, abandon_game, close_game, open_game
from games.ledger.sums import ABSENT, EMPTY, Mark
from games.rules.reading import Json


@transaction.atomic
def open_pad(
    family: Family,
    kind: str,
    players: Sequence[Player],
    *,
    options: Json,
    occasion: Occasion | None = None,
    played_on: date | None = None,
    handicaps_of: Game | None = None,
) -> Game:
    """Begin a score pad. `played_on` is for a game that is entered afterwards.

    Those who played in the game `handicaps_of` keep the handicaps that they had there.
    """
    if handicaps_of:
        had = dict(handicaps_of.participants.values_list("player", "handicap"))
        options = options | as_house_rule(had.get(player.pk, 0) for player in players)
    game = open_game(family, kind, players, source=Source.PAD, options=options, occasion=occasion)
    if played_on:
        game.played_on = played_on
        game.save(update_fields=["played_on"])
    return game


def require_open(game: Game) -> None:
    if not game.is_open_pad:
        raise Refused(_("This game is over, so its pad is closed."))


def lock_open(game: Game) -> ScoreSheet:
    sheet = lock(game)
    require_open(game)
    return sheet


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


@transaction.atomic
def give_handicap(game: Game, participant_id: int, level: int) -> None:
    """Only before the player's first score, so that no total changes without an entry."""
    sheet = lock_open(game)
    seat = next((seat for seat in sheet.unscored if seat.pk == participant_id), None)
    if seat is None:
        raise Refused(_("A handicap is settled before the player's first score."))
    require_level(game.kind, level)
    Participant.objects.filter(pk=seat.pk).update(handicap=level)
    refresh_results(game)


@transaction.atomic
def finish_pad(game: Game, *, by: Player | None) -> None:
    """Rank the game on its finished rounds. If some are still to play, it is marked short."""
    sheet = lock_open(game)
    if sheet.finished_rows or sheet.whole:
        close_game(game, short=not sheet.whole, by=by)
    elif game.scoring.ends_mid_round and game.time_is_up:
        finish_with_totals(game, [None if seat.away else 0 for seat in sheet.participants], by=by)
    else:
        raise Refused(_("No round is finished yet, so there is nothing to rank."))


@transaction.atomic
def finish_with_totals(game: Game, totals: Sequence[int | None], *, by: Player | None) -> None:
    """Finish a game of which only the totals are known."""
    sheet = lock_open(game)
    if sheet.rows or len(totals) != len(sheet.participants):
        raise Refused(_("This game is being scored round by round."))
    write(sheet, zip(sheet.line(TOTAL), map(Mark, totals), strict=True), by)
    short = game.target is not None and max(total or 0 for total in totals) < game.target
    close_game(game, short=short, by=by)


@transaction.atomic
def abandon_pad(game: Game, *, by: Player | None) -> None:
    lock_open(game)
    abandon_game(game, by=by)


@transaction.atomic
def resume_pad(game: Game, *, by: Player | None) -> None:
    """Open the pad of a game that was ended early or abandoned. It gets its date anew when it ends."""
    if not lock(game).resumable:
        raise Refused(_("Only a score pad that was ended early or abandoned can be resumed."))
    dating = game.amendments.filter(action__in=[Action.ENDED_EARLY, Action.ABANDONED, Action.DATE]).last()
    chosen_day = dating.before["played_on"] if dating and dating.action != Action.DATE else game.played_on
    amend(game, Action.RESUMED, by, facts={"status": Status.OPEN, "short": False, "played_on": chosen_day})
    ledger_changed(game.family_id)
