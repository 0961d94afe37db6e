from django.db import models

from accounts.models import Family


class Revision(models.Model):
    """Rises with every change to a family's ledger, so that what is derived from it can be cached."""

    family = models.OneToOneField(Family, models.CASCADE, primary_key=True, related_name="+")
    number = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.number)
