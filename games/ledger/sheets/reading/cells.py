"""What a cell holds: a score, a name or the label of a round."""

import re
import unicodedata
from enum import Enum, auto
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.catalog import GAME_TYPES
from games.ledger.sheets import limits
from games.ledger.sheets.reading.dates import is_day_and_month, looks_like_date
from games.ledger.sheets.reading.errors import Unreadable, excerpt
from games.ledger.sheets.reading.grid import Place
from games.ledger.sheets.reading.model import standard_rounds
from games.ledger.sheets.reading.text import FORMULA_SIGNS, arithmetic, bare_words, is_dash, remembered, whole_number
from games.ledger.sheets.reading.words import (
    NOT_PLAYED,
    TICKS,
    WENT_OUT,
    Heading,
    game_named,
    heading,
    stem,
    taken_apart,
)

_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_ROUND = "round|runde|runda|rond|omgang|omg|rnd|rd|r|giv|deal|hand"
_NUMBER_FIRST = re.compile(r"(\D{0,10}\d\d?)(?:\s*[.:)(–-]\s*|\s+(?=\d))(.+)")
_TIME = re.compile(r"\d\d?(?::\d\d){1,2}")
_CARDS = re.compile(r"(\d\d?)(?: ?(?:kort|cards))?")


class Empty(Enum):
    BLANK = auto()
    DASH = auto()


Cell = int | Empty


@remembered
def is_score(text: str) -> bool:
    """Whether the cell is meant as a score, even one that will be refused."""
    if is_dash(text) or text.casefold() in TICKS | NOT_PLAYED or (text.startswith("#") and text.endswith("!")):
        return True
    return not text.startswith(FORMULA_SIGNS) and not looks_like_date(text) and arithmetic(text) is not None


@remembered
def is_name(text: str) -> bool:
    if text in ("X", "I"):  # a player's initial, or a tick
        return True
    if not text or looks_like_date(text) or is_score(text) or heading(text) or game_named(text):
        return False
    if not bare_words(text) and text.isascii():
        return False
    # A short word such as K or Vi is more likely a player than a round.
    return not (round_label(text) and re.search(r"\d|.{4}", text))


@remembered
def is_odd_name(text: str) -> bool:
    """Whether it has digits, brackets or symbols, as `Pott (kr)` has and people's names seldom do."""
    return any(unicodedata.category(char)[0] not in "LM" and char not in " -.'’" for char in text.rstrip(":"))


def is_time(text: str) -> bool:
    return bool(_TIME.fullmatch(text))


def read_cell(text: str, name: str, place: Place) -> Cell:
    """The cell as any game reads it. `Importing.read_score` adds the game's own checks."""
    if (value := whole_number(text)) is not None and abs(value) <= limits.POINTS:
        return value
    if not text or text.casefold() in NOT_PLAYED:
        return Empty.BLANK
    if is_dash(text) or text.casefold() in WENT_OUT:
        return Empty.DASH
    raise no_score(name, text, place)


def no_score(name: str, text: object, place: Place) -> Unreadable:
    if str(text).startswith("="):
        problem = _("%(name)s has the formula “%(text)s” without a result. Open the file and save it again.")
    else:
        problem = _("%(name)s has “%(text)s”, which is not a score.")
    return Unreadable(problem % {"name": name, "text": excerpt(text)}, place)


def number(cell: Cell) -> int:
    return cell if isinstance(cell, int) else 0


class Label(NamedTuple):
    number: int
    kind: str = ""
    """The game, if only that one calls a round so."""


@remembered
def round_label(text: str) -> Label | None:
    """`3`, `Runde 3`, `III`, what one of the games calls a round, or a number and that name."""
    if len(text) > 60 or text.startswith(("-", "−", *FORMULA_SIGNS)):
        return None
    text = re.sub(r"^(\d+)[.,]0+$", r"\1", text)
    words = bare_words(text)
    if (numbered := _numbered().fullmatch(words)) and int(numbered[1]) <= limits.ROUNDS:
        return Label(int(numbered[1]))
    rest, word = taken_apart(text)
    if word is Heading.POINTS and not rest.isdigit() and re.search(r"\d", rest):
        return round_label(rest)  # "Score: Hand 1"
    if words in _ROMAN:
        return Label(_ROMAN.index(words) + 1)
    if (both := _NUMBER_FIRST.fullmatch(text)) and re.search(r"[^\W\d]", both[2]) and (label := round_label(both[1])):
        return _named(both[2]) or (label if "kort" in words else None)
    return _named(text)


@remembered
def labels_scores(text: str) -> bool:
    """Whether a heading is that of scores, and not of a player: a round, a date, `Game 2` or `Winner's points`."""
    if round_label(text) or looks_like_date(text) or is_day_and_month(text):
        return True
    if heading(stem(text)) in (Heading.TOTAL, Heading.POINTS):
        return True
    rest, word = taken_apart(text)
    if word is Heading.POINTS and heading(stem(rest)) in (Heading.PLAYER, Heading.WINNER, Heading.LOSER):
        return True
    return heading(stem(text)) is Heading.GAME and text[-1].isdigit()


def numbers_a_game(text: str) -> bool:
    """Such as `Game 2` or `Bord 1`."""
    return text[-1].isdigit() and heading(stem(text)) in (Heading.GAME, Heading.ROUND, Heading.TABLE)


@remembered
def _numbered() -> re.Pattern[str]:
    word = "|".join([_ROUND, *(word for game in GAME_TYPES.values() for word in game.importing.round_words)])
    return re.compile(rf"(?:(?:{word}) ?)?(?:(?:nr|no|#) ?)?(\d\d?)(?: ?(?:st|nd|rd|th|a|e))?(?: (?:{word}))?")


def _named(text: str) -> Label | None:
    labels = (Label(number, kind) for kind, game in GAME_TYPES.items() if (number := game.importing.round_named(text)))
    return next(labels, None)


@remembered
def _cards_dealt(kind: str) -> list[int | None]:
    game = GAME_TYPES[kind]
    options = game.scoring.house_rules(game.scoring.players[0], {})
    return [game.scoring.cards_dealt(options, number) for number in standard_rounds(game)]


def labels_by_cards(texts: list[str]) -> dict[str, Label]:
    """The labels of a sheet that names its rounds by the cards dealt, else nothing."""
    cards = {text: int(found[1]) for text in texts if (found := _CARDS.fullmatch(bare_words(text)))}
    for kind in GAME_TYPES:
        if len(cards) >= 3 and list(cards.values()) == _cards_dealt(kind)[: len(cards)]:
            return {text: Label(number, kind) for number, text in enumerate(cards, start=1)}
    return {}
