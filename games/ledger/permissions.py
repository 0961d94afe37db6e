"""Who may do what to a game that they can see."""

from django.core.exceptions import PermissionDenied

from accounts.actor import Actor
from games.ledger.models import Game, Source, Status


def keeps_score(actor: Actor, game: Game) -> bool:
    """Anyone in the family, since the one with the phone may not be playing, and the guests at that table."""
    return actor.is_member or game.participants.filter(player=actor.player).exists()


def in_charge(actor: Actor, game: Game) -> bool:
    return actor.is_in_charge(organised=game.organised)


def corrects(actor: Actor, game: Game) -> bool:
    return in_charge(actor, game) and game.status != Status.OPEN


def ends_early(actor: Actor, game: Game) -> bool:
    return keeps_score(actor, game) and (not game.organised or game.time_is_up or actor.is_organiser)


def seats_newcomers(actor: Actor, game: Game) -> bool:
    """A tournament seats its own tables."""
    return actor.is_member and not game.organised and game.source == Source.PAD


def gives_handicaps(actor: Actor, game: Game) -> bool:
    """A tournament is played on equal terms."""
    return actor.is_adult and not game.organised


def writes_note(actor: Actor, game: Game) -> bool:
    """A child may give a game its note, but not write over one."""
    return actor.is_adult or (actor.is_member and not game.notes)


def require(allowed: bool) -> None:
    if not allowed:
        raise PermissionDenied
