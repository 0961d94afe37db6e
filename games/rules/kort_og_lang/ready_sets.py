"""Relatives of the game, as near as the house rules come to them. A family's own set may start from one."""

from games.rules.kort_og_lang.contracts import Terms
from games.rules.reading import Json

_BUYING = {"knocking": "nearest", "first_lap_ban": False, "wrap": False}
_FIVE_EACH = dict.fromkeys(("2", "3", "4", "5", "6", "7", "8", "9"), 5)


def _round(deal: int, sets: int = 0, runs: tuple[int, ...] = (), *, all_at_once: bool = False) -> Json:
    return Terms((3,) * sets, runs, deal, all_at_once).to_json()


def _opening(deal: int) -> list[Json]:
    """All four begin with these rounds."""
    return [_round(deal, 2), _round(deal, 1, (4,)), _round(deal, 0, (4, 4)), _round(deal, 3)]


READY_SETS: dict[str, Json] = {
    "tress": {
        **_BUYING,
        "decks": 2,
        "jokers": 2,
        "contracts": [*_opening(10), _round(10, 2, (4,)), _round(10, 1, (4, 4)), _round(10, 0, (4, 4, 4))],
    },
    "contract-rummy": {
        **_BUYING,
        "decks": 2,
        "jokers": 1,
        "joker_points": 15,
        "contracts": [
            *_opening(10),
            _round(12, 2, (4,)),
            _round(12, 1, (4, 4)),
            _round(12, 0, (4, 4, 4), all_at_once=True),
        ],
    },
    "shanghai": {
        **_BUYING,
        "decks": 3,
        "jokers": 2,
        "points": _FIVE_EACH,
        "knock_limit": 4,
        "joker_limit": True,
        "knock_when_down": False,
        "contracts": [
            *_opening(11),
            _round(11, 1, (7,)),
            _round(11, 2, (5,)),
            _round(11, 0, (4, 4, 4)),
            _round(11, 1, (10,)),
            _round(11, 3, (5,)),
            _round(11, 0, (5, 5, 5)),
        ],
    },
    "triss-och-stege": {
        **_BUYING,
        "decks": 2,
        "jokers": 2,
        "wild_twos": True,
        "extra_melds": True,
        "knock_limit": 2,
        "joker_points": 50,
        "points": {**_FIVE_EACH, "2": 50, "10": 5, "A": 25},
        "contracts": [
            *_opening(11),
            _round(11, 2, (4,)),
            _round(11, 1, (4, 4)),
            _round(11, 4),
            _round(11, 0, (4, 4, 4), all_at_once=True),
        ],
    },
}
