from django.core.paginator import Paginator
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_GET, require_POST

from accounts.access import Access, FamilyRequest, allow, fetch
from accounts.models import Player
from config.runtime import jobs
from config.runtime.jobs.steps import Progress
from config.runtime.refusal import Refused
from games.ledger.queries import finished_games
from games.ledger.sheets import exporting, limits, queries, services
from games.ledger.sheets.adding import Matches
from games.ledger.sheets.forms import AnswersForm, FileForm, MatchesForm, PasteForm
from games.ledger.sheets.models import Import
from games.ledger.sheets.preview import Preview
from games.ledger.sheets.writing import FORMATS

GAMES_A_PAGE = 20
# Anything larger is done aside, with a page of progress.
SMALL_FILE_BYTES = 50_000
GAMES_UNDONE_AT_ONCE = 1000


@allow(Access.ADULT)
def choose(request: FamilyRequest) -> HttpResponse:
    family, adult = request.actor.family, request.actor.player
    posted, pasted = request.method == "POST", "cells" in request.POST
    upload = FileForm(request.POST, request.FILES) if posted and not pasted else FileForm()
    paste = PasteForm(request.POST if pasted else None)
    if upload.is_valid():
        file = upload.cleaned_data["file"]
        return redirect(services.start_import(family, file.name, file.read(), by=adult))
    if paste.is_valid():
        content = paste.cleaned_data["cells"].encode()
        tried = Preview.of(Import(family=family, content=content))
        if not tried.refusal or tried.questions:
            return redirect(services.start_import(family, "", content, by=adult))
        paste.add_error("cells", tried.refusal)  # here, where the cells can be put right
    imports = queries.past_imports(family).exclude(added=0).select_related("author")
    context = {
        "upload": upload,
        "paste": paste,
        "links": Paginator(imports, 10).get_page(request.GET.get("page")),
        "most_megabytes": limits.FILE_BYTES // limits.MEGABYTE,
    }
    return render(request, "sheets/import.html", context)


@allow(Access.ADULT)
def preview(request: FamilyRequest, import_id: int) -> HttpResponse:
    draft = fetch(request, Import, pk=import_id)
    if draft.finished_at:
        return _result(request, draft)
    read = Preview.of(draft)
    data = request.POST if request.method == "POST" else None
    answers, matches = AnswersForm(read, data), MatchesForm(read, data if "confirm" in request.POST else None)
    if answers.is_valid():
        # A changed answer changes the games, which are then shown once more before they are added.
        if (new := answers.new_answers()) or not matches.is_bound or not read.is_settled:
            services.save_answers(draft, new)
            return redirect(draft)
        if matches.is_valid():
            try:
                return jobs.run(
                    request,
                    _add,
                    draft.pk,
                    matches.matches(),
                    bool(matches.cleaned_data.get("skip_lookalikes")),
                    title=_("Adding the games"),
                    then=draft.get_absolute_url(),
                    small=len(draft.content) < SMALL_FILE_BYTES,
                    key=services.job_key(draft.pk),
                )
            except Refused as error:
                matches.add_error(None, str(error))
    page = Paginator(read.games, GAMES_A_PAGE).get_page(request.GET.get("page"))
    context = {"preview": read, "answers": answers, "matches": matches, "page": page, "games": read.shown(page)}
    return render(request, "sheets/preview.html", context)


def _add(import_id: int, matches: Matches, skip_lookalikes: bool, *, progress: Progress | None) -> str:
    read = Preview.of(Import.objects.get(pk=import_id))
    games = read.without_lookalikes() if skip_lookalikes else read.games
    services.finish_import(read.draft, games, matches=matches, progress=progress)
    return ""


def _result(request: FamilyRequest, done: Import) -> HttpResponse:
    games = done.games.order_by("pk").prefetch_related("participants__player")
    page = Paginator(games, GAMES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "sheets/result.html", {"done": done, "links": page})


@allow(Access.ADULT)
@require_GET
def show_progress(request: FamilyRequest, import_id: int) -> HttpResponse:
    return JsonResponse(services.latest_progress(fetch(request, Import, pk=import_id).pk))


@allow(Access.ADULT)
@require_POST
def undo(request: FamilyRequest, import_id: int) -> HttpResponse:
    done = fetch(request, Import, pk=import_id)
    title, small = _("Undoing the import"), done.added <= GAMES_UNDONE_AT_ONCE
    return jobs.run(request, _undo, done, request.actor.player, title=title, then=done.get_absolute_url(), small=small)


def _undo(done: Import, by: Player, *, progress: Progress | None) -> str:
    count = services.undo_import(done, by=by, progress=progress)
    message = ngettext("%(count)d game was voided in %(family)s.", "%(count)d games were voided in %(family)s.", count)
    return message % {"count": count, "family": done.family} if count else ""


@allow(Access.ADULT)
@require_GET
def export(request: FamilyRequest) -> HttpResponse:
    family, file_format = request.actor.family, request.GET.get("format")
    if file_format is None:
        return render(request, "sheets/export.html", {"count": finished_games(family).count()})
    if file_format not in FORMATS:
        raise Http404
    name = f"kortkveld-{slugify(family.name, allow_unicode=True)}-{timezone.localdate()}.{file_format}"
    return HttpResponse(
        exporting.export(family, file_format),
        content_type=FORMATS[file_format].content_type,
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
