"""Deleting an account, and deleting a family."""

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.utils.translation import gettext as _

from accounts import queries
from accounts.models import Change, Event, Family, Player, Role, User
from accounts.services import devices, players, users
from config.runtime import live
from config.runtime.jobs.steps import Progress, batches, chore, owe, step, undertaking
from config.runtime.models import Job
from config.runtime.refusal import Refused
from games.alerts import services as alerts
from games.ledger.services import hidden
from games.ledger.services.entries import ledger_changed
from games.puzzles import services as puzzles
from games.tables.chat import services as chat


def obstacles_to_deleting_oneself(user: User) -> list[str]:
    if queries.is_only_a_child(user):
        return [_("This needs an adult. Ask one in your family, who can do it from your page.")]
    return obstacles(user)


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


@transaction.atomic
def erase_child(child: Player, by: Player) -> None:
    """An adult speaks only for their own family: a child with another home keeps their account and name there."""
    if not queries.may_be_erased(child):
        raise Refused(_("Only a child can be deleted by an adult."))
    user = child.user
    _anonymise(child, by)
    if user and not user.players.exists():
        delete_account(user)


def _anonymise(player: Player, by: Player | None = None) -> None:
    """Game records name seats, not people, so they are left as they are."""
    players.remove(player, by, change=Change.ANONYMISED)
    alerts.forget(player)
    chat.forget(player)
    puzzles.forget(player)
    Event.objects.filter(player=player).update(former_name="")
    player.name, player.birth_date, player.user = players.free_name(player.family, _("Anonymous")), None, None
    player.save()
    _rename_in_admin_log(player, player.name)
    ledger_changed(player.family_id)


def _rename_in_admin_log(about: User | Player, name: str) -> None:
    entries = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(about), object_id=str(about.pk))
    entries.update(object_repr=name)


def erase_family(family: Family, *, progress: Progress | None = None) -> None:
    """Everything of the family goes, and so do the accounts of children and guests who belong nowhere else."""
    with undertaking(progress), step():
        accounts = list(family.players.exclude(user=None).values_list("user", "role"))
        owe(_release_accounts, [pk for pk, _role in accounts], [pk for pk, role in accounts if role == Role.ADULT])
        Job.objects.filter(owner__players__family=family).exclude(state=Job.State.RUNNING).delete()  # they name it
        hidden.erase_family(family)
        for pk, _role in accounts:
            live.close_sockets(pk)


@chore
def _release_accounts(ids: list[int], adult_ids: list[int], *, progress: Progress | None = None) -> None:
    for batch in batches(ids):
        with step():
            for user in User.objects.filter(pk__in=batch):
                if user.pk not in adult_ids and not (queries.has_powers(user) or user.players.exists()):
                    user.set_unusable_password()
                users.release(user)
