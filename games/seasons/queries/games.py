"""The ledger's finished games, in the shape that the formula reads."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from hashlib import sha256
from typing import TypeVar, cast

from django.core.cache import cache
from django.db.models import CharField, QuerySet
from django.db.models.functions import Cast, Left

from accounts.models import Family
from games.ledger.models import Game, Participant
from games.ledger.queries import finished_games, revision
from games.ledger.queries.games import finished_in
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
    return read_games(games.filter(kind=kind) if kind else games)


def read_games(games: QuerySet[Game]) -> list[PlayedGame]:
    people = Participant.objects.filter(game__in=games, bot_level="", place__isnull=False)
    seats: dict[int, list[Seat]] = defaultdict(list)
    for row in people.order_by("game_id", "seat").values_list("game", "player", "place", "total"):
        seats[row[0]].append(cast(Seat, row[1:]))
    columns = ("pk", "kind", "played_on", "year_only", "short", "with_hints", "with_stand_in", "occasion")
    rows = games.values_list(*columns, "with_handicaps")
    return [PlayedGame._make((*row[:-1], seats[row[0]], row[-1])) for row in rows]


def years_played(family: Family) -> list[int]:
    return until_ledger_changes(family, "years", lambda: sorted(year for _, year in years_played_in([family.pk])))


def years_played_in(family_ids: Iterable[int]) -> list[tuple[int, int]]:
    """Each family with each of its years."""
    # SQLite would call back into Python for each row to extract a year.
    games = finished_in(family_ids).exclude(played_on=None).order_by()
    rows = games.values_list("family", Left(Cast("played_on", CharField()), 4)).distinct()
    return [(family, int(year)) for family, year in rows]
