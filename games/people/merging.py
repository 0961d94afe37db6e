"""Two players who are one person become one."""

from django.db import transaction
from django.db.models import ManyToOneRel
from django.utils.translation import gettext as _

from accounts import queries
from accounts.models import Change, Player
from accounts.services import players, users
from config.runtime.refusal import Refused
from games.alerts import services as alerts
from games.ledger.models import Game
from games.ledger.services.entries import ledger_changed
from games.ledger.sheets.models import Import
from games.seasons.models import Title
from games.tables.models import PRACTICE, Stage, Table
from games.tournaments.models import Tournament

MEMBERSHIP = ("user", "role", "is_organiser", "left_at", "pin")


def shared_game(keep: Player, drop: Player) -> Game | None:
    return Game.objects.filter(participants__player=keep).filter(participants__player=drop).first()


def obstacle(keep: Player, drop: Player) -> str:
    """Why the two cannot be merged, or nothing."""
    names = {"keep": keep.name, "drop": drop.name}
    tables = Table.objects.filter(seats__player=drop)
    if keep == drop or keep.family_id != drop.family_id:
        return _("Choose two different players of one family.")
    if shared_game(keep, drop):
        return _("%(keep)s and %(drop)s sat in the same game, so they cannot be one person.") % names
    if Tournament.objects.filter(entrants__player=keep).filter(entrants__player=drop).exists():
        return _("%(keep)s and %(drop)s entered the same tournament, so they cannot be one person.") % names
    if tables.filter(~PRACTICE, stage=Stage.PLAYING) or tables.filter(stage=Stage.LOBBY, seats__player=keep):
        return _("%(drop)s is at a table just now. Finish that game first.") % names
    if all(player.is_member and queries.has_own_account(player) for player in (keep, drop)):
        return _("%(keep)s and %(drop)s each have an account. Remove one of them from the family first.") % names
    return ""


def standing(keep: Player, drop: Player) -> Player:
    """Whose account and role the merged player gets.

    The two always go together, so a merge neither lets a guest into the family nor makes an adult's account a child's.
    """

    def rank(player: Player) -> tuple[bool, ...]:
        return player.is_member, not player.is_guest, queries.has_own_account(player), player.user is not None

    return max(keep, drop, key=rank)


@transaction.atomic
def merge(keep: Player, drop: Player, by: Player) -> Player:
    """Everything of `drop` becomes `keep`'s. No score changes, since scores belong to seats."""
    current = Player.objects.select_for_update().order_by("pk").in_bulk([keep.pk, drop.pk])
    if keep.pk not in current or drop.pk not in current:
        raise Refused(_("Those players have just been merged."))
    keep, drop = current[keep.pk], current[drop.pk]
    if reason := obstacle(keep, drop):
        raise Refused(reason)

    former_users = {keep.user, drop.user}
    source = standing(keep, drop)
    for field in MEMBERSHIP:
        setattr(keep, field, getattr(source, field))
    keep.birth_date = keep.birth_date or drop.birth_date
    for player in (keep, drop):
        players.withdraw_links(player)
    players.log(Change.MERGED, keep, by, former_name=drop.name)
    Title.objects.filter(player=drop, season__titles__player=keep).delete()
    alerts.forget(drop)
    _repoint(drop, keep)
    _rematch_imports(drop, keep)
    drop.delete()
    keep.save()
    for user in former_users:
        users.release(user)
    ledger_changed(keep.family_id)
    return keep


def _repoint(old: Player, new: Player) -> None:
    """Every foreign key of every app, so that a new model needs no line here."""
    for relation in Player._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):
            name = relation.field.name
            relation.field.model._base_manager.filter(**{name: old}).update(**{name: new})


def _rematch_imports(old: Player, new: Player) -> None:
    """So that the next score sheet with the old name finds the merged player."""
    for past in Import.objects.filter(family=old.family).only("matches"):
        if old.pk in past.matches.values():
            past.matches = {name: new.pk if pk == old.pk else pk for name, pk in past.matches.items()}
            past.save(update_fields=["matches"])
