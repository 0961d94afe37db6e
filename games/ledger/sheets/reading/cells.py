"""What a cell looks like, and the score in it."""

import re
from enum import Enum, auto
from functools import lru_cache

from django.utils.translation import gettext as _

from games.ledger.sheets import limits
from games.ledger.sheets.reading.dates import looks_like_date
from games.ledger.sheets.reading.errors import Unreadable, excerpt
from games.ledger.sheets.reading.grid import Place
from games.ledger.sheets.reading.interview import Interview
from games.ledger.sheets.reading.labels import round_label
from games.ledger.sheets.reading.text import FORMULA_SIGNS, arithmetic, fold, is_dash, whole_number
from games.ledger.sheets.reading.words import ATHLETE, MEDAL_MARKS, WENT_OUT, game_named, heading

MEDALS_IN_THE_BOX = 25


class Empty(Enum):
    BLANK = auto()
    DASH = auto()


Cell = int | Empty


@lru_cache(maxsize=4096)
def is_score(text: str) -> bool:
    """Whether the cell is meant as a score, even one that will be refused."""
    if is_dash(text) or text.casefold() in MEDAL_MARKS or (text.startswith("#") and text.endswith("!")):
        return True
    return not text.startswith(FORMULA_SIGNS) and arithmetic(text) is not None and not looks_like_date(text)


@lru_cache(maxsize=4096)
def is_name(text: str) -> bool:
    if text in ("X", "I"):  # a player's initial, or a mark for a medal
        return True
    if not text or is_score(text) or heading(text) or game_named(text) or looks_like_date(text):
        return False
    if not fold(text) and text.isascii():
        return False
    # A short word such as K or Vi is more likely a player than a round.
    return not (round_label(text) and re.search(r"\d|.{4}", text))


def highest_score(kind: str) -> int:
    return MEDALS_IN_THE_BOX if kind == ATHLETE else limits.POINTS


def read_score(text: str, kind: str, name: str, place: Place, interview: Interview) -> Cell:
    if not text:
        return Empty.BLANK
    value = whole_number(text)
    if value is None:
        if is_dash(text) or text.casefold() in WENT_OUT:
            return Empty.DASH
        if kind == ATHLETE and (medals := _tally(text)):
            return medals
        raise no_score(name, text, place)
    if abs(value) > limits.POINTS:
        raise no_score(name, text, place)
    if kind == ATHLETE and not 0 <= value <= MEDALS_IN_THE_BOX:
        problem = _("%(name)s cannot have %(count)d medals. Is this really Athlete of the Year?")
        raise Unreadable(problem % {"name": name, "count": value}, place)
    if value < 0 and "negative" not in interview.questions:
        question = _("%(name)s has %(score)d points, and the rules give no score below zero. Is it right?")
        choices = {"keep": _("Yes, keep scores below zero")}
        interview.ask("negative", question % {"name": name, "score": value}, choices, place)
    return value


def no_score(name: str, text: object, place: Place) -> Unreadable:
    if str(text).startswith("="):
        problem = _("%(name)s has the formula “%(text)s” without a result. Open the file and save it again.")
    else:
        problem = _("%(name)s has “%(text)s”, which is not a score.")
    return Unreadable(problem % {"name": name, "text": excerpt(text)}, place)


def number(cell: Cell) -> int:
    return cell if isinstance(cell, int) else 0


def _tally(text: str) -> int:
    marks = text.casefold().replace(" ", "").replace("\ufe0f", "")
    return len(marks) if len(marks) <= 5 and set(marks) <= MEDAL_MARKS else 0
