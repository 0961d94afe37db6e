from django.db.models import Exists, OuterRef
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.access import Access, FamilyRequest, allow, fetch
from accounts.models import Player
from config.ui.charts import Series, bar_chart, line_chart
from games import catalog
from games.ledger.forms.fields import players_of
from games.ledger.models import Participant
from games.ledger.queries import players as results
from games.ledger.queries.duels import duels, meetings
from games.ledger.queries.games import finished_games, kinds_among, kinds_in_order
from games.ledger.queries.history import listed, newest_ids
from games.ledger.queries.records import record_book, rulesets

RECENT = 10
PERIOD_FORMATS = {"day": "SHORT_MONTH_DAY_FORMAT", "month": "M Y", "year": "Y"}


def _chosen_kind(request: FamilyRequest) -> str | None:
    return request.GET["kind"] if request.GET.get("kind") in catalog.of(request.actor.family) else None


@allow(Access.MEMBER)
@require_safe
def players(request: FamilyRequest) -> HttpResponse:
    tallies = results.tallies(request.actor.family)
    rows = [
        (player, tallies.get(player.pk, results.Tally()))
        for player in players_of(request.actor.family)
        if player.pk in tallies or not (player.is_guest or player.left_at)
    ]
    return render(request, "ledger/players.html", {"rows": sorted(rows, key=lambda row: -row[1].games)})


@allow(Access.MEMBER)
@require_safe
def player(request: FamilyRequest, player_id: int) -> HttpResponse:
    player = fetch(request, Player, pk=player_id)
    kind = _chosen_kind(request) or results.usual_kind(player)
    career = results.Career(player, kind)
    form, scoring = career.form(), career.scoring
    labels = [date_format(period.first_day, PERIOD_FORMATS[career.period]) for period in form]
    if scoring.lowest_wins and career.totals:
        title, draw, values = _("Average total (lower is better)"), line_chart, [period.average for period in form]
    else:
        title, draw, values = _("Games won, in per cent"), bar_chart, [period.win_share for period in form]
    context = {
        "player": player,
        "kind": kind,
        "kinds": results.kinds_of(player, also=kind),
        "career": career,
        "recent": career.results[-RECENT:],
        "chart_title": title,
        "chart": draw(title, labels, [Series(title, values, player.colour)]) if len(form) > 1 else "",
        "scoring": scoring,
        "rivals": players_of(player.family)
        .exclude(pk=player.pk)
        .filter(Exists(Participant.objects.filter(player=OuterRef("pk")))),
    }
    return render(request, scoring.player_template, context)


@allow(Access.MEMBER)
@require_safe
def head_to_head(request: FamilyRequest, player_id: int) -> HttpResponse:
    player = fetch(request, Player, pk=player_id)
    rivals = {str(rival.pk): rival for rival in players_of(player.family).exclude(pk=player.pk)}
    context: dict[str, object] = {"player": player, "rivals": rivals.values()}
    if "rival" in request.GET:
        if not (rival := rivals.get(request.GET["rival"])):
            raise Http404
        context |= {
            "rival": rival,
            "duels": [(catalog.name(duel.kind), duel) for duel in duels(player, rival)],
            "games": listed(newest_ids(meetings(player, rival))[:RECENT]),
        }
    return render(request, "ledger/head_to_head.html", context)


@allow(Access.MEMBER)
@require_safe
def records(request: FamilyRequest) -> HttpResponse:
    family, kind = request.actor.family, _chosen_kind(request) or kinds_in_order()[0]
    played_by, shown = rulesets(family, kind), kinds_among(family, finished_games(family), also=kind)
    ruleset = next(
        (rules for rules in played_by if rules == request.GET.get("rules")), played_by[0] if played_by else ""
    )
    context = {
        "kind": kind,
        "kinds": [each for each in kinds_in_order(family) if each in shown],
        "ruleset": ruleset,
        "rulesets": played_by,
        "book": record_book(family, kind, ruleset),
        "player_records": catalog.scoring(kind).player_records(family, kind),
    }
    return render(request, "ledger/records.html", context)
