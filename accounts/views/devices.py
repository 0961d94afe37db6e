"""Signed-in devices, and the codes that sign the children's in."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import queries
from accounts.access import Access, FamilyRequest, actor_of, allow, fetch
from accounts.models import Device, Player
from accounts.services import devices, guests, keys, shared_devices, tvs
from accounts.views.common import UserRequest, unless_refused


def _devices_by_owner(request: UserRequest) -> list[tuple[Player | None, list[Device]]]:
    """The user's own devices and, for an adult, those of the family's children."""
    actor = actor_of(request)
    children = queries.children_of(actor.family) if actor and actor.is_adult else []
    own = (actor.player if actor else None, list(queries.devices_of(request.user)))
    return [own, *((child, list(queries.devices_of(child.user)) if child.user else []) for child in children)]


@allow(Access.OWNER)
def device_list(request: UserRequest) -> HttpResponse:
    actor = actor_of(request)
    context = {
        "owners": _devices_by_owner(request),
        "shared": shared_devices.in_use(actor.family) if actor and actor.is_adult else [],
        "tvs": tvs.in_use(actor.family) if actor and actor.is_adult else [],
        "this_shared": shared_devices.of(request),
    }
    return render(request, "accounts/devices.html", context)


@allow(Access.OWNER)
@require_POST
def revoke(request: UserRequest, device_handle: str) -> HttpResponse:
    known = {device.handle: device for _owner, owned in _devices_by_owner(request) for device in owned}
    if device_handle not in known:
        raise Http404
    devices.revoke(known[device_handle])
    messages.success(request, _("The device is signed out."))
    return redirect("accounts:devices")


@allow(Access.ADULT)
@never_cache
def all_codes(request: FamilyRequest) -> HttpResponse:
    return _codes(request, queries.children_of(request.actor.family))


@allow(Access.ADULT)
@never_cache
def one_code(request: FamilyRequest, player_id: int) -> HttpResponse:
    player = fetch(request, Player, pk=player_id)
    if not player.is_guest:
        return _codes(request, [player])
    if request.method == "POST":
        with unless_refused(request):
            code = guests.return_code(player, by=request.actor.player, next_path="")
            return render(request, "accounts/guest_return.html", {"code": code})
    return redirect("accounts:player", player.pk)


def _codes(request: FamilyRequest, children: list[Player]) -> HttpResponse:
    if request.method == "POST":
        with unless_refused(request):
            codes = [keys.sign_in_code(child, by=request.actor.player) for child in children]
            return render(request, "accounts/codes.html", {"codes": codes})
        return redirect("accounts:family")
    return render(request, "accounts/codes.html", {"children": children})
