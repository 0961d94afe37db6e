import re
from datetime import date
from typing import Any, Self

from django import forms
from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Family, Player
from games.ledger.models import Game
from games.ledger.score_sheet import TOTAL, Line
from games.ledger.sums import MAX_SCORE, Mark, read_mark, show_mark

EARLIEST_DAY = date(1900, 1, 1)


class MarkField(forms.Field):
    """A number, a sum or a dash, cleaned to a `Mark`."""

    widget = forms.TextInput(attrs={"inputmode": "tel", "autocomplete": "off"})  # the one number pad with a plus

    def __init__(self, *, out_score: int | None = 0, most: int = MAX_SCORE, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)
        self.out_score, self.most = out_score, most

    @classmethod
    def on_sheet(cls, game: Game, line: Line, **kwargs: Any) -> Self:
        side = game.scoring
        most = max(MAX_SCORE, side.highest_total(game.options)) if line == TOTAL else MAX_SCORE
        field = cls(out_score=side.out_score, most=most, **kwargs)
        if side.below_zero:
            field.widget.attrs["inputmode"] = "text"  # no number pad on a phone has a minus
        return field

    def prepare_value(self, value: Any) -> Any:
        return show_mark(value) if isinstance(value, Mark) else value

    def to_python(self, value: Any) -> Mark:
        return value if isinstance(value, Mark) else read_mark(value or "", self.out_score, self.most)


class DayField(forms.DateField):
    """The day on which a game was played."""

    widget = forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d")

    def validate(self, value: date | None) -> None:
        super().validate(value)
        if value and not EARLIEST_DAY <= value <= timezone.localdate():
            raise forms.ValidationError(_("Choose a day from 1900 up to today."))


def players_of(family: Family) -> QuerySet[Player]:
    return Player.objects.filter(family=family).order_by("name", "pk")


def read_handicap(pressed: str) -> tuple[int, int]:
    """The seat's id and the level, from a button in `ledger/handicap_choices.html`."""
    if not (found := re.fullmatch(r"([0-9]{1,9}) ([0-9])", pressed)):
        raise BadRequest
    return int(found[1]), int(found[2])
