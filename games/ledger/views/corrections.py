from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import Access, FamilyRequest, allow, fetch
from accounts.views.common import unless_refused
from config.runtime.refusal import Refused
from games.ledger.forms.corrections import CorrectionForm, ScoresForm
from games.ledger.models import Game
from games.ledger.permissions import corrects, in_charge, require
from games.ledger.queries import sheet_of
from games.ledger.services import corrections, pads


@allow(Access.ADULT)
def correct(request: FamilyRequest, game_id: int, form_class: type[CorrectionForm]) -> HttpResponse:
    game = fetch(request, Game, pk=game_id)
    require(in_charge(request.actor, game))
    if not corrects(request.actor, game):
        return redirect(game)
    sheet = sheet_of(game)
    if form_class is ScoresForm:
        form_class = game.scoring.scores_form
    form = form_class(request.POST or None, sheet)
    if form.is_valid() and not form.questions:
        try:
            form.save(request.actor.player)
        except Refused as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, _("The correction is in the score book of %(family)s.") % {"family": game.family})
            return redirect(game)
    return render(request, form.page, {"game": game, "sheet": sheet, "form": form})


@allow(Access.ADULT)
@require_POST
def undo(request: FamilyRequest, game_id: int) -> HttpResponse:
    game = fetch(request, Game, pk=game_id)
    require(in_charge(request.actor, game))
    amendments = {str(amendment.pk): amendment for amendment in game.amendments.all()}
    if not (amendment := amendments.get(request.POST.get("amendment", ""))):
        raise Http404
    with unless_refused(request):
        corrections.undo(amendment, by=request.actor.player)
        messages.success(
            request, _("The correction is undone in the score book of %(family)s.") % {"family": game.family}
        )
    return redirect("ledger:game", game.pk)


@allow(Access.ADULT)
@require_POST
def resume(request: FamilyRequest, game_id: int) -> HttpResponse:
    game = fetch(request, Game, pk=game_id)
    require(in_charge(request.actor, game))
    with unless_refused(request):
        pads.resume_pad(game, by=request.actor.player)
    return redirect(game)
