"""Deleting an account, and deleting a family."""

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts import queries
from accounts.errors import Refused
from accounts.models import Change, Event, Family, Player, User
from accounts.services import devices, players, users
from games.ledger.models import GameRecord
from games.ledger.services import games
from games.ledger.services.entries import ledger_changed


def obstacles(user: User) -> list[str]:
    """Why the account cannot be deleted yet."""
    found = [players.last_adult_warning(player) for player in user.players.all() if queries.is_last_adult(player)]
    if list(User.objects.filter(is_superuser=True, is_active=True)) == [user]:
        found.append(_("You are the site's only admin. Make someone else an admin first."))
    return found


@transaction.atomic
def delete_account(user: User) -> None:
    """The person's players stay in their games, without a name."""
    if reasons := obstacles(user):
        raise Refused(reasons[0])
    for player in user.players.all():
        _anonymise(player)
    _rename_in_admin_log(user, _("Anonymous"))
    devices.sign_out_everywhere(user)
    user.delete()


def _anonymise(player: Player) -> None:
    events = Event.objects.filter(player=player)
    names = {player.name, *events.values_list("former_name", flat=True)}
    players.remove(player, by=None, change=Change.ANONYMISED)
    events.update(former_name="")
    player.name, player.birth_date, player.user = players.free_name(player.family, _("Anonymous")), None, None
    player.save()
    _rename_in_records(player, names)
    _rename_in_admin_log(player, player.name)
    ledger_changed(player.family_id)


def _rename_in_records(player: Player, names: set[str]) -> None:
    """A live game's record names its players as they were called then, even one whom a correction has replaced."""
    seats = dict(player.participations.values_list("game", "seat"))
    was_there = Q(game__in=player.participations.values("game")) | Q(game__amendments__old_player__player=player)
    for game_id in set(GameRecord.objects.filter(was_there).values_list("pk", flat=True)):
        record = GameRecord.objects.get(pk=game_id)
        listed = record.data["players"]
        theirs = {seat for seat, name in enumerate(listed) if name in names} or {seats.get(game_id, -1)}
        record.data["players"] = [player.name if seat in theirs else name for seat, name in enumerate(listed)]
        record.save()


def _rename_in_admin_log(about: User | Player, name: str) -> None:
    entries = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(about), object_id=str(about.pk))
    entries.update(object_repr=name)


@transaction.atomic
def erase_family(family: Family) -> None:
    """Everything of the family goes, and so do the accounts of children and guests who belong nowhere else."""
    accounts = list(User.objects.filter(players__family=family).distinct())
    children = {child.user_id for child in queries.children_of(family)}
    games.erase_family(family)
    for user in accounts:
        if user.pk in children and not user.players.exists():
            user.set_unusable_password()
        users.release(user)
