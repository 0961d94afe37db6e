"""The lobby: seats, house rules and settings."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import transaction
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh, trigger_client_event

from accounts.access import Access, FamilyRequest, allow, fetch
from accounts.models import Player, Role
from accounts.services.families import save_house_rules
from config.hosting.network import shareable_url
from config.runtime.refusal import Refused
from games import catalog
from games.ledger.faces import face_of
from games.ledger.forms.fields import read_handicap
from games.ledger.house_rules import for_all_seats, likely_minutes
from games.ledger.queries import handicaps
from games.ledger.rule_sets.queries import RuleSets
from games.tables import queries
from games.tables.devices import Here, Place
from games.tables.forms import edits, set_up_forms, whereabouts
from games.tables.models import Level, Stage, Table
from games.tables.services import lobby, opening
from games.tables.services.devices import claim_seats
from games.tables.storage.setup import occupants_of


def page(request: FamilyRequest, table: Table, data: QueryDict | None = None) -> HttpResponse:
    _tidy(table)
    context = _context(request, table, data)
    if request.actor.is_member:
        context["join_url"] = shareable_url(request, queries.join_path(table))
    return render(request, "tables/lobby/page.html", context)


@allow(Access.GUEST)
def seats(request: FamilyRequest, table_id: int) -> HttpResponse:
    """The lobby's seats and settings as a partial, after the change that a POST asks for."""
    if request.htmx and not Table.visible_to(request.actor.player).filter(pk=table_id).exists():
        return HttpResponseClientRedirect(reverse("home"))  # the lobby was closed, or a guest lost the seat
    table, complaint = fetch(request, Table, pk=table_id), ""
    if request.method == "POST":
        try:
            _change_seats(request, table)
        except Refused as refused:
            complaint = str(refused.args[0])
    if not Table.visible_to(request.actor.player).filter(pk=table_id).exists():
        return HttpResponseClientRedirect(reverse("home")) if request.htmx else redirect("home")
    if not request.htmx:
        return redirect(table)
    _tidy(table)
    if table.stage != Stage.LOBBY:
        return HttpResponseClientRefresh()
    if request.GET.get("shown") == str(table.version):
        return HttpResponse(status=204)  # swapping in the same buttons could swallow a tap on one
    response = render(request, "tables/lobby/seats.html", _context(request, table) | {"is_refresh": True})
    return trigger_client_event(response, "toast", {"value": complaint}) if complaint else response


@allow(Access.MEMBER)
@require_POST
def set_up(request: FamilyRequest, table_id: int) -> HttpResponse:
    """Save what was changed in the rules and settings; then do as the button says: take a preset, say, or start."""
    table = _hosted(request, table_id)
    rules, settings = set_up_forms(table, request.POST)
    if table.stage != Stage.LOBBY:
        return redirect(table)
    if not (rules.is_valid() and settings.is_valid()):
        return page(request, table, request.POST)
    scoring, changes = catalog.scoring(table.kind), edits(rules)
    for index, preset in enumerate(scoring.lengths(table.options)):
        if request.POST.get("preset") == str(index):
            changes |= preset.options
    obstacle = scoring.obstacle(table.seats.count(), table.options) if "remedy" in request.POST else None
    if obstacle and obstacle.remedy:
        changes |= obstacle.remedy.options
    try:
        with transaction.atomic():
            options = lobby.change_rules(table, changes)
            if key := request.POST.get("rule_set"):
                options = lobby.replace_rules(table, RuleSets(table.family, table.kind).chosen(key).options)
            lobby.configure(table, **edits(settings))
            if tempo := request.POST.get("tempo"):
                lobby.set_unhurried(table, tempo == "unhurried")
        if "keep" in request.POST and request.actor.is_adult:
            save_house_rules(table.family, table.kind, for_all_seats(options))
            messages.success(request, _("These are now the family's house rules."))
        if "start" in request.POST:
            opening.start(table)
    except Refused as refused:
        messages.error(request, refused.args[0])
    is_about_length = request.POST.keys() & {"preset", "rule_set", "remedy", "tempo"}
    return redirect(table.get_absolute_url() + ("#length" if is_about_length else ""))


@allow(Access.MEMBER)
@require_POST
def close(request: FamilyRequest, table_id: int) -> HttpResponse:
    table = _hosted(request, table_id)
    try:
        lobby.close(table)
    except Refused:
        return redirect(table)
    return redirect("home")


