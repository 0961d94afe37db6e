from collections.abc import Sequence
from datetime import date

from django import template
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from config.ui.templatetags.ui import icon
from games import catalog
from games.ledger.models import Game
from games.ledger.queries.handicaps import Choice
from games.ledger.score_sheet import Cell, Row
from games.ledger.sums import show_mark
from games.rules.reading import Json

register = template.Library()
register.filter("game_name", catalog.name)
register.filter("shown", show_mark)


@register.simple_tag
def own_icon(kind: str) -> str:
    """The one that a family gave its own game."""
    own = catalog.get(kind).own
    return icon(own.icon) if own else ""


@register.filter
def day(source: Game | Json) -> str:
    """When a game was played, as exactly as that is known. Takes a game or its `facts`."""
    facts = source.facts if isinstance(source, Game) else source
    if not facts["played_on"]:
        return _("No date")
    played_on = date.fromisoformat(facts["played_on"])
    return str(played_on.year) if facts["year_only"] else date_format(played_on)


@register.filter
def round_among(number: int, rounds: Sequence[int]) -> str:
    """A round keeps its own number in a game that skips some, so there "of 12" would mislead."""
    if rounds[-1] == len(rounds):
        return _("Round %(number)s of %(last)s") % {"number": number, "last": len(rounds)}
    if left := sum(later > number for later in rounds):
        text = ngettext("Round %(number)s, then %(left)d more", "Round %(number)s, then %(left)d more", left)
        return text % {"number": number, "left": left}
    return _("Round %(number)s, the last") % {"number": number}


@register.filter
def any_needed(handicaps: Sequence[Choice]) -> bool:
    return any(choice.given or choice.suggested for choice in handicaps)


@register.simple_tag
def cell_data(row: Row, cell: Cell) -> str:
    """The attributes of a button that opens the keypad."""
    name, title = f"{cell.line}-{cell.participant.seat}", row.game.scoring.round_title(row)
    attributes = 'data-cell="{}" data-value="{}" data-title="{}, {}"'
    return format_html(attributes, name, show_mark(cell.mark), cell.participant, title)
