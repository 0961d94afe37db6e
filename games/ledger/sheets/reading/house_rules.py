"""What the scores of an old game show of its length, so that it distorts no record."""

from django.utils.translation import gettext as _

from games.ledger.sheets.reading.interview import Interview
from games.ledger.sheets.reading.model import ReadGame
from games.ledger.sheets.reading.words import ATHLETE
from games.rules.kort_og_lang.contracts import CONTRACTS

MEDALS_TO_WIN = 5


def infer_house_rules(game: ReadGame, interview: Interview) -> None:
    if game.kind == ATHLETE:
        _medals(game, interview)
    elif game.rounds:
        _rounds(game, interview)


def _medals(game: ReadGame, interview: Interview) -> None:
    known = [total for total in game.totals if total is not None]
    if len(known) < len(game.seats):
        return
    most = max(known)
    if most > MEDALS_TO_WIN:
        interview.warn(_("Someone has %(count)d medals, though five end the game."), game.where, count=most)
    elif most < MEDALS_TO_WIN:
        game.short = True
        interview.warn(_("Nobody has five medals, so the game is marked as ended early."), game.where)


def _rounds(game: ReadGame, interview: Interview) -> None:
    played = sorted(played.contract for played in game.rounds if played.contract)
    if played == list(CONTRACTS):
        return
    if played == list(range(1, len(played) + 1)):
        game.short = True
        remark = _("The scores stop after round %(number)d, so the game is marked as ended early.")
        interview.warn(remark, game.where, number=len(played))
    else:
        game.options = {"rounds": played}
        remark = _("Only rounds %(rounds)s have scores. That is kept as a house rule.")
        interview.warn(remark, game.where, rounds=", ".join(map(str, played)))
