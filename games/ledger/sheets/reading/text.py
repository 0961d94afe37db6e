"""The text of a cell: tidied for showing, made bare for looking up, and read as a score."""

import math
import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from typing import Any, TypeVar, cast

from accounts import names
from games.catalog import GAME_TYPES
from games.ledger.sheets import limits
from games.ledger.sums import add_up

_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\ufeff\ufffe\uffff\ud800-\udfff]"
)
_NORDIC = str.maketrans({"ø": "o", "æ": "a", "&": " and "})
FORMULA_SIGNS = ("=", "+", "@")
_DASHES = "-‐‑‒–—―−"
_THOUSANDS = re.compile(r"\d \d{3}")
_TWO_SIGNS = re.compile(r"(?<=\d) ?([+-]) ?([+-])(?= ?\d)")
_NUMBER = r"\d{1,9}(?:[.,](?!\d{3}\b)\d{1,17})?(?:e[+-]?\d{1,2})?"
_UNITS = "p|pts?|points?|poeng|poäng"

Lookup = TypeVar("Lookup", bound=Callable[..., Any])
_forgetters: list[Callable[[], None]] = []


def remembered(lookup: Lookup) -> Lookup:
    """Caches what a text means, since a file repeats a few of them very often. That depends on the catalog's games."""
    cached = lru_cache(maxsize=4096)(lookup)
    _forgetters.append(cached.cache_clear)
    return cast(Lookup, cached)


@lru_cache(maxsize=1)
def forget_if_changed(*games: object) -> None:
    """Runs only when the games are others than last time."""
    for forget in _forgetters:
        forget()


def tidy(text: str) -> str:
    """One line, with single spaces, composed letters and nothing invisible."""
    if text.isalnum() and text.isascii():
        return text
    return names.tidy(_INVISIBLE.sub("", text))


def tidy_note(text: str) -> str:
    return "\n".join(map(tidy, text[: limits.NOTE_LENGTH].splitlines())).strip()


@lru_cache(maxsize=4096)
def bare_words(text: str) -> str:
    """The folded text without accents or punctuation, so that `År:` and `ar` are one heading."""
    letters = unicodedata.normalize("NFKD", names.fold(text[:200]).translate(_NORDIC))
    return " ".join(re.findall(r"[^\W_]+|#", "".join(char for char in letters if not unicodedata.combining(char))))


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """Who a name in a file is. Åse and Ase are two. Stored source keys are made of it, so it must never change."""
    return unicodedata.normalize("NFKC", name).casefold()


def is_dash(text: str) -> bool:
    return bool(text) and not text.strip(_DASHES)


def arithmetic(text: str) -> Decimal | None:
    """The value of `412`, `455,0` or `172+75-2*5`, or None. `1.234` is None: it could be a thousand."""
    text = unicodedata.normalize("NFKC", text).lower().replace("−", "-").strip().removeprefix("=").rstrip("+")
    if not text or len(text) > 200:
        return None
    if _THOUSANDS.fullmatch(text):
        text = text.replace(" ", "")
    text = _TWO_SIGNS.sub(lambda signs: "+" if signs[1] == signs[2] else "-", text)
    total = add_up(text, _product)
    return Decimal(total) if total is not None and abs(Decimal(total)) < 10**9 else None


def _product(term: str) -> Decimal | int | None:
    factors = [_factor().fullmatch(factor.strip()) for factor in re.split("[*×]", term)]
    return math.prod(Decimal(factor[1].replace(",", ".")) for factor in factors if factor) if all(factors) else None


@remembered
def _factor() -> re.Pattern[str]:
    units = "|".join([_UNITS, *(unit for game in GAME_TYPES.values() for unit in game.importing.units)])
    return re.compile(rf"({_NUMBER})(?: ?(?:{units})\.?)?", re.ASCII)


@remembered
def whole_number(text: str) -> int | None:
    """A score as a sheet has it: a whole number or a sum. `10-5` is not one; it could be a date or a result."""
    if text.isascii() and text.isdigit() and len(text) < 10:
        return int(text)
    value = None if re.search(r"\d ?-", text) else arithmetic(text)
    return int(value) if value is not None and value == value.to_integral_value() else None
