"""What a round is called: `3`, `Runde 3`, `III`, `2 korte`, `1 set + 1 run`, `KKL` or `3. två korta`."""

import re
from functools import lru_cache
from typing import NamedTuple

from games.ledger.sheets import limits
from games.ledger.sheets.reading.text import FORMULA_SIGNS, fold
from games.rules.kort_og_lang.contracts import CONTRACTS

_NUMBERS = {
    word: number
    for number, words in enumerate(["a one en ett et ei", "two to tva", "three tre", "four fire fyra"], start=1)
    for word in words.split()
}
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_SET = "kort[ae]?|sets?|shorts?|tress(?:er)?|triss(?:er|ar)?|k|s"
_RUN = "lang[ae]?|runs?|longs?|serier?|steg(?:e|ar)|straights?|l|r"
_COUNT = "|".join([r"\d", *_NUMBERS])
_MELDS = re.compile(rf"(?:({_COUNT}) ?(?:x )?)?(?:({_SET})|{_RUN})(?![a-z]) ?(?:(?:og|och|and|o) )?")
_ROUND = "round|runde|runda|rond|omgang|omg|rnd|rd|r|giv|deal|hand|medal|medalje?"
_NUMBERED = re.compile(rf"(?:(?:{_ROUND}) ?)?(?:(?:nr|no|#) ?)?(\d\d?)(?: ?(?:st|nd|rd|th|a|e))?(?: (?:{_ROUND}))?")
_NUMBER_FIRST = re.compile(r"(\D{0,10}\d\d?)(?:\s*[.:)(–-]\s*|\s+(?=\d))(.+)")
_CARDS = re.compile(r"(\d\d?)(?: ?(?:kort|cards))?")
_BY_MELDS = {tuple(contract): number for number, contract in CONTRACTS.items()}
_BY_CARDS = {contract.cards: number for number, contract in CONTRACTS.items()}


class Label(NamedTuple):
    number: int
    is_contract: bool = False


@lru_cache(maxsize=4096)
def round_label(text: str) -> Label | None:
    if len(text) > 60 or text.startswith(("-", "−", *FORMULA_SIGNS)):
        return None
    text = re.sub(r"^(\d+)[.,]0+$", r"\1", text)
    words = fold(text)
    if (numbered := _NUMBERED.fullmatch(words)) and 1 <= int(numbered[1]) <= limits.ROUNDS:
        return Label(int(numbered[1]))
    if words in _ROMAN:
        return Label(_ROMAN.index(words) + 1)
    if (both := _NUMBER_FIRST.fullmatch(text)) and re.search(r"[^\W\d]", both[2]) and (label := round_label(both[1])):
        contract = _contract(both[2])
        return Label(contract, is_contract=True) if contract else label if "kort" in words else None
    contract = _contract(text)
    return Label(contract, is_contract=True) if contract else None


def _contract(text: str) -> int | None:
    words = fold(re.sub(r"\(.*?\)", "", text))
    if re.fullmatch("[kl]{1,4}", words):
        return _BY_MELDS.get((words.count("k"), words.count("l")))
    sets = runs = position = 0
    while found := _MELDS.match(words, position):
        count = _NUMBERS.get(found[1]) or int(found[1] or 1)
        sets, runs, position = sets + count * bool(found[2]), runs + count * (not found[2]), found.end()
    return _BY_MELDS.get((sets, runs)) if position == len(words) else None


def labels_by_cards(texts: list[str]) -> dict[str, Label]:
    """The labels of a sheet that names its rounds by the cards dealt (3, 5, 6, 8, …), else nothing."""
    cards = {text: int(found[1]) for text in texts if (found := _CARDS.fullmatch(fold(text)))}
    if len(cards) < 3 or list(cards.values()) != list(_BY_CARDS)[: len(cards)]:
        return {}
    return {text: Label(_BY_CARDS[count], is_contract=True) for text, count in cards.items()}
