import secrets
from dataclasses import fields, replace

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import FamilyOwned
from games.definition import NAME_LENGTH, Definition, Icon, Wins


def new_kind() -> str:
    return f"own-{secrets.token_hex(6)}"


class OwnGame(FamilyOwned):
    """A `Definition` that a family keeps."""

    kind = models.CharField(max_length=16, unique=True, default=new_kind, editable=False)  # its id in the catalog
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    icon = models.CharField(_("icon"), max_length=12, choices=Icon, default=Icon.CARDS)
    wins = models.CharField(max_length=8, choices=Wins, default=Wins.HIGHEST)
    rounds = models.PositiveSmallIntegerField(default=0)
    round_names = models.JSONField(default=list, blank=True)
    target = models.PositiveIntegerField(default=0)
    counts_for_year = models.BooleanField(default=True)
    retired = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def definition(self) -> Definition:
        values = {field.name: getattr(self, field.name) for field in fields(Definition)}
        return replace(Definition(**values), round_names=tuple(self.round_names))
