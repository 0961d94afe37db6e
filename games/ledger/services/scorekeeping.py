"""Entries on an open pad. Each names what its phone showed, so that nobody overwrites what they have not seen."""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from config.runtime.refusal import Refused
from games.ledger import questions
from games.ledger.errors import Question
from games.ledger.kinds import Kind
from games.ledger.models import Game, Participant
from games.ledger.score_sheet import ScoreSheet
from games.ledger.services.entries import lock, refresh_results, write
from games.ledger.services.games import close_game
from games.ledger.services.pads import require_open
from games.ledger.sums import ABSENT, EMPTY, Mark


def _ask(asked: Iterable[Question], confirmed: Collection[str]) -> None:
    for question in asked:
        if question.topic not in confirmed:
            raise question


def _participant(sheet: ScoreSheet, seat: int) -> Participant:
    for participant in sheet.participants:
        if participant.seat == seat:
            return participant
    raise Refused(_("That player is not in this game."))


@transaction.atomic
def enter_score(
    game: Game, number: int, seat: int, mark: Mark, *, seen: Mark = EMPTY, by: Player, confirmed: Collection[str] = ()
) -> None:
    """Write one player's score for a round of kort og lang. Raises `Question`; sending it twice changes nothing."""
    sheet = lock(game)
    if game.kind != Kind.KORT_OG_LANG or not game.contract_of(number):
        raise Refused(_("This game has no such round."))
    row, cell = sheet.row(number), sheet.cell(_participant(sheet, seat), number)
    if cell.mark == mark:
        return
    require_open(game)
    if cell.mark.filled and cell.mark != seen:
        _ask([questions.about_overwriting(row, cell, mark)], confirmed)
    _ask(questions.about_score(game, row, cell, mark), confirmed)
    absences = [(other, ABSENT) for other in row.cells if other.sits_out and other.participant != cell.participant]
    write(sheet, [(cell, mark), *absences], by)
    sheet = refresh_results(game)
    if game.time_is_up and not row.finished and sheet.row(number).finished:
        close_game(game, short=not sheet.played_out)


@transaction.atomic
def award_medal(
    game: Game, number: int, seat: int | None, *, seen: int | None = None, by: Player, confirmed: Collection[str] = ()
) -> None:
    """Give medal `number` to a seat, or to nobody to take it back. `seen` is the seat shown as holding it."""
    sheet = lock(game)
    awarded = sheet.last_number
    if game.kind != Kind.ATHLETE or number > awarded + 1:
        raise Refused(_("The medal before this one is missing."))
    if seat is None and number < awarded:
        raise Refused(_("Another medal has been won since. Only the last one can be taken back."))
    row, winner = sheet.row(number), None if seat is None else _participant(sheet, seat)
    holder = next((cell for cell in row.cells if cell.mark.went_out), None)
    if winner == (holder.participant if holder else None):
        return
    require_open(game)
    if holder and holder.participant.seat != seen:
        _ask([questions.about_medal(row, holder)], confirmed)
    if not holder and sheet.played_out:
        raise Refused(_("The game is already won."))
    marks = [
        Mark(1, went_out=True) if cell.participant == winner else ABSENT if cell.sits_out else Mark(0)
        for cell in row.cells
    ]
    write(sheet, zip(row.cells, marks if winner else [EMPTY] * len(marks), strict=True), by)
    refresh_results(game)
