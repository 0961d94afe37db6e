"""The games and their rounds by name."""

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.rules.kort_og_lang.contracts import CONTRACTS


class Kind(models.TextChoices):
    ATHLETE = "athlete", _("Athlete of the Year")
    KORT_OG_LANG = "kort-og-lang", _("Kort og lang")


def contract_name(round_number: int) -> str:
    sets, runs = CONTRACTS[round_number]
    parts = [
        ngettext("%(count)d set", "%(count)d sets", sets) % {"count": sets} if sets else "",
        ngettext("%(count)d run", "%(count)d runs", runs) % {"count": runs} if runs else "",
    ]
    return " + ".join(filter(None, parts))
