"""The text of a cell: tidied for showing, folded for comparing, and read as a score."""

import math
import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

from games.ledger.sheets import limits

_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\ufeff\ufffe\uffff\ud800-\udfff]"
)
_NORDIC = str.maketrans({"ø": "o", "æ": "a", "&": " and "})
FORMULA_SIGNS = ("=", "+", "@")
_DASHES = "-‐‑‒–—―−"
_UNIT = r"(?: ?(?:p|pts?|points?|poeng|poäng|medals?|medalj(?:e|er)?)\.?)?"
_THOUSANDS = re.compile(r"\d \d{3}")
_TERM = re.compile(rf"(\d{{1,9}}(?:[.,](?!\d{{3}}\b)\d{{1,17}})?(?:e[+-]?\d{{1,2}})?){_UNIT}", re.ASCII)


def tidy(text: str) -> str:
    """One line, with single spaces, composed letters and nothing invisible."""
    if text.isalnum() and text.isascii():
        return text
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def tidy_note(text: str) -> str:
    return "\n".join(map(tidy, text[: limits.NOTE_LENGTH].splitlines())).strip()


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Lower-case words without accents or punctuation, for looking up a heading."""
    letters = unicodedata.normalize("NFKD", text[:200].casefold().translate(_NORDIC))
    return " ".join(re.findall(r"[^\W_]+|#", "".join(char for char in letters if not unicodedata.combining(char))))


def name_key(name: str) -> str:
    """Two names are one person when only case or Unicode form differs. Åse and Ase are two."""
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
    total = Decimal(0)
    for term in re.split(r"(?<=[^e])(?=[+-])", text):
        factors = [_TERM.fullmatch(factor.strip()) for factor in re.split("[*×]", term.lstrip("+").removeprefix("-"))]
        if not all(factors):
            return None
        product = math.prod(Decimal(factor[1].replace(",", ".")) for factor in factors if factor)
        total += -product if term.startswith("-") else product
    return total if abs(total) < 10**9 else None


@lru_cache(maxsize=4096)
def whole_number(text: str) -> int | None:
    """A score as a sheet has it: a whole number or a sum. `10-5` is not one; it could be a date or a result."""
    value = None if re.search(r"\d ?-", text) else arithmetic(text)
    return int(value) if value is not None and value == value.to_integral_value() else None
