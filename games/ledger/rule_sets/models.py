import json
from hashlib import sha256

from django.db import models
from django.urls import reverse

from accounts.models import FamilyOwned


class RuleSet(FamilyOwned):
    kind = models.CharField(max_length=16)
    name = models.CharField(max_length=40)
    options = models.JSONField()
    players = models.PositiveSmallIntegerField(default=4)  # how many it is meant for
    # Set on what a set was before it was edited or removed. That is kept to name the games played by it.
    ended_on = models.DateField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("rule_sets:edit", args=[self.pk])

    @property
    def version(self) -> str:
        """Differs whenever anything that the editor shows does."""
        return sha256(json.dumps([self.name, self.players, self.options], sort_keys=True).encode()).hexdigest()[:16]
