"""What a game offers the site, and which games there are. The apps ask here, and name no game themselves.

A game is a Django app whose `ready()` calls `register`. Each of its parts is defined by the app that uses it.
A family's own games are rows, which the catalog finds in the `Cupboard`.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from django.conf import settings
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts.names import fold
from games.definition import Definition
from games.rules.reading import Json
from games.rules.registry import GAMES

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from accounts.models import Family
    from games.home.box import Box
    from games.ledger.scoring_side import Scoring
    from games.ledger.sheets.reading.importing import Importing
    from games.tables.play import Play
    from games.tables.puzzle_side import PuzzleSide
    from games.tables.replays.replay import Replay
    from games.tables.screen.screen import Screen


class Kind(models.TextChoices):
    """The games that come with the site."""

    ATHLETE = "athlete", _("Athlete of the Year")
    KORT_OG_LANG = "kort-og-lang", _("Kort og lang")


@dataclass(frozen=True)
class TableSide:
    """What it takes to play a game on the site, rather than with real cards."""

    play: "Play"
    screen: "Screen"
    replay: "Replay"
    puzzle: "PuzzleSide | None" = None


@dataclass(frozen=True)
class GameType:
    id: str  # stored as the `kind` of games, tables and tournaments
    name: "StrOrPromise"
    scoring: "Scoring"
    importing: "Importing"
    table: TableSide | None = None
    box: "Box | None" = None  # puts it on the home page's shelf, with a rules page
    own: Definition | None = None  # set for a family's own game

    @property
    def key(self) -> str:
        """What files and commands call it."""
        return self.own.name if self.own else self.id

    @property
    def retired(self) -> bool:
        """Such a game keeps its results, but is no longer offered."""
        return bool(self.own and self.own.retired)

    @property
    def counts_for_year(self) -> bool:
        return not self.own or self.own.counts_for_year


class Cupboard(Protocol):
    """Where the families keep their own games."""

    def game_type(self, kind: str, definition: Definition) -> GameType: ...

    def find(self, kinds: Iterable[str]) -> list[GameType]: ...

    def of(self, family_id: int) -> list[GameType]: ...

    def add(self, family: "Family", definition: Definition) -> GameType: ...


GAME_TYPES: dict[str, GameType] = {}  # those that every family has
_cupboard: Cupboard
_looked_up: ContextVar[dict[str | int, list[GameType]] | None] = ContextVar("looked_up", default=None)


def register(game: GameType) -> None:
    GAME_TYPES[game.id] = game
    if game.table:
        GAMES[game.id] = game.table.play.rules  # so that its records can be read


def register_cupboard(cupboard: Cupboard) -> None:
    global _cupboard
    _cupboard = cupboard


def get(kind: str) -> GameType:
    """The game of a stored `kind`, whichever family's it is. Look up what a user sent in `of` instead."""
    return GAME_TYPES.get(kind) or get_all([kind])[kind]


def get_all(kinds: Collection[str]) -> dict[str, GameType]:
    """Those of them that exist, in one query at most."""
    known = _known()
    if unknown := {kind for kind in kinds if kind not in GAME_TYPES and kind not in known}:
        known.update({game.id: [game] for game in _cupboard.find(unknown)})
    return {kind: GAME_TYPES.get(kind) or known[kind][0] for kind in kinds if kind in GAME_TYPES or kind in known}


def of(family: "Family | None") -> dict[str, GameType]:
    """Every game that the family has, by id: the site's, and then its own, retired or not."""
    if family is None:
        return dict(GAME_TYPES)
    known = _known()
    if family.pk not in known:
        known[family.pk] = own = _cupboard.of(family.pk)
        known.update({game.id: [game] for game in own})
    return GAME_TYPES | {game.id: game for game in known[family.pk]}


def named(family: "Family | None", text: str) -> GameType | None:
    """The family's game with this `key` or name, in any letter case and any of the site's languages."""
    wanted = fold(text)
    if found := [game for game in of(family).values() if fold(game.key) == wanted]:
        return found[0]
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            found += [game for game in GAME_TYPES.values() if fold(str(game.name)) == wanted]
    return found[0] if found else None


def unsaved(definition: Definition) -> GameType:
    """A family's own game as a file knows it, with its name for an id. It needs no database."""
    return _cupboard.game_type(definition.name, definition)


def add(family: "Family", definition: Definition) -> GameType:
    """Give the family a game of its own. Raises `Refused`."""
    return _cupboard.add(family, definition)


@contextmanager
def remembering() -> Iterator[None]:
    """Within it, a family's own game is read from the database once. It spans a request, or one piece of work."""
    token = _looked_up.set(_known())
    try:
        yield
    finally:
        _looked_up.reset(token)


def remembering_middleware(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    return remembering()(respond)


def forget() -> None:
    """Call it on changing a family's own game."""
    _known().clear()


def _known() -> dict[str | int, list[GameType]]:
    """By a game's id or a family's."""
    known = _looked_up.get()
    return {} if known is None else known


def name(kind: str) -> "StrOrPromise":
    """A game that the site no longer has goes by its id."""
    game = get_all([kind]).get(kind)
    return game.name if game else kind


def scoring(kind: str, options: Json | None = None) -> "Scoring":
    """Give a game's `options` to rank it as it was played, since a family may change how its own game is won."""
    side = get(kind).scoring
    return side.under(options) if options else side


def table(kind: str) -> TableSide:
    side = get(kind).table
    if side is None:
        raise KeyError(f"{kind} is not played at a table.")
    return side


def choices() -> list[tuple[str, "StrOrPromise"]]:
    return [(game.id, game.name) for game in GAME_TYPES.values()]


def table_choices() -> list[tuple[str, "StrOrPromise"]]:
    return [(game.id, game.name) for game in GAME_TYPES.values() if game.table]
