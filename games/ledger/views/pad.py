"""The open pad: its page, its TV view, and the entries that its script sends."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import Access, FamilyRequest, allow, fetch
from config.runtime.refusal import Refused
from games.ledger import permissions
from games.ledger.models import Game, Source
from games.ledger.queries import sheet_of
from games.ledger.queries.handicaps import choices_on_pad
from games.ledger.questions import Question


def on_tv(request: HttpRequest, game: Game) -> HttpResponse:
    """The same for whoever may see the game."""
    pad = game.scoring.pad_class(sheet_of(game))
    winners = [participant for participant in pad.sheet.participants if participant.place == 1]
    context = {"game": game, "sheet": pad.sheet, "pad": pad, "winners": winners}
    return render(request, pad.tv_template if getattr(request, "htmx", None) else "ledger/pad/tv.html", context)


@allow(Access.GUEST)
@require_safe
@never_cache
def pad(request: FamilyRequest, game_id: int) -> HttpResponse:
    game, actor = fetch(request, Game, pk=game_id), request.actor
    if game.source != Source.PAD:
        return redirect(game)
    pad = game.scoring.pad_class(sheet_of(game))
    context = {
        "game": game,
        "sheet": pad.sheet,
        "pad": pad,
        "keeps_score": game.is_open_pad and permissions.keeps_score(actor, game),
        "ends_early": permissions.ends_early(actor, game),
        "writes_note": permissions.writes_note(actor, game),
        "in_charge": permissions.in_charge(actor, game),
    }
    if game.is_open_pad and permissions.gives_handicaps(actor, game):
        context["handicaps"] = choices_on_pad(pad.sheet)
    return render(request, pad.template if request.htmx else "ledger/pad/page.html", context)


@allow(Access.GUEST)
@require_safe
@never_cache
def tv(request: FamilyRequest, game_id: int) -> HttpResponse:
    game = fetch(request, Game, pk=game_id)
    return on_tv(request, game) if game.source == Source.PAD else redirect(game)


@allow(Access.GUEST)
@require_POST
def enter(request: FamilyRequest, game_id: int) -> HttpResponse:
    """Answers 204 when the entry stands, 409 with a question, or 422 with the reason for a refusal."""
    game = fetch(request, Game, pk=game_id)
    permissions.require(permissions.keeps_score(request.actor, game))
    form = game.scoring.entry_form(request.POST, game)
    if not form.is_valid():
        return _refusal(str(next(iter(form.errors.values()))[0]))
    try:
        form.save(request.actor.player, request.POST.getlist("confirmed"))
    except Question as question:
        return JsonResponse(vars(question), status=HTTPStatus.CONFLICT)
    except Refused as error:
        return _refusal(str(error) if game.is_open_pad else f"{error} {_who_corrects(game)}")
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


def _who_corrects(game: Game) -> str:
    if game.organised:
        return _("The organiser can still correct the result.")
    return _("An adult can still correct the scores in the score book.")


def _refusal(text: str) -> JsonResponse:
    return JsonResponse({"text": text}, status=HTTPStatus.UNPROCESSABLE_ENTITY)
