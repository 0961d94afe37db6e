"""The lobby: seats, house rules and settings."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh, trigger_client_event

from accounts.access import Access, FamilyRequest, allow, fetch
from accounts.models import Player, Role
from accounts.services.families import save_house_rules
from config.network import shareable_url
from games.ledger.house_rules import HouseRulesForm, house_rules_form
from games.ledger.kinds import Kind
from games.tables import invitations
from games.tables.errors import Refused
from games.tables.forms import SettingsForm
from games.tables.lengths import PRESETS, likely_minutes
from games.tables.models import Level, Stage, Table
from games.tables.seating import occupants_of
from games.tables.services import lobby, opening


def page(request: FamilyRequest, table: Table, data: QueryDict | None = None) -> HttpResponse:
    rules, settings = _forms(table, data)
    context = _seats_context(request, table) | {"rules_form": rules, "settings_form": settings}
    if request.actor.is_member:
        context["join_url"] = shareable_url(request, invitations.join_path(table))
    return render(request, "tables/lobby/page.html", context)


@allow(Access.GUEST)
def seats(request: FamilyRequest, table_id: int) -> HttpResponse:
    """The lobby's seats as a partial, after the change that a POST asks for."""
    if request.htmx and not Table.visible_to(request.actor.player).filter(pk=table_id).exists():
        return HttpResponseClientRedirect("/")  # the lobby was closed, or a guest lost the seat
    table, complaint = fetch(request, Table, pk=table_id), ""
    if request.method == "POST":
        try:
            _change_seats(request, table)
        except Refused as refused:
            complaint = str(refused.args[0])
        table.refresh_from_db()
    if not request.htmx:
        return redirect(table)
    if table.stage != Stage.LOBBY:
        return HttpResponseClientRefresh()
    if request.GET.get("shown") == str(table.version):
        return HttpResponse(status=204)  # swapping in the same buttons could swallow a tap on one
    response = render(request, "tables/lobby/seats.html", _seats_context(request, table))
    return trigger_client_event(response, "toast", {"value": complaint}) if complaint else response


@allow(Access.MEMBER)
@require_POST
def set_up(request: FamilyRequest, table_id: int) -> HttpResponse:
    """Save the house rules and settings; then take a preset, keep the rules for the family, or start."""
    table = _hosted(request, table_id)
    rules, settings = _forms(table, request.POST)
    if table.stage != Stage.LOBBY:
        return redirect(table)
    if not (rules.is_valid() and settings.is_valid()):
        return page(request, table, request.POST)
    options = rules.options()
    for index, preset in enumerate(PRESETS[table.kind]):
        if request.POST.get("preset") == str(index):
            options |= preset.options
    try:
        lobby.configure(table, options=options, **settings.cleaned_data)
        if "keep" in request.POST and request.actor.is_adult:
            save_house_rules(table.family, table.kind, options)
            messages.success(request, _("These are now the family's house rules."))
        if "start" in request.POST:
            opening.start(table)
    except Refused as refused:
        messages.error(request, refused.args[0])
    return redirect(table.get_absolute_url() + ("#length" if "preset" in request.POST else ""))


@allow(Access.MEMBER)
@require_POST
def close(request: FamilyRequest, table_id: int) -> HttpResponse:
    table = _hosted(request, table_id)
    try:
        lobby.close(table)
    except Refused:
        return redirect(table)
    return redirect("home")


def _is_host(request: FamilyRequest, table: Table) -> bool:
    return request.actor.is_adult or table.host_id == request.actor.player.pk


def _hosted(request: FamilyRequest, table_id: int) -> Table:
    table = fetch(request, Table, pk=table_id)
    if not _is_host(request, table):
        raise PermissionDenied
    return table


def _forms(table: Table, data: QueryDict | None) -> tuple[HouseRulesForm, SettingsForm]:
    settings = SettingsForm(data, initial={name: getattr(table, name) for name in SettingsForm.base_fields})
    if table.kind != Kind.KORT_OG_LANG:
        del settings.fields["knock_window"]
    return house_rules_form(table.kind, table.options, data), settings


def _change_seats(request: FamilyRequest, table: Table) -> None:
    """The button's name says what to do, and its value to whom."""
    me, is_host = request.actor.player, _is_host(request, table)
    action = next((name for name in ("sit", "robot", "leave", "up", "device", "hints") if name in request.POST), "")
    value = request.POST.get(action, "")
    if action == "robot" and value in Level.values and is_host:
        return lobby.sit(table, value)
    if not (value.isascii() and value.isdigit() and len(value) < 10):
        raise PermissionDenied if action == "robot" else BadRequest
    if action == "sit":
        if not is_host and int(value) != me.pk:
            raise PermissionDenied
        return lobby.sit(table, me if int(value) == me.pk else fetch(request, Player, pk=int(value), left_at=None))
    seat = table.seats.filter(pk=int(value)).first()
    if seat is None:
        return None  # a double tap, or someone else was quicker
    if not is_host and not (seat.player == me and action in ("leave", "device")):
        raise PermissionDenied
    match action:
        case "leave":
            lobby.leave(table, seat.pk)
        case "up":
            lobby.move_up(table, seat.pk)
        case "hints":
            lobby.change_seat(table, seat.pk, hints=not seat.hints)
        case "device" if seat.player:
            to_own = seat.player == me or (seat.holder == me and seat.player.signs_in)
            lobby.change_seat(table, seat.pk, holder=None if to_own else me)
    return None


def _seats_context(request: FamilyRequest, table: Table) -> dict[str, Any]:
    me, is_host = request.actor.player, _is_host(request, table)
    taken = list(table.seats.select_related("player", "holder"))
    seated = [seat.player_id for seat in taken if seat.player_id]
    absent = Player.visible_to(me).filter(left_at=None).exclude(role=Role.GUEST).exclude(pk__in=seated)
    rules = table.rules.house_rules(max(len(taken), 2), table.options)
    return {
        "table": table,
        "is_host": is_host,
        "seats": list(zip(taken, occupants_of(taken), strict=True)),
        "has_room": len(taken) < table.rules.players[-1],
        "absent": absent.order_by("pk") if is_host else absent.filter(pk=me.pk),
        "levels": Level,
        "rules": rules,
        "minutes": likely_minutes(table.kind, table.options, len(taken)),
        "presets": [
            (preset, likely_minutes(table.kind, preset.options, len(taken)), rules | preset.options == rules)
            for preset in PRESETS[table.kind]
        ],
    }
