"""A score as people type it: a number, a sum such as 15+10+4, or a dash for someone who did not play."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.ledger.score_sheet import ABSENT, EMPTY, Mark

MAX_LENGTH = 200
MAX_SCORE = 9999
DASHES = str.maketrans("–—−", "---")
SUM = re.compile(r"[+-]?[0-9]+([+-][0-9]+)*\+?")


def read_mark(text: str) -> Mark:
    """Raises `ValidationError`. A hand that costs nothing is empty, so 0 is going out."""
    typed = unicodedata.normalize("NFKC", text[: MAX_LENGTH + 1]).translate(DASHES).strip()
    if typed in ("", "-"):
        return ABSENT if typed else EMPTY
    terms = "".join(typed.split())
    # Without the second test, 15 10 would be read as 1510.
    if len(text) > MAX_LENGTH or re.search(r"[0-9]\s+[0-9]", typed) or not SUM.fullmatch(terms):
        raise ValidationError(_("“%(text)s” is not a number or a sum such as 15+10+4.") % {"text": typed[:30]})
    value = sum(map(int, re.findall(r"[+-]?[0-9]+", terms)))
    if abs(value) > MAX_SCORE:
        raise ValidationError(_("A score can be at most %(most)d.") % {"most": MAX_SCORE})
    return Mark(value, went_out=value == 0)


def show_mark(mark: Mark) -> str:
    return "–" if mark.absent else "" if mark.value is None else str(mark.value)
