import json
from collections import Counter
from fractions import Fraction

from django import template
from django.template.defaultfilters import floatformat
from django.utils.translation import gettext, ngettext

from games.tournaments.seating import Stage
from games.tournaments.wording import listed

register = template.Library()
register.filter(listed)


@register.filter
def points(value: Fraction) -> str:
    """At most two decimals, and no trailing zero."""
    rounded = round(value, 2)
    return floatformat(float(rounded), -1 if (10 * rounded).denominator == 1 else 2).replace("-", "−")


@register.filter
def clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


@register.filter
def hours_and_minutes(minutes: int) -> str:
    parts = {"hours": minutes // 60, "minutes": minutes % 60}
    if not parts["hours"]:
        return gettext("%(minutes)d min") % parts
    return (gettext("%(hours)d h %(minutes)d min") if parts["minutes"] else gettext("%(hours)d h")) % parts


@register.filter
def stage_shape(stage: Stage) -> str:
    """Such as "1 table of 4 and 3 tables of 3"."""
    parts = [
        ngettext("%(count)d table of %(size)d", "%(count)d tables of %(size)d", count) % {"count": count, "size": size}
        for size, count in Counter(stage.sizes).items()
    ]
    if stage.byes:
        parts.append(ngettext("%(count)d bye", "%(count)d byes", stage.byes) % {"count": stage.byes})
    return listed(parts)


@register.filter
def as_json(values: object) -> str:
    return json.dumps(values)
