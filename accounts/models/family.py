from zoneinfo import ZoneInfo

from django.db import models
from django.utils.translation import gettext_lazy as _


class ShownFamilies(models.Manager["Family"]):
    def get_queryset(self) -> models.QuerySet["Family"]:
        return super().get_queryset().filter(is_hidden=False)


class Family(models.Model):
    name = models.CharField(_("name"), max_length=60)
    time_zone = models.CharField(_("time zone"), max_length=64, default="Europe/Oslo")
    house_rules = models.JSONField(_("house rules"), default=dict, blank=True)  # saved options, by game id
    # It is being deleted, or holds what long work has not finished. Nobody belongs to it.
    is_hidden = models.BooleanField(default=False, editable=False)

    objects = ShownFamilies()
    with_hidden = models.Manager()  # noqa: DJ012 - ruff takes `objects` for a field

    class Meta:
        verbose_name = _("family")
        verbose_name_plural = _("families")

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)
