"""Adding a family's own game."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Family
from config.runtime.refusal import Refused
from games import catalog
from games.definition import NAME_LENGTH, Definition, is_a_name
from games.ledger.services.entries import ledger_changed
from games.own.models import OwnGame

MOST_GAMES = 1000


@transaction.atomic
def add_game(family: Family, definition: Definition) -> OwnGame:
    claim_name(family, definition.name)
    if OwnGame.objects.filter(family=family).count() >= MOST_GAMES:
        raise Refused(_("A family can have at most %(count)d games of its own.") % {"count": MOST_GAMES})
    own = OwnGame.objects.create(family=family, **definition.to_json())
    changed(family)
    return own


def claim_name(family: Family, name: str, kind: str = "") -> None:
    """Files and commands know a game by its name, so no two may share one. Holds until the transaction ends."""
    if not is_a_name(name):
        raise Refused(_("A game's name has 1 to %(most)d letters.") % {"most": NAME_LENGTH})
    Family.with_hidden.select_for_update(no_key=True).get(pk=family.pk)
    catalog.forget()
    if (other := catalog.named(family, name)) and other.id != kind:
        raise Refused(_("There is already a game called %(name)s.") % {"name": other.name})


def changed(family: Family) -> None:
    catalog.forget()
    ledger_changed(family.pk)
