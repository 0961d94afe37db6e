"""The open pad: its page, its TV view, and the entries that its script sends."""

from http import HTTPStatus

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import Access, FamilyRequest, allow, fetch
from config.runtime.refusal import Refused
from games.ledger import permissions
from games.ledger.errors import Question
from games.ledger.forms.pad import MedalForm, ScoreForm
from games.ledger.kinds import Kind
from games.ledger.models import Game, Source
from games.ledger.pad import Pad
from games.ledger.queries import sheet_of
from games.ledger.services import scorekeeping
from games.rules.kort_og_lang.cards import JOKER, RANKS, SUITS, points

CARD_KEYS = (*(rank + SUITS[index % len(SUITS)] for index, rank in enumerate(RANKS)), JOKER)


def _show(request: FamilyRequest, game_id: int, page: str, live_part: str) -> HttpResponse:
    game, actor = fetch(request, Game, pk=game_id), request.actor
    if game.source != Source.PAD:
        return redirect(game)
    sheet = sheet_of(game)
    context = {
        "game": game,
        "sheet": sheet,
        "pad": Pad(sheet),
        "keeps_score": game.is_open_pad and permissions.keeps_score(actor, game),
        "ends_early": permissions.ends_early(actor, game),
        "in_charge": permissions.in_charge(actor, game),
        "card_keys": [(card, points([card], game.options.get("joker_points", 0))) for card in CARD_KEYS],
    }
    return render(request, live_part if request.htmx else page, context)


@allow(Access.GUEST)
@require_safe
@never_cache
def pad(request: FamilyRequest, game_id: int) -> HttpResponse:
    return _show(request, game_id, "ledger/pad/page.html", "ledger/pad/live.html")


@allow(Access.GUEST)
@require_safe
@never_cache
def tv(request: FamilyRequest, game_id: int) -> HttpResponse:
    return _show(request, game_id, "ledger/pad/tv.html", "ledger/pad/tv_live.html")


@allow(Access.GUEST)
@require_POST
def enter(request: FamilyRequest, game_id: int) -> HttpResponse:
    """Answers 204 when the entry stands, 409 with a question, or 422 with the reason for a refusal."""
    game, by, confirmed = fetch(request, Game, pk=game_id), request.actor.player, request.POST.getlist("confirmed")
    permissions.require(permissions.keeps_score(request.actor, game))
    form = MedalForm(request.POST) if game.kind == Kind.ATHLETE else ScoreForm(request.POST)
    if not form.is_valid():
        return _refusal(str(next(iter(form.errors.values()))[0]))
    number, value, seen = (form.cleaned_data[name] for name in ("number", "value", "seen"))
    try:
        if game.kind == Kind.ATHLETE:
            scorekeeping.award_medal(game, number, value, seen=seen, by=by, confirmed=confirmed)
        else:
            scorekeeping.enter_score(
                game, number, form.cleaned_data["seat"], value, seen=seen, by=by, confirmed=confirmed
            )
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
