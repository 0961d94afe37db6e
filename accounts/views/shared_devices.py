"""The family's shared device: making one, tapping a face, and giving a password."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import queries, sessions
from accounts.access import Access, FamilyRequest, allow, fetch
from accounts.forms.credentials import PinForm
from accounts.forms.two_factor import BothFactorsForm
from accounts.models import SharedDevice
from accounts.services import devices, shared_devices
from accounts.views.common import UserRequest, form_page, next_url, posted


@allow(Access.ADULT)
def share(request: FamilyRequest) -> HttpResponse:
    if request.method == "POST":
        shared_devices.share(request, request.actor.family)
        return redirect("accounts:faces")
    return form_page(
        request,
        title=_("Share this device with %(family)s") % {"family": request.actor.family.name},
        lead=_(
            "Everyone in the family can then tap their face here to play. "
            "Nobody has an adult's powers on it until they give their password. You will be signed out."
        ),
        button=_("Share it with the family"),
        back=reverse("accounts:devices"),
    )


@allow(Access.ADULT)
@require_POST
def unshare(request: FamilyRequest, shareddevice_id: int) -> HttpResponse:
    device = fetch(request, SharedDevice, pk=shareddevice_id)
    if request.session.get(sessions.SHARED_DEVICE) == device.pk:
        devices.sign_out(request)
    shared_devices.revoke(device)
    messages.success(request, _("The device is signed out."))
    return redirect("accounts:devices")


def _vacated_device(request: HttpRequest) -> SharedDevice | None:
    """Whoever sees the faces takes it that nobody is signed in, so nobody is, however they came there."""
    device = shared_devices.of(request)
    if device and request.user.is_authenticated:
        devices.sign_out(request)
    return device


@allow(Access.ANYONE)
@never_cache
def faces(request: HttpRequest) -> HttpResponse:
    device = _vacated_device(request)
    if device is None:
        return redirect("accounts:login")
    context = {"family": device.family, "players": queries.members(device.family)}
    return render(request, "registration/faces.html", context)


@allow(Access.ANYONE)
@never_cache
def face(request: HttpRequest, player_id: int) -> HttpResponse:
    device = _vacated_device(request)
    if device is None:
        raise Http404
    player = get_object_or_404(queries.members(device.family).exclude(user__is_active=False), pk=player_id)
    form = PinForm(posted(request), request=request, player=player) if player.pin else None
    if form.is_valid() if form else request.method == "POST":
        shared_devices.tap_face(request, device, player)
        return HttpResponseRedirect(next_url(request))
    return render(request, "registration/pin.html", {"form": form, "player": player})


@allow(Access.SIGNED_IN)
@never_cache
def unlock(request: UserRequest) -> HttpResponse:
    if not sessions.is_locked(request.session):
        return HttpResponseRedirect(next_url(request))
    user = request.user
    form = BothFactorsForm(posted(request), request=request, user=user) if user.has_usable_password() else None
    if form and form.is_valid():
        devices.unlock(request)
        return HttpResponseRedirect(next_url(request))
    return render(request, "registration/unlock.html", {"form": form, "minutes": devices.UNLOCK_SECONDS // 60})


@allow(Access.SIGNED_IN)
@require_POST
def lock(request: UserRequest) -> HttpResponse:
    devices.lock(request)
    return redirect("home")
