"""Opening a pad, changing who sits at it, and ending it."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import Access, FamilyRequest, allow, fetch
from accounts.views.common import unless_refused
from config.runtime.refusal import Refused
from games import catalog
from games.ledger import permissions
from games.ledger.forms.fields import players_of, read_handicap
from games.ledger.forms.pad import NewPadForm, TotalsForm
from games.ledger.models import Game
from games.ledger.queries import sheet_of
from games.ledger.queries.games import kinds_to_play
from games.ledger.rule_sets.forms import choosing_form
from games.ledger.services import pads

GAMES_AT_HAND = 8


@allow(Access.MEMBER)
def new_pad(request: FamilyRequest) -> HttpResponse:
    family, data, kinds = request.actor.family, request.POST or None, kinds_to_play(request.actor.family)
    kind = request.GET["kind"] if request.GET.get("kind") in catalog.of(family) else kinds[0]
    form = NewPadForm(data, family, kind, initial={"players": request.GET.getlist("players")})
    rules = choosing_form(family, kind, family.house_rules.get(kind, {}), data, request.GET, prefix="rules")
    if form.is_valid() and rules.is_valid():
        chosen = form.cleaned_data
        try:
            game = pads.open_pad(
                family,
                kind,
                chosen["players"],
                options=rules.options(),
                played_on=chosen["played_on"],
                handicaps_of=_played_again(request, kind),
            )
            return redirect("ledger:totals" if chosen.get("totals_only") else "ledger:pad", game.pk)
        except Refused as refusal:
            rules.add_error(None, str(refusal))
    context = {"form": form, "rules": rules, "kind": kind, "scoring": catalog.scoring(kind)}
    at_hand = dict.fromkeys([*kinds[:GAMES_AT_HAND], kind])
    context |= {"kinds": at_hand, "more_kinds": [other for other in kinds if other not in at_hand]}
    return render(request, "ledger/pad/new.html", context)


def _played_again(request: FamilyRequest, kind: str) -> Game | None:
    after = request.GET.get("after", "")
    if not (after.isdecimal() and len(after) < 10):
        return None
    return Game.visible_to(request.actor.player).filter(pk=int(after), kind=kind).first()


def _kept_by(request: FamilyRequest, game_id: int) -> Game:
    game = fetch(request, Game, pk=game_id)
    permissions.require(permissions.keeps_score(request.actor, game))
    return game


@allow(Access.GUEST)
def totals(request: FamilyRequest, game_id: int) -> HttpResponse:
    game = _kept_by(request, game_id)
    if game.scoring.by_places or (not game.is_open_pad and request.method != "POST"):
        return redirect(game)
    form = TotalsForm(request.POST, sheet_of(game))
    if form.is_valid() and not form.questions:
        try:
            pads.finish_with_totals(game, form.totals, by=request.actor.player)
            return redirect(game)
        except Refused as error:
            form.add_error(None, str(error))
    return render(request, "ledger/pad/totals.html", {"game": game, "form": form})


@allow(Access.GUEST)
def seats(request: FamilyRequest, game_id: int) -> HttpResponse:
    game = _kept_by(request, game_id)
    if not game.is_open_pad:
        return redirect(game)
    if "handicap" in request.POST:
        permissions.require(permissions.gives_handicaps(request.actor, game))
        with unless_refused(request):
            pads.give_handicap(game, *read_handicap(request.POST["handicap"]))
        return redirect(f"{game.get_absolute_url()}#handicaps")
    sheet = sheet_of(game)
    seated = [seat.player for seat in sheet.participants if seat.player]
    others = players_of(game.family).filter(left_at=None).exclude(pk__in=[player.pk for player in seated])
    newcomers = list(others) if permissions.seats_newcomers(request.actor, game) else []
    if request.method != "POST":
        return render(request, "ledger/pad/seats.html", {"game": game, "sheet": sheet, "newcomers": newcomers})
    change, named = (pads.join, "join") if "join" in request.POST else (pads.leave, "leave")
    if not (player := {str(player.pk): player for player in seated + newcomers}.get(request.POST.get(named, ""))):
        raise Http404
    with unless_refused(request):
        change(game, player, by=request.actor.player)
    return redirect(game)


@allow(Access.GUEST)
@require_POST
def finish(request: FamilyRequest, game_id: int) -> HttpResponse:
    game = _kept_by(request, game_id)
    if game.is_open_pad:
        whole = sheet_of(game).whole
        if "whole" in request.POST and not whole:
            messages.error(request, _("A score has just been taken back, so the game is not over yet."))
            return redirect(game)
        permissions.require(whole or permissions.ends_early(request.actor, game))
        with unless_refused(request):
            pads.finish_pad(game, by=request.actor.player)
    return redirect(game)


@allow(Access.MEMBER)
@require_POST
def abandon(request: FamilyRequest, game_id: int) -> HttpResponse:
    game = fetch(request, Game, pk=game_id)
    # A child may put away a pad that was opened by mistake.
    permissions.require(permissions.in_charge(request.actor, game) or not (game.organised or sheet_of(game).rows))
    with unless_refused(request):
        pads.abandon_pad(game, by=request.actor.player)
    return redirect(game)
