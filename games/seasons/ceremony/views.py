from http import HTTPStatus
from typing import Any

from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.access import Access, FamilyRequest, allow, refuse
from accounts.actor import Actor
from accounts.tv_access import TvRequest, allow_tv
from games.seasons.ceremony import steering
from games.seasons.ceremony.programme import programme
from games.seasons.models import Season, Show
from games.seasons.queries.shows import seconds_of_suspense, show_of
from games.seasons.queries.surprise import is_hidden
from games.seasons.queries.tables import table
from games.seasons.views import season_or_404


@allow(Access.MEMBER)
@require_safe
def ceremony(request: FamilyRequest, year: int) -> HttpResponse:
    """The stage with its buttons: the whole show on one device, or the phone that steers a TV."""
    return _draw(request, season_or_404(request.actor.family, year), request.GET.get("cue"), request.actor)


@allow_tv(Access.MEMBER)
@require_safe
def stage(request: TvRequest, year: int) -> HttpResponse:
    return _draw(request, season_or_404(request.family, year), request.GET.get("cue"))


@allow(Access.MEMBER)
@require_POST
def steer(request: FamilyRequest, year: int) -> HttpResponseBase:
    season, cue = season_or_404(request.actor.family, year), request.POST.get("cue", "")
    if not season.is_closed:
        return _leave(request, season)
    match request.POST.get("do"):
        case "begin" if not _may_begin(request.actor, season):
            return refuse(request, Access.ADULT)
        case "begin":
            steering.begin(season)
        case "next" | "back" as way:
            steering.move(season, cue, forward=way == "next")
        case "end":
            steering.end(season)
            return _leave(request, season)
    return _draw(request, season, cue, request.actor) if request.htmx else redirect("seasons:ceremony", year)


def _may_begin(actor: Actor, season: Season) -> bool:
    """A surprise is the adults' to end. Once they have begun, a child may press the buttons."""
    return actor.is_adult or not is_hidden(season)


def _leave(request: FamilyRequest | TvRequest, season: Season) -> HttpResponse:
    return HttpResponseClientRedirect(season.get_absolute_url()) if request.htmx else redirect(season)


def _draw(
    request: FamilyRequest | TvRequest, season: Season, shown: str | None, steered_by: Actor | None = None
) -> HttpResponse:
    if not season.is_closed:
        if request.htmx and steered_by:  # it was reopened under an open page
            return _leave(request, season)
        raise Http404
    show = show_of(season)
    context = {"season": season, "steers": steered_by is not None, **_moment(season, show)}
    if request.htmx and shown == context["cue"]:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    if steered_by and not show:
        context["may_begin"] = _may_begin(steered_by, season)
    return render(request, f"seasons/ceremony/{'stage' if request.htmx else 'page'}.html", context)


def _moment(season: Season, show: Show | None) -> dict[str, Any]:
    """A template is handed an answer only once it is revealed."""
    if show is None:
        return {"phase": "curtain", "cue": ""}
    suspense = seconds_of_suspense(show)
    planned = programme(season, show.started_at)
    step = min(show.step, planned.last_step)
    common = {"cue": f"{show.step}{'-drums' if suspense else ''}", "step": step, "last_step": planned.last_step}
    scene = planned.scene_at(step)
    if step == 0:
        return common | {"phase": "opening", "games": planned.games}
    if scene is None:
        listed = {row.player for row in table(season)}
        champions = planned.scenes[-1].players
        honoured = [player for player in planned.everyone if player in listed or player in champions]
        return common | {"phase": "finale", "players": planned.everyone, "champions": champions, "honoured": honoured}
    common |= {"icon": scene.icon, "title": scene.title, "place": scene.place}
    if suspense or not planned.reveals_at(step):
        return common | {"phase": "drums" if suspense else "question", "question": scene.question, "wait": suspense}
    return common | {"phase": "reveal", "players": scene.players, "answer": scene.answer, "also": scene.also}
