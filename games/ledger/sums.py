"""A score as people type it: a number, a sum such as 15+10+4, or a dash for someone who did not play."""

import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_LENGTH = 200
MAX_SCORE = 9999
DASHES = str.maketrans("–—−", "---")


class Mark(NamedTuple):
    """What a cell says. The default is an empty cell."""

    value: int | None = None
    went_out: bool = False
    absent: bool = False

    @property
    def filled(self) -> bool:
        return self.absent or self.value is not None


EMPTY = Mark()
ABSENT = Mark(absent=True)


def add_up(text: str, value_of: Callable[[str], Decimal | int | None]) -> Decimal | int | None:
    """The value of a sum such as `15+10-4`, or None if `value_of` cannot read one of its terms."""
    total: Decimal | int = 0
    for term in re.split(r"(?<=[^e])(?=[+-])", text.removesuffix("+")):  # the sign in 1e+3 starts no term
        if (value := value_of(term.lstrip("+").removeprefix("-").strip())) is None:
            return None
        total += -value if term.startswith("-") else value
    return total


def read_mark(text: str, out_score: int | None = 0, most: int = MAX_SCORE) -> Mark:
    """Raises `ValidationError`. Whoever scores `out_score` went out."""
    typed = unicodedata.normalize("NFKC", text[: MAX_LENGTH + 1]).translate(DASHES).strip()
    if typed in ("", "-"):
        return ABSENT if typed else EMPTY
    value = add_up(typed, lambda term: int(term) if term.isascii() and term.isdigit() else None)
    if len(text) > MAX_LENGTH or value is None:
        raise ValidationError(_("“%(text)s” is not a number or a sum such as 15+10+4.") % {"text": typed[:30]})
    if not -most <= value <= most:
        raise ValidationError(_("A score can be at most %(most)d.") % {"most": most})
    return Mark(int(value), went_out=value == out_score)


def show_mark(mark: Mark) -> str:
    return "–" if mark.absent else "" if mark.value is None else str(mark.value)
