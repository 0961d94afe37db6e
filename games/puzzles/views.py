from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.access import Access, FamilyRequest, allow
from accounts.views.common import unless_refused
from games.puzzles import queries, services


@allow(Access.MEMBER)
@require_POST
def play(request: FamilyRequest, kind: str) -> HttpResponse:
    if kind not in queries.games_with_puzzles():
        raise Http404
    with unless_refused(request):
        return redirect(services.open_todays(request.actor.player, kind))
    return redirect("home")


@allow(Access.MEMBER)
@require_safe
def today(request: FamilyRequest) -> HttpResponse:
    """The home page's lines, for the table of a puzzle that has just been solved."""
    return render(request, "puzzles/today.html", {"puzzles": queries.today_for(request.actor.player)})
