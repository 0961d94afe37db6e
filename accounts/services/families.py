from typing import Any

from django.conf import settings
from django.db import transaction

from accounts import queries
from accounts.models import Family, Player, Role, User
from accounts.names import tidy
from accounts.services.players import add_player

DEFAULT_TIME_ZONE = "Europe/Oslo"


def may_found(user: User) -> bool:
    """A child may not: it would give them powers that put their account out of their parents' reach."""
    is_child = user.players.filter(role=Role.CHILD, left_at=None).exists() and not queries.has_powers(user)
    return user.is_superuser or (settings.OPEN_SIGNUP and user.has_usable_password() and not is_child)


def create_family(name: str, *, time_zone: str = DEFAULT_TIME_ZONE) -> Family:
    return Family.objects.create(name=tidy(name), time_zone=time_zone)


@transaction.atomic
def found_family(name: str, user: User, player_name: str, *, time_zone: str = DEFAULT_TIME_ZONE) -> Player:
    """A new family with the user as its first adult and organiser."""
    family = create_family(name, time_zone=time_zone)
    return add_player(family, player_name, role=Role.ADULT, user=user, is_organiser=True)


@transaction.atomic
def save_house_rules(family: Family, game_id: str, options: dict[str, Any]) -> None:
    saved = Family.objects.select_for_update().get(pk=family.pk).house_rules
    family.house_rules = saved | {game_id: options}
    family.save(update_fields=["house_rules"])
