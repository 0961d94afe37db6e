"""Who is who in a family, and who may look after whom."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Change, Device, Event, Family, Invitation, Player, Role, User
from accounts.names import fold


def members(family: Family) -> QuerySet[Player]:
    """The family's adults and children of today."""
    return family.players.filter(left_at=None).exclude(role=Role.GUEST).order_by("role", "pk")


def name_is_taken(family: Family, name: str, *, but: Player | None = None) -> bool:
    others = family.players.exclude(pk=but.pk) if but else family.players.all()
    return fold(name) in map(fold, others.values_list("name", flat=True))


def player_called(family: Family, name: str) -> Player | None:
    """Whom the family knows by this name: a member rather than a guest, and either rather than one who has left."""
    alike = (player for player in family.players.order_by("pk") if fold(player.name) == fold(name))
    return max(alike, key=lambda player: (player.is_member, player.left_at is None), default=None)


def has_powers(user: User) -> bool:
    """An adult of any family, or the site's admin. Asks the database, since a shared device suspends powers."""
    powers = Q(is_superuser=True) | Q(is_staff=True) | Q(players__role=Role.ADULT, players__left_at=None)
    return User.objects.filter(powers, pk=user.pk).exists()


def is_grown_up(user: User) -> bool:
    """Also between families: children's accounts go with theirs, so one with a password and no player is an adult's."""
    roles = set(user.players.values_list("role", flat=True))
    return has_powers(user) or Role.ADULT in roles or (user.has_usable_password() and not roles)


def has_own_account(player: Player) -> bool:
    """Whether there is more behind the player than a nameless account that this family made for them."""
    user = player.user
    if user is None:
        return False
    return user.has_usable_password() or user.is_superuser or user.players.exclude(pk=player.pk).exists()


def is_looked_after(player: Player) -> bool:
    """Whether the family's adults may sign this player in, reset their password and see their devices."""
    return player.role == Role.CHILD and player.left_at is None and not (player.user and has_powers(player.user))


def may_be_given_return_code(player: Player) -> bool:
    """Whether this is a guest for whom a code opens nothing but their own place at the family's tables."""
    return player.is_guest and player.left_at is None and not has_own_account(player)


def may_be_given_password(player: Player) -> bool:
    return is_looked_after(player) or (player.is_member and not has_own_account(player))


def may_be_claimed(player: Player) -> bool:
    return not (player.is_member and has_own_account(player))


def is_only_a_child(user: User) -> bool:
    """A child of some family, today or before, and an adult of none."""
    return user.players.filter(role=Role.CHILD).exists() and not has_powers(user)


def may_be_erased(player: Player) -> bool:
    """Whether the family's adults may take this player's name out of its games: a child, who cannot do it alone."""
    is_erased = Event.objects.filter(player=player, change=Change.ANONYMISED, player__left_at__isnull=False).exists()
    return player.role == Role.CHILD and not is_erased and (player.user is None or is_only_a_child(player.user))


def is_last_adult(player: Player) -> bool:
    """Whether the player, and nobody else, can sign in and manage the family."""
    adults = members(player.family).filter(role=Role.ADULT, user__is_active=True).select_related("user")
    return [adult for adult in adults if adult.user and adult.user.has_usable_password()] == [player]


def children_of(family: Family) -> list[Player]:
    return list(filter(is_looked_after, members(family).select_related("user")))


def devices_of(user: User) -> QuerySet[Device]:
    return user.devices.filter(expire_date__gt=timezone.now()).order_by("-expire_date")


def footing(session_key: str | None) -> int:
    """A number that changes with anything on which the session's access rests."""
    facts = ("password", "is_active", "players", "players__role", "players__is_organiser", "players__left_at")
    return hash(frozenset(User.objects.filter(devices__pk=session_key or "").values_list(*facts)))


def open_invitations(family: Family) -> QuerySet[Invitation]:
    return family.invitations.filter(expires_at__gt=timezone.now()).select_related("player").order_by("pk")
