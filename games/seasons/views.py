from functools import wraps
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.formats import date_format
from django.utils.timezone import localdate
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.access import Access, FamilyRequest, View, allow, fetch
from accounts.models import Family, Player
from config.ui.pictures import Line, picture
from games import catalog
from games.ledger.models import Game
from games.ledger.queries import finished_games, revision
from games.seasons import charts, services
from games.seasons.models import FIRST_YEAR, LAST_YEAR, Placing, RankBy, Season
from games.seasons.queries import breakdown, tables
from games.seasons.queries.awards import prizes
from games.seasons.queries.crowns import CROWNS
from games.seasons.queries.drift import drift
from games.seasons.queries.gains import gains
from games.seasons.queries.games import digest, read_games
from games.seasons.queries.hall import hall_of_fame
from games.seasons.queries.ratings import rated_year, rating_table
from games.seasons.queries.review import review
from games.seasons.queries.surprise import is_hidden, likes_surprises
from games.seasons.templatetags.seasons import in_words

GAMES_A_PAGE = 50
HIDDEN = "hidden"  # how the version of a page begins that shows no standings


def season_or_404(family: Family, year: int | None) -> Season:
    if year is not None and not FIRST_YEAR <= year <= LAST_YEAR:
        raise Http404
    return tables.season_of(family, year)


def unless_hidden(view: View) -> View:
    """While the year is a surprise, the page says so instead, and it loads again when the surprise is out."""

    @wraps(view)
    def guarded(request: FamilyRequest, year: int | None = None, **kwargs: int) -> HttpResponseBase:
        season, shown = season_or_404(request.actor.family, year), request.headers.get("X-Shown", "")
        if not is_hidden(season):
            return HttpResponseClientRefresh() if shown.startswith(HIDDEN) else view(request, year, **kwargs)
        version = f"{HIDDEN} {season.is_closed}"
        if shown == version:
            return HttpResponse(status=HTTPStatus.NO_CONTENT)
        return _page(request, "surprise", season, view="standings", version=version, likes_surprises=True)

    return guarded


@allow(Access.MEMBER)
@require_safe
@unless_hidden
def standings(request: FamilyRequest, year: int | None = None) -> HttpResponse:
    season, kind = season_or_404(request.actor.family, year), _kind(request)
    rows = tables.table(season, kind)
    bonuses = tables.bonuses_in(season, kind)
    faces = [(row.player.name, row.player.avatar, row.player.colour) for row in rows]
    given = [(bonus.player_id, str(bonus)) for bonus in bonuses]
    likes = likes_surprises(season.family)
    version = digest((revision(season.family_id), season.year, season.formula, season.closed_at, faces, given, likes))
    if request.headers.get("X-Shown") == version:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)  # an open page keeps its focus and its unfolded parts
    context = {
        "version": version,
        "likes_surprises": likes,
        "rows": rows,
        "podium": _podium(rows),
        "champions": tables.champions(season),
        "bonuses": bonuses,
        "uncounted": kind and not season.formula.counts(kind),
        "race": charts.race(season, kind, [row.player for row in rows]),
        "corrected": drift(season),
    }
    return _page(request, "standings", season, kind=kind, **context)


@allow(Access.MEMBER)
@require_safe
@unless_hidden
def games_behind(request: FamilyRequest, year: int, player_id: int) -> HttpResponse:
    player = fetch(request, Player, pk=player_id)
    season, kind = season_or_404(request.actor.family, year), _kind(request)
    number = request.GET.get("number", "")
    if number not in breakdown.NUMBERS:
        number = season.rank_by
    lines = breakdown.lines(season, player, kind, number)
    page = Paginator(lines[::-1], GAMES_A_PAGE).get_page(request.GET.get("page"))
    everyone = season.family.players.in_bulk()
    context = {
        "player": player,
        "number": number,
        "numbers": dict.fromkeys([season.rank_by, "points", "wins", "medals", "games", "rating"]),
        "sum": breakdown.add_up(lines, number, breakdown.bonuses_of(season, player, kind, number)),
        "page": page,
        "lines": [(line, breakdown.opponents(line.game, player, everyone)) for line in page],
        "corrected": drift(season),
    }
    return _page(request, "games", season, kind=kind, **context)


@allow(Access.MEMBER)
@require_safe
@unless_hidden
def ratings(request: FamilyRequest, year: int) -> HttpResponse:
    season, kind = season_or_404(request.actor.family, year), _kind(request) or next(iter(catalog.GAME_TYPES))
    rated = rated_year(season.family, year, kind)
    rows = rating_table(rated, tables.listed_players(season.family))
    chart = charts.rating_course(rated, [row.player for row in rows if row.games])
    return _page(request, "ratings", season, kind=kind, rows=rows, chart=chart)


