"""Keeping score of a game with real cards."""

from collections.abc import Sequence
from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Family, Player
from games.ledger.errors import LedgerError
from games.ledger.models import Game, Source
from games.ledger.services.entries import lock
from games.ledger.services.games import Occasion, abandon_game, close_game, open_game
from games.ledger.sheet import Sheet
from games.rules.reading import Json


@transaction.atomic
def open_pad(
    family: Family,
    kind: str,
    players: Sequence[Player],
    *,
    options: Json,
    occasion: Occasion | None = None,
    played_on: date | None = None,
) -> Game:
    """Begin a score pad. `played_on` is for a game that is entered afterwards."""
    game = open_game(family, kind, players, source=Source.PAD, options=options, occasion=occasion)
    if played_on:
        game.played_on = played_on
        game.save(update_fields=["played_on"])
    return game


def _lock_open(game: Game) -> Sheet:
    sheet = lock(game)
    if not game.is_open_pad:
        raise LedgerError(_("This game is over, so its pad is closed."))
    return sheet


@transaction.atomic
def finish_pad(game: Game, *, by: Player | None) -> None:
    """Rank the game on its finished rounds. If some are still to play, it is marked short."""
    sheet = _lock_open(game)
    if not sheet.finished_rows:
        raise LedgerError(_("No round is finished yet, so there is nothing to rank."))
    close_game(game, short=not sheet.played_out, by=by)


@transaction.atomic
def abandon_pad(game: Game, *, by: Player | None) -> None:
    _lock_open(game)
    abandon_game(game, by=by)
