"""What a game offers the site, and which games there are. The apps ask here, and name no game themselves.

A game is a Django app whose `ready()` calls `register`. Each of its parts is defined by the app that uses it.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.rules.registry import GAMES

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from games.home.box import Box
    from games.ledger.scoring_side import Scoring
    from games.ledger.sheets.reading.importing import Importing
    from games.tables.play import Play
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


@dataclass(frozen=True)
class GameType:
    id: str  # stored as the `kind` of games, tables and tournaments
    name: "StrOrPromise"
    scoring: "Scoring"
    importing: "Importing"
    table: TableSide | None = None
    box: "Box | None" = None  # puts it on the home page's shelf, with a rules page


GAME_TYPES: dict[str, GameType] = {}


def register(game: GameType) -> None:
    GAME_TYPES[game.id] = game
    if game.table:
        GAMES[game.id] = game.table.play.rules  # so that its records can be read


def name(kind: str) -> "StrOrPromise":
    return GAME_TYPES[kind].name


def scoring(kind: str) -> "Scoring":
    return GAME_TYPES[kind].scoring


def table(kind: str) -> TableSide:
    side = GAME_TYPES[kind].table
    if side is None:
        raise KeyError(f"{kind} is not played at a table.")
    return side


def choices() -> list[tuple[str, "StrOrPromise"]]:
    return [(game.id, game.name) for game in GAME_TYPES.values()]


def table_choices() -> list[tuple[str, "StrOrPromise"]]:
    return [(game.id, game.name) for game in GAME_TYPES.values() if game.table]
