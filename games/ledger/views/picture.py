from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from accounts.access import Access, FamilyRequest, allow, fetch
from config.ui.pictures import Line, picture
from games import catalog
from games.ledger.models import Game, Status
from games.ledger.queries import sheet_of
from games.ledger.templatetags.ledger import day


@allow(Access.GUEST)
@require_safe
def game_picture(request: FamilyRequest, game_id: int) -> HttpResponse:
    game = fetch(request, Game, pk=game_id, status=Status.FINISHED)
    # A game may share its name with the year's title, so the picture says that this was one game.
    extent = _("Short game") if game.short else _("One game")
    remarks = [extent, game.occasion, day(game), game.with_handicaps and _("With handicaps")]
    lines = [Line(seat.place, seat.face.name, seat.face, _score(game, seat.total)) for seat in sheet_of(game).standings]
    subtitle = " · ".join(remark for remark in remarks if remark)
    return picture(request, family=game.family.name, title=game.get_kind_display(), subtitle=subtitle, lines=lines)


def _score(game: Game, total: int | None) -> str:
    """With its unit, since a bare number on a podium reads as a place."""
    if total is None:
        return ""
    if catalog.scoring(game.kind).counts_medals:
        return ngettext("%(figure)s medal", "%(figure)s medals", total) % {"figure": total}
    return ngettext("%(figure)s point", "%(figure)s points", abs(total)) % {"figure": total}