@allow(Access.MEMBER)
@require_safe
@unless_hidden
def year_in_review(request: FamilyRequest, year: int) -> HttpResponse:
    season = season_or_404(request.actor.family, year)
    found = review(season)
    chart = charts.games_by_month(found) if found.games else None
    context = {"review": found, "chart": chart, "champions": tables.champions(season), "corrected": drift(season)}
    return _page(request, "review", season, **context)


@allow(Access.MEMBER)
@require_safe
@unless_hidden
def diploma(request: FamilyRequest, year: int, player_id: int) -> HttpResponse:
    """The champion's, or one for anybody else who played that year."""
    player = fetch(request, Player, pk=player_id)
    season = _closed_season(request, year)
    row = next((row for row in tables.table(season) if row.player == player), None)
    is_champion = player in tables.champions(season)
    if not (row or is_champion):
        raise Http404
    won = season.distinctions.filter(player=player).values_list("feat", flat=True)
    context = {
        "player": player,
        "row": None if season.crowned_by_hand else row,
        "is_champion": is_champion,
        "crowns": [prizes()[feat].name for feat in CROWNS if feat in won],
    }
    return _page(request, "diploma", season, **context)


@allow(Access.MEMBER)
@require_safe
def hall(request: FamilyRequest) -> HttpResponse:
    return render(request, "seasons/hall.html", {"hall": hall_of_fame(request.actor.family)})


@allow(Access.MEMBER)
@require_safe
def season_picture(request: FamilyRequest, year: int) -> HttpResponse:
    season, kind = season_or_404(request.actor.family, year), _kind(request)
    if is_hidden(season):
        return HttpResponseClientRefresh()  # the page that asked is out of date
    standing = (
        _("The final table") if season.is_closed else _("The table on %(day)s") % {"day": date_format(localdate())}
    )
    return picture(
        request,
        family=season.family.name,
        title=str(catalog.name(kind)) if kind else _("Athlete of the year"),
        subtitle=f"{_('Season %(year)s') % {'year': year}} · {standing}",
        lines=[
            Line(row.place, row.player.name, row.player, in_words(row.score, season.rank_by))
            for row in tables.table(season, kind)
        ],
    )


@allow(Access.ADULT)
@require_POST
def surprise(request: FamilyRequest) -> HttpResponse:
    if request.POST.get("hide") == "yes":
        services.keep_a_surprise(request.actor.family)
        messages.success(request, _("The standings will be hidden from 1 December until the ceremony."))
    elif request.POST.get("hide") == "no":
        services.give_up_surprises(request.actor.family)
        messages.success(request, _("The standings are shown all year."))
    return redirect("seasons:current")


def _closed_season(request: FamilyRequest, year: int) -> Season:
    season = season_or_404(request.actor.family, year)
    if not season.is_closed:
        raise Http404
    return season


def _kind(request: FamilyRequest) -> str:
    kind = request.GET.get("game", "")
    return kind if kind in catalog.of(request.actor.family) else ""


def _podium(rows: list[Placing]) -> list[Placing]:
    """Everyone in the first three places, unless so many share them that a podium would say nothing."""
    placed = [row for row in rows if row.place and row.place <= 3]
    return placed if len(placed) <= 5 else []


@allow(Access.MEMBER)
@require_safe
def gained(request: FamilyRequest, game_id: int) -> HttpResponse:
    """What a game gave towards the year's title, for the table at which it has just ended."""
    game = fetch(request, Game, pk=game_id)
    played = read_games(finished_games(game.family).filter(pk=game.pk, played_on__isnull=False))
    if not played:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    season = tables.season_of(game.family, played[0].day.year)
    left_out = "closed" if season.is_closed else season.formula.objection(played[0])
    context = {
        "season": season,
        "left_out": left_out,
        "gains": [] if left_out else gains(season, played[0]),
        "unit": RankBy.POINTS if season.rank_by == RankBy.AVERAGE else season.rank_by,
        "is_hidden": is_hidden(season),
    }
    return render(request, "seasons/gained.html", context)


def _page(request: FamilyRequest, name: str, season: Season, **context: Any) -> HttpResponse:
    years = tables.season_years(season.family)
    frame = {
        "season": season,
        "view": name,
        "kinds": [(kind, game.name) for kind, game in tables.kinds_in(season, context.get("kind", "")).items()],
        "earlier": max((year for year in years if year < season.year), default=None),
        "later": min((year for year in years if year > season.year), default=None),
    }
    return render(request, f"seasons/{name}.html", frame | context)
