"""What looks odd on a score pad. Real tables have their own ways, so these are asked and never refused."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from hashlib import sha256

from django import forms
from django.utils.translation import gettext as _

from games.ledger.models import Game
from games.ledger.score_sheet import TOTAL, Cell, Marks, Row, ScoreSheet
from games.ledger.sums import EMPTY, Mark, show_mark


class Question(Exception):
    """An entry that is held back until whoever made it answers. Sent again with `topic` confirmed, it goes in."""

    def __init__(self, topic: str, text: str, *, yes: str, no: str) -> None:
        super().__init__(text)
        self.topic, self.text, self.yes, self.no = topic, text, yes, no


def ask(questions: Iterable[Question], confirmed: Collection[str]) -> None:
    for question in questions:
        if question.topic not in confirmed:
            raise question


class AskingForm(forms.Form):
    """Holds an odd entry back once: do not save it while it has `questions`. `ledger/questions.html` shows them."""

    asked_about = forms.CharField(required=False, widget=forms.HiddenInput)
    questions: Sequence[str] = ()

    def ask(self, questions: Iterable[str], *, about: object) -> None:
        """Call it from `clean`. Sending the form again is the answer, unless `about` or the questions have changed."""
        texts = [text for text in questions if text]
        asked = sha256(repr((about, texts)).encode()).hexdigest()
        if self.cleaned_data.get("asked_about") != asked:
            self.questions = texts
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data[self.add_prefix("asked_about")] = asked


def odd(topic: str, text: str) -> Question:
    return Question(topic, text, yes=_("Yes, save it"), no=_("No, change it"))


def about_overwriting(row: Row, cell: Cell, mark: Mark) -> Question:
    author = cell.standing.author if cell.standing else None
    words = {"name": cell.participant, "round": row.label, "theirs": show_mark(cell.mark), "yours": show_mark(mark)}
    return Question(
        f"overwrite {words['theirs']}",
        _("%(author)s has just written %(theirs)s for %(name)s in round %(round)d. Which is right?")
        % (words | {"author": author or _("Someone")}),
        yes=_("Use %(yours)s") % words if mark.filled else _("Rub it out"),
        no=_("Keep %(theirs)s") % words,
    )


def about_totals(game: Game, totals: Sequence[int | None]) -> str:
    """What is odd about a whole game's totals, if anything."""
    known = [total for total in totals if total is not None]
    if not known:
        return ""
    if min(known) < 0 and not game.scoring.below_zero:
        return _("A total is below zero. Save again if that is right.")
    return game.scoring.about_totals(game.options, known)


def about_correction(sheet: ScoreSheet, marks: Marks) -> Iterator[str]:
    """What the pad would have asked, had the corrected sheet been entered on it."""
    game, after = sheet.game, sheet.with_marks(marks)
    for (seat, line), mark in marks.items():
        if isinstance(line, int):
            before_it = after.with_marks({(seat, line): EMPTY})
            cell = before_it.cell(sheet.seats[seat], line)
            asked = game.scoring.about_score(game.options, before_it.row(line), cell, mark)
            yield from (question.text for question in asked)
    sets_totals = game.target or any(line == TOTAL for _seat, line in marks)
    if sets_totals and after.results.totals != sheet.results.totals:
        yield about_totals(game, after.results.totals)
