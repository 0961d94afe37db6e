from hashlib import sha256
from typing import cast

from django.contrib import messages
from django.core.cache import cache
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header, urlencode
from django.utils.text import slugify
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from accounts.access import Access, FamilyRequest, allow, fetch
from accounts.models import Player
from config.runtime import jobs
from config.runtime.jobs.steps import Progress
from config.runtime.refusal import Refused
from games.ledger.queries import finished_games, revision
from games.ledger.sheets import exporting, limits, queries, services
from games.ledger.sheets.adding import Matches
from games.ledger.sheets.forms import CHANGED, AnswersForm, FileForm, MatchesForm, PasteForm
from games.ledger.sheets.models import Import
from games.ledger.sheets.preview import GAMES_A_PAGE, Preview, Reading, preview_of
from games.ledger.sheets.reading.files import unzipped_size
from games.ledger.sheets.writing import FORMATS

# Anything larger is done aside, with a page of progress.
SMALL_FILE_BYTES = 50_000
GAMES_UNDONE_AT_ONCE = 1000
PREVIEW_SECONDS = 600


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
        # A small sheet that cannot be read stays here, where the cells can be put right.
        tried = preview_of(Import(family=family, content=content)) if len(content) < SMALL_FILE_BYTES else None
        if tried and tried.refusal and not tried.questions and "anyway" not in request.POST:
            paste.add_error("cells", tried.refusal)
        else:
            return redirect(services.start_import(family, "", content, by=adult))
    imports = queries.past_imports(family).exclude(added=0, corrections=[]).select_related("author")
    context = {
        "upload": upload,
        "paste": paste,
        "under_way": services.under_way(family, adult),
        "links": Paginator(imports, 10).get_page(request.GET.get("page")),
        "most_megabytes": limits.FILE_BYTES // limits.MEGABYTE,
    }
    return render(request, "sheets/import.html", context)


@allow(Access.ADULT)
def preview(request: FamilyRequest, import_id: int) -> HttpResponse:
    draft = fetch(request, Import, pk=import_id)
    if draft.finished_at:
        return _result(request, draft)
    data = request.POST if request.method == "POST" else None
    pages = {name: request.GET.get(name, "") for name in ("page", "sheet")}
    try:
        shown = _preview(draft, **pages)
    except Refused as error:
        messages.error(request, str(error))
        return redirect("sheets:import")
    answers = AnswersForm(shown, timezone.localdate(timezone=draft.family.zone), data)
    matches = MatchesForm(shown, draft, data if "confirm" in request.POST else None)
    if answers.is_valid():
        # A changed answer changes the games, which are then shown once more before they are added.
        if (new := answers.new_answers()) or not matches.is_bound or not shown.is_settled:
            services.save_answers(draft, new | MatchesForm(shown, draft, data).to_keep())
            pages["sheet"] = str(shown.sheet.number) if shown.sheet and new else pages["sheet"]
            pages = {name: number for name, kept in pages.items() if (number := request.POST.get(name, kept))}
            return redirect(f"{draft.get_absolute_url()}?{urlencode(pages)}".rstrip("?"))
        if matches.is_valid():
            try:
                return _confirm(request, draft, matches)
            except Refused as error:
                matches.add_error(None, str(error))
    page = Paginator(range(shown.count), GAMES_A_PAGE).get_page(pages["page"])
    context = {"draft": draft, "preview": shown, "answers": answers, "matches": matches, "page": page}
    return render(request, "sheets/preview.html", context)


def _preview(draft: Import, page: str, sheet: str) -> Preview:
    """A large file is read aside, and a page of it is kept until something that it rests on changes."""
    if _is_small(draft):
        return preview_of(draft, page, sheet)
    players = list(draft.family.players.values_list("pk", "name"))
    rests_on = draft.answers, page, sheet, get_language(), revision(draft.family_id), players
    key = sha256(
        repr((draft.pk, draft.created_at, rests_on, queries.household(draft.family).games)).encode()
    ).hexdigest()
    if (shown := cache.get(f"preview:{key}")) is None:
        cache.set(f"preview:{key}", shown := jobs.compute(_stored_preview, draft.pk, page, sheet), PREVIEW_SECONDS)
    return cast(Preview, shown)


def _is_small(draft: Import) -> bool:
    """A workbook is zipped, and may hold a thousand times its size."""
    return len(draft.content) < SMALL_FILE_BYTES and unzipped_size(bytes(draft.content)) < SMALL_FILE_BYTES * 5


def _stored_preview(import_id: int, page: str, sheet: str) -> Preview:
    return preview_of(Import.objects.get(pk=import_id), page, sheet)


def _confirm(request: FamilyRequest, draft: Import, form: MatchesForm) -> HttpResponse:
    choices = form.fingerprint, form.matches(), bool(form.cleaned_data.get("skip_lookalikes"))
    title, then, key = _("Adding the games"), draft.get_absolute_url(), services.job_key(draft.pk)
    return jobs.run(request, _add, draft.pk, *choices, title=title, then=then, small=_is_small(draft), key=key)


def _add(
    import_id: int, fingerprint: str, matches: Matches, skip_lookalikes: bool, *, progress: Progress | None
) -> str:
    draft = Import.objects.get(pk=import_id)
    if draft.finished_at:
        return ""
    read = Reading.of(draft)
    if read.fingerprint != fingerprint:
        raise Refused(str(CHANGED))
    games = read.without_lookalikes() if skip_lookalikes else read.outcome.games
    read.interview.sheets.clear()  # the cells are many, and no longer needed
    services.remember_layout(draft, read.interview.layout)
    services.finish_import(draft, games, matches=matches, progress=progress, corrections=read.outcome.corrections)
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
