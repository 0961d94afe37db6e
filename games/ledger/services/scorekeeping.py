"""Entries on an open pad. Each names what its phone showed, so that nobody overwrites what they have not seen."""

from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from config.runtime.refusal import Refused
from games.ledger import questions
from games.ledger.models import Game, Participant
from games.ledger.score_sheet import ScoreSheet
from games.ledger.services.entries import lock, refresh_results, write
from games.ledger.services.games import close_game
from games.ledger.services.pads import require_open
from games.ledger.sums import ABSENT, EMPTY, Mark


def participant_in(sheet: ScoreSheet, seat: int) -> Participant:
    for participant in sheet.participants:
        if participant.seat == seat:
            return participant
    raise Refused(_("That player is not in this game."))


@transaction.atomic
def enter_score(
    game: Game, number: int, seat: int, mark: Mark, *, seen: Mark = EMPTY, by: Player, confirmed: Collection[str] = ()
) -> None:
    """Write one player's score for a round. Raises `Question`; sending it twice changes nothing."""
    sheet = lock(game)
    if number not in game.scoring.open_rounds(sheet):
        raise Refused(_("This game has no such round."))
    row, cell = sheet.row(number), sheet.cell(participant_in(sheet, seat), number)
    if cell.mark == mark:
        return
    require_open(game)
    if cell.mark.filled and cell.mark != seen:
        questions.ask([questions.about_overwriting(row, cell, mark)], confirmed)
    questions.ask(game.scoring.about_score(game.options, row, cell, mark), confirmed)
    absences = [(other, ABSENT) for other in row.cells if other.sits_out and other.participant != cell.participant]
    write(sheet, [(cell, mark), *absences], by)
    sheet = refresh_results(game)
    if game.time_is_up and not row.finished and sheet.row(number).finished:
        close_game(game, short=not sheet.whole)
