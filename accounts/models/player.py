"""A family's players, and what they may see of all that it owns."""

from typing import Self

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models.family import Family


class FamilyOwned(models.Model):
    """Anything that belongs to one family. Pages reach it through `visible_to` or `accounts.access.fetch`."""

    family = models.ForeignKey(Family, models.CASCADE, related_name="%(class)ss")

    class Meta:
        abstract = True

    @classmethod
    def visible_to(cls, player: "Player") -> models.QuerySet[Self]:
        owned = cls._default_manager.filter(family_id=player.family_id)
        return owned.filter(cls.shown_to_guest(player)) if player.is_guest else owned

    @classmethod
    def shown_to_guest(cls, guest: "Player") -> models.Q:
        """Which of the family's rows a guest may see: none, unless the model says otherwise."""
        return models.Q(pk__in=[])


class Role(models.TextChoices):
    ADULT = "adult", _("Adult")
    CHILD = "child", _("Child")
    GUEST = "guest", _("Guest")


class Avatar(models.TextChoices):
    FOX = "fox", _("Fox")
    BEAR = "bear", _("Bear")
    OWL = "owl", _("Owl")
    MOOSE = "moose", _("Moose")
    HARE = "hare", _("Hare")
    LYNX = "lynx", _("Lynx")
    PUFFIN = "puffin", _("Puffin")
    SEAL = "seal", _("Seal")
    SQUIRREL = "squirrel", _("Squirrel")
    HEDGEHOG = "hedgehog", _("Hedgehog")
    WOLF = "wolf", _("Wolf")
    WHALE = "whale", _("Whale")


class Colour(models.TextChoices):
    RED = "red", _("Red")
    ORANGE = "orange", _("Orange")
    YELLOW = "yellow", _("Yellow")
    GREEN = "green", _("Green")
    TEAL = "teal", _("Teal")
    BLUE = "blue", _("Blue")
    PURPLE = "purple", _("Purple")
    PINK = "pink", _("Pink")


class Player(FamilyOwned):
    """A name at a family's table. With a user, it is also that user's membership of the family."""

    name = models.CharField(_("name"), max_length=40)
    avatar = models.CharField(_("avatar"), max_length=16, choices=Avatar, default=Avatar.FOX)
    colour = models.CharField(_("colour"), max_length=16, choices=Colour, default=Colour.RED)
    birth_date = models.DateField(_("birth date"), null=True, blank=True)
    role = models.CharField(_("role"), max_length=8, choices=Role, default=Role.CHILD)
    is_organiser = models.BooleanField(_("organiser"), default=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="players")
    pin = models.CharField(max_length=128, blank=True, editable=False)  # hashed; asked for on a shared device
    left_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        constraints = [
            models.UniqueConstraint(
                fields=["family", "user"], condition=models.Q(left_at=None), name="one_player_per_user_and_family"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_guest(self) -> bool:
        return self.role == Role.GUEST

    @property
    def is_member(self) -> bool:
        return not self.is_guest and self.left_at is None

    @property
    def signs_in(self) -> bool:
        """Whether they have a password or have ever been signed in. A code that was never used is no sign-in."""
        return self.user is not None and (self.user.has_usable_password() or self.user.last_login is not None)
