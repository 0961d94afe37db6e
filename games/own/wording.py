from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.definition import Definition, Wins


def describe_rule(name: str, value: str) -> str:
    """One of `Definition.rules`."""
    if name == "wins":
        return str(Wins(value).label)
    number = int(value)
    if name == "target":
        return _("Until someone reaches %(total)s") % {"total": number} if number else _("No total to reach")
    rounds = ngettext("%(count)d round", "%(count)d rounds", number) % {"count": number}
    return rounds if number else _("As many rounds as you like")


def summary(definition: Definition) -> str:
    return " · ".join(describe_rule(name, str(value)) for name, value in definition.rules.items() if value)
