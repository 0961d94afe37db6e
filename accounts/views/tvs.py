"""An adult pairs a TV with the family, or signs one out."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import Access, FamilyRequest, allow, fetch
from accounts.forms.credentials import TvCodeForm
from accounts.models import PairedTv
from accounts.services import tvs
from accounts.views.common import posted, unless_refused


@allow(Access.ADULT)
def pair(request: FamilyRequest) -> HttpResponse:
    """The QR code only fills the code in, so that a link alone pairs nothing and tells nothing."""
    form = TvCodeForm(posted(request), request=request, initial={"code": request.GET.get("code", "")})
    if form.is_valid():
        with unless_refused(request):
            tvs.pair(form.cleaned_data["code"], request.actor.family, from_session=request.session.session_key)
            messages.success(request, _("The TV is paired. It follows your games by itself."))
            return redirect("accounts:devices")
    return render(request, "accounts/pair_tv.html", {"form": form})


@allow(Access.ADULT)
@require_POST
def unpair(request: FamilyRequest, pairedtv_id: int) -> HttpResponse:
    tvs.revoke(fetch(request, PairedTv, pk=pairedtv_id))
    messages.success(request, _("The device is signed out."))
    return redirect("accounts:devices")