def _hosted(request: FamilyRequest, table_id: int) -> Table:
    table = fetch(request, Table, pk=table_id)
    if not table.is_hosted_by(request.actor):
        raise PermissionDenied
    return table


def _tidy(table: Table) -> None:
    with suppress(Refused):  # the game has begun
        if table.stage == Stage.LOBBY:
            lobby.clear_deserted_seats(table)
    table.refresh_from_db()


def _change_seats(request: FamilyRequest, table: Table) -> None:
    """The button's name says what to do, and its value to whom. A switch also says which way, as in `12 off`."""
    me, is_host, here = request.actor.player, table.is_hosted_by(request.actor), Here.of(request.actor, request.session)
    if "handicap" in request.POST:
        if not request.actor.is_adult:
            raise PermissionDenied
        return lobby.give_handicap(table, *read_handicap(request.POST["handicap"]))
    action = next((name for name in ("sit", "robot", "leave", "up", "device", "hints") if name in request.POST), "")
    value, _space, way = request.POST.get(action, "").partition(" ")
    if action == "robot" and value in table.play.computer_players and is_host:
        return lobby.sit(table, value)
    if not (value.isascii() and value.isdigit() and len(value) < 10):
        raise PermissionDenied if action == "robot" else BadRequest
    if action == "sit":
        if not is_host and int(value) != me.pk:
            raise PermissionDenied
        who = me if int(value) == me.pk else fetch(request, Player, pk=int(value))
        if who.left_at:
            raise Refused(_("%(name)s has left the family.") % {"name": who.name})
        return lobby.sit(table, who, here.place_for(who.pk) if who == me or not who.signs_in else None)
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
            lobby.change_seat(table, seat.pk, hints=way == "on" if way else not seat.hints)
        case "device" if seat.player:
            comes_here = way == "on" if way else not here.shows(seat.place)
            goes_home = not comes_here and seat.player != me and seat.player.signs_in
            place = Place(seat.player.pk) if goes_home else here.place_for(seat.player.pk)
            lobby.change_seat(table, seat.pk, place=place)
    return None


def _context(request: FamilyRequest, table: Table, data: QueryDict | None = None) -> dict[str, Any]:
    me, is_host, here = request.actor.player, table.is_hosted_by(request.actor), Here.of(request.actor, request.session)
    taken = claim_seats(table, request.actor, here, also_lost=not request.htmx)
    rules_form, settings_form = set_up_forms(table, data)
    seated = [seat.player_id for seat in taken if seat.player_id]
    absent = Player.visible_to(me).filter(left_at=None).exclude(role=Role.GUEST).exclude(pk__in=seated)
    sitters = [
        handicaps.Sitter(seat.pk, face_of(seat.number, seat.player), seat.player_id, seat.handicap) for seat in taken
    ]
    return {
        "table": table,
        "scoring": catalog.scoring(table.kind),
        "handicaps": handicaps.choices(table.kind, sitters) if request.actor.is_adult else [],
        "is_host": is_host,
        "rules_form": rules_form,
        "settings_form": settings_form,
        "is_seated": me.pk in seated,
        "seats": [
            (seat, who, whereabouts(seat, here), here.shows(seat.place))
            for seat, who in zip(taken, occupants_of(taken), strict=True)
        ],
        "has_room": len(taken) < table.rules.players[-1],
        "absent": absent.order_by("pk") if is_host else absent.filter(pk=me.pk),
        "levels": Level if table.play.computer_players else (),
        **_rules_context(table, len(taken)),
    }


def _rules_context(table: Table, seated: int) -> dict[str, Any]:
    """Which rules are chosen, how long they take, and whether so many can play by them."""
    scoring, sets, options = catalog.scoring(table.kind), RuleSets(table.family, table.kind), table.options
    rules = scoring.house_rules(max(seated, scoring.players[0]), for_all_seats(options))
    return {
        "rule_sets": sets.choices(options) if scoring.rule_set_form else [],
        "obstacle": scoring.obstacle(seated, options) if seated in scoring.players else None,
        "length": table.play.describe_length(rules),
        "minutes": likely_minutes(table.kind, options, seated),
        "presets": [
            (preset, likely_minutes(table.kind, options | preset.options, seated), rules | preset.options == rules)
            for preset in scoring.lengths(options)
        ],
    }
