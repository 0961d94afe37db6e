"""The ledger's finished games, in the shape that the formula reads."""

from collections import defaultdict
from collections.abc import Callable
from hashlib import sha256
from typing import TypeVar, cast

from django.core.cache import cache
from django.db.models import CharField
from django.db.models.functions import Cast, Left

from accounts.models import Family
from games.ledger.models import Participant
from games.ledger.queries import finished_games, revision
from games.seasons.formula import PlayedGame, Seat

Derived = TypeVar("Derived")
A_WEEK = 7 * 24 * 60 * 60


def remembered(key: object, derive: Callable[[], Derived]) -> Derived:
    """The key must name everything that the value is derived from."""
    return cast(Derived, cache.get_or_set(f"seasons:{digest(key)}", derive, A_WEEK))


def until_ledger_changes(family: Family, key: object, derive: Callable[[], Derived]) -> Derived:
    return remembered((family.pk, revision(family.pk), key), derive)


def digest(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()


def played_games(family: Family, *, year: int | None = None, kind: str = "") -> list[PlayedGame]:
    """In the order of play: a late entry stands at its own date."""
    games = finished_games(family).filter(**{"played_on__year": year} if year else {"played_on__isnull": False})
    if kind:
        games = games.filter(kind=kind)
    people = Participant.objects.filter(game__in=games, bot_level="", place__isnull=False)
    seats: dict[int, list[Seat]] = defaultdict(list)
    for row in people.order_by("game_id", "seat").values_list("game", "player", "place", "total"):
        seats[row[0]].append(cast(Seat, row[1:]))
    rows = games.values_list("pk", "kind", "played_on", "year_only", "short", "with_hints", "with_stand_in", "occasion")
    return [PlayedGame._make((*row, seats[row[0]])) for row in rows]


def years_played(family: Family) -> list[int]:
    def read() -> list[int]:
        # SQLite would call back into Python for each row to extract a year.
        games = finished_games(family).exclude(played_on=None).order_by()
        return sorted(map(int, games.values_list(Left(Cast("played_on", CharField()), 4), flat=True).distinct()))

    return until_ledger_changes(family, "years", read)
