"""Every answer but the whole page is the conversation as it now stands, perhaps with a complaint."""

from django.core.exceptions import PermissionDenied
from django.forms import Form
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from accounts.access import Access, FamilyRequest, allow, fetch
from config.runtime.refusal import Refused
from games.tables.chat import queries, services
from games.tables.chat.forms import CallForm, MessageForm
from games.tables.models import Table


@allow(Access.GUEST)
@require_safe
@never_cache
def page(request: FamilyRequest, table_id: int) -> HttpResponse:
    chat = queries.conversation(request.actor, _table(request, table_id), whole=True)
    return render(request, "chat/page.html", {"chat": chat})


@allow(Access.GUEST)
@require_safe
@never_cache
def latest(request: FamilyRequest, table_id: int) -> HttpResponse:
    return _answer(request, _table(request, table_id))


@allow(Access.GUEST)
@require_POST
def say(request: FamilyRequest, table_id: int) -> HttpResponse:
    table, form = _table(request, table_id), MessageForm(request.POST)
    if not form.is_valid():
        return _answer(request, table, _complaint(form))
    try:
        services.say(table, request.actor.player, form.cleaned_data["text"])
    except Refused as refused:
        return _answer(request, table, str(refused))
    return trigger_client_event(_answer(request, table), "chat-sent")


@allow(Access.GUEST)
@require_POST
def read(request: FamilyRequest, table_id: int, message_id: int) -> HttpResponse:
    services.mark_read(_table(request, table_id), request.actor.player, message_id)
    return HttpResponse(status=204)


@allow(Access.GUEST)
@require_POST
def remove(request: FamilyRequest, table_id: int, message_id: int) -> HttpResponse:
    table = _table(request, table_id)
    if message := table.messages.filter(pk=message_id).first():
        if not queries.may_remove(request.actor, message):
            raise PermissionDenied
        services.remove(message)
    return _answer(request, table)


@allow(Access.MEMBER)
@require_POST
def pin_call(request: FamilyRequest, table_id: int) -> HttpResponse:
    table, form = _table(request, table_id), CallForm(request.POST)
    if not table.is_hosted_by(request.actor):
        raise PermissionDenied
    if not form.is_valid():
        return _answer(request, table, _complaint(form))
    services.pin_call(table, form.cleaned_data["url"])
    return trigger_client_event(_answer(request, table), "chat-pinned")


def _table(request: FamilyRequest, table_id: int) -> Table:
    table = fetch(request, Table, pk=table_id)
    if not queries.may_talk(request.actor.player, table):
        raise Http404
    return table


def _answer(request: FamilyRequest, table: Table, complaint: str = "") -> HttpResponse:
    chat = queries.conversation(request.actor, table, whole="whole" in request.GET)
    return render(request, "chat/answer.html", {"chat": chat, "complaint": complaint})


def _complaint(form: Form) -> str:
    return str(next(iter(form.errors.values()))[0])
