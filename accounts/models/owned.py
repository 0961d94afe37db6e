from typing import TYPE_CHECKING, Self

from django.db import models

from accounts.models.family import Family

if TYPE_CHECKING:
    from accounts.models.player import Player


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
