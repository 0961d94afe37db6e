from itertools import accumulate

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.access import Access, FamilyRequest, allow, fetch
from config.ui.charts import Series, line_chart
from games.ledger import permissions
from games.ledger.forms.history import HistoryFilter
from games.ledger.forms.notes import NoteForm
from games.ledger.models import Game, GameRecord
from games.ledger.queries import sheet_of
from games.ledger.queries.history import changes_to, listed, newest_ids, open_games
from games.ledger.score_sheet import ScoreSheet
from games.ledger.services.games import write_note

PAGE_SIZE = 20


@allow(Access.MEMBER)
@require_safe
def history(request: FamilyRequest) -> HttpResponse:
    form = HistoryFilter(request.GET, request.actor.family)
    page = Paginator(newest_ids(form.games()), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"form": form, "page": page, "games": listed(page), "open_games": open_games(request.actor.family)}
    return render(request, "ledger/history.html", context)


@allow(Access.GUEST)
@require_safe
def game(request: FamilyRequest, game_id: int) -> HttpResponse:
    [game] = listed([fetch(request, Game, pk=game_id).pk])
    sheet = sheet_of(game)
    context = {
        "game": game,
        "sheet": sheet,
        "chart": _running_totals(sheet) if len(sheet.scores) > 1 else "",
        "changes": changes_to(game),
        "corrects": permissions.corrects(request.actor, game),
        "writes_note": permissions.writes_note(request.actor, game),
        "has_record": GameRecord.objects.filter(game=game).exists(),
    }
    return render(request, "ledger/game.html", context)


@allow(Access.MEMBER)
def note(request: FamilyRequest, game_id: int) -> HttpResponse:
    game = fetch(request, Game, pk=game_id)
    permissions.require(permissions.writes_note(request.actor, game))
    form = NoteForm(request.POST or None, game)
    if form.is_valid() and not form.questions:
        write_note(game, form.cleaned_data["note"])
        return redirect(game)
    return render(request, "ledger/note.html", {"game": game, "form": form})


def _running_totals(sheet: ScoreSheet) -> str:
    series = []
    for seat, scores in zip(sheet.participants, zip(*sheet.scores, strict=True), strict=True):
        running = accumulate(score or 0 for score in scores)
        values = [None if score is None else total for score, total in zip(scores, running, strict=True)]
        series.append(Series(seat.face.name, values, seat.face.colour))
    heading = str(sheet.game.scoring.round_heading)
    return line_chart(_("Running totals"), [row.label for row in sheet.finished_rows], series, heading)
