from datetime import date

from django import template
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.ledger.house_rules import describe_ruleset
from games.ledger.models import Game, Score
from games.ledger.score_sheet import mark_of
from games.ledger.sums import show_mark
from games.rules.reading import Json

register = template.Library()
register.filter("shown", show_mark)
register.filter("described_for", describe_ruleset)


@register.filter
def day(source: Game | Json) -> str:
    """When a game was played, as exactly as that is known. Takes a game or its `facts`."""
    facts = source.facts if isinstance(source, Game) else source
    if not facts["played_on"]:
        return _("No date")
    played_on = date.fromisoformat(facts["played_on"])
    return str(played_on.year) if facts["year_only"] else date_format(played_on)


@register.filter
def entered(score: Score | None) -> str:
    return show_mark(mark_of(score)) or _("empty")
