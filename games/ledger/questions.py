"""What looks odd on a score pad. Real tables have their own ways, so these are asked and never refused."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from games.ledger.errors import Question
from games.ledger.kinds import Kind
from games.ledger.models import Game
from games.ledger.score_sheet import TOTAL, Cell, Marks, Row, ScoreSheet
from games.ledger.sums import EMPTY, Mark, show_mark
from games.rules.kort_og_lang.cards import POINTS
from games.rules.kort_og_lang.contracts import ALL_AT_ONCE_ROUND, CONTRACTS


def _odd(topic: str, text: str) -> Question:
    return Question(topic, text, yes=_("Yes, save it"), no=_("No, change it"))


def about_score(game: Game, row: Row, cell: Cell, mark: Mark) -> Iterator[Question]:
    words = {"name": cell.participant, "round": row.contract or row.number, "score": mark.value}
    if mark.value and row.contract:
        costs = (*POINTS.values(), game.options["joker_points"])
        dealt = CONTRACTS[row.contract].cards
        # In the last round nobody lays down without going out, so the others hold at least what they were dealt.
        least = min(costs) * dealt if row.contract == ALL_AT_ONCE_ROUND else min(filter(None, costs))
        if mark.value < least:
            yield _odd(
                "low", _("No hand in round %(round)d costs as little as %(score)d. Is it right for %(name)s?") % words
            )
        elif mark.value > max(costs) * dealt:
            yield _odd(
                "high",
                _("%(score)d is more than the cards dealt in round %(round)d can cost. Is it right for %(name)s?")
                % words,
            )
    others = [other for other in row.cells if other.participant != cell.participant]
    out = next((other.participant for other in others if other.mark.went_out), None)
    if out and mark.went_out:
        yield _odd(
            "two out", _("%(other)s already went out in round %(round)d. Did %(name)s too?") % (words | {"other": out})
        )
    completes = mark.value is not None and not row.finished and all(other.mark.filled for other in others)
    if completes and not out and not mark.went_out:
        yield _odd("nobody out", _("Nobody went out in round %(round)d. Is %(score)d right for %(name)s?") % words)


def about_overwriting(row: Row, cell: Cell, mark: Mark) -> Question:
    author = cell.standing.author if cell.standing else None
    words = {"name": cell.participant, "round": row.contract, "theirs": show_mark(cell.mark), "yours": show_mark(mark)}
    return Question(
        f"overwrite {words['theirs']}",
        _("%(author)s has just written %(theirs)s for %(name)s in round %(round)d. Which is right?")
        % (words | {"author": author or _("Someone")}),
        yes=_("Use %(yours)s") % words if mark.filled else _("Rub it out"),
        no=_("Keep %(theirs)s") % words,
    )


def about_medal(row: Row, holder: Cell) -> Question:
    words = {"number": row.number, "name": holder.participant}
    return Question(
        f"overwrite {holder.participant.seat}",
        _("Medal %(number)d has just been given to %(name)s on another device. Which is right?") % words,
        yes=_("Use mine"),
        no=_("%(name)s keeps it") % words,
    )


def about_totals(game: Game, totals: Sequence[int | None]) -> str:
    """What is odd about a whole game's totals, if anything."""
    known = [total for total in totals if total is not None]
    if not known:
        return ""
    if min(known) < 0:
        return _("A total is below zero. Save again if that is right.")
    medals: int = game.options.get("medals", 0)
    if game.kind == Kind.ATHLETE and (max(known) != medals or known.count(medals) > 1):
        text = _("A whole game ends when one player has %(medals)d medals. Save again if these totals are right.")
        short = _("It is then marked as a short game.") if max(known) < medals else ""
        return f"{text % {'medals': medals}} {short}".strip()
    return ""


def about_correction(sheet: ScoreSheet, marks: Marks) -> Iterator[str]:
    """What the pad would have asked, had the corrected sheet been entered on it."""
    game, after = sheet.game, sheet.with_marks(marks)
    for (seat, line), mark in marks.items():
        if isinstance(line, int) and game.kind == Kind.KORT_OG_LANG:
            before_it = after.with_marks({(seat, line): EMPTY})
            cell = before_it.cell(sheet.seats[seat], line)
            yield from (question.text for question in about_score(game, before_it.row(line), cell, mark))
    sets_totals = game.kind == Kind.ATHLETE or any(line == TOTAL for _seat, line in marks)
    if sets_totals and after.results.totals != sheet.results.totals:
        yield about_totals(game, after.results.totals)
