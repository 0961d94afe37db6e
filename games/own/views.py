from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.access import Access, FamilyRequest, allow, fetch
from accounts.models import Player
from accounts.views.common import posted, unless_refused
from config.runtime import jobs
from config.runtime.jobs.steps import Progress
from config.runtime.refusal import Refused
from games import catalog
from games.definition import Definition
from games.own import changing, services
from games.own.favourites import favourites
from games.own.forms import GameForm
from games.own.models import OwnGame
from games.own.wording import summary

GAMES_RANKED_AT_ONCE = 100


@allow(Access.ADULT)
@require_safe
def games(request: FamilyRequest) -> HttpResponse:
    owned = OwnGame.objects.filter(family=request.actor.family).order_by("retired", "name")
    return render(request, "own/games.html", {"games": [(own, summary(own.definition)) for own in owned]})


@allow(Access.ADULT)
def add(request: FamilyRequest) -> HttpResponse:
    family = request.actor.family
    offered = {each.name: each for each in favourites() if not catalog.named(family, each.name)}
    if "favourite" in request.POST:
        if favourite := offered.get(request.POST["favourite"]):
            with unless_refused(request):
                return _added(request, services.add_game(family, favourite))
        return redirect("own:games")  # someone else has just added it
    form = GameForm(posted(request))
    if form.is_valid():
        try:
            return _added(request, services.add_game(family, form.definition))
        except Refused as refusal:
            form.add_error("name", str(refusal))
    context = {"form": form, "favourites": [(each, summary(each)) for each in offered.values()]}
    return render(request, "own/add.html", context)


def _added(request: FamilyRequest, own: OwnGame) -> HttpResponse:
    messages.success(request, _("%(name)s is now in the score book.") % {"name": own.name})
    return redirect(reverse("ledger:new_pad", query={"kind": own.kind}))


@allow(Access.ADULT)
def change(request: FamilyRequest, own_id: int) -> HttpResponse:
    own = fetch(request, OwnGame, pk=own_id)
    form = GameForm(posted(request), own.definition)
    if form.is_valid():
        form.ask([changing.question_about(own, form.definition)], about=form.definition.wins)
    if form.is_valid() and not form.questions:
        new, then = form.definition, reverse("own:games")
        small = changing.to_rank(own, new).count() <= GAMES_RANKED_AT_ONCE
        try:
            return jobs.run(request, _change, own, new, request.actor.player, title=own.name, then=then, small=small)
        except Refused as refusal:
            form.add_error("name", str(refusal))
    return render(request, "own/change.html", {"own": own, "form": form})


def _change(own: OwnGame, new: Definition, by: Player, *, progress: Progress | None) -> str:
    changing.change_game(own, new, by=by, progress=progress)
    return _("Saved.")
