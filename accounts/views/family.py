"""The family's own page and its settings."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import queries
from accounts.access import Access, FamilyRequest, allow
from accounts.actor import actors_of
from accounts.forms.families import FamilyForm
from accounts.models import Event, Family, Player
from accounts.services import devices
from accounts.views.common import UserRequest, posted


@allow(Access.MEMBER)
def family(request: FamilyRequest) -> HttpResponse:
    actor = request.actor
    everyone = Player.visible_to(actor.player).select_related("user").order_by("role", "pk")
    context = {
        "members": [player for player in everyone if player.is_member],
        "others": [player for player in everyone if not player.is_member],
        "invitations": queries.open_invitations(actor.family),
    }
    return render(request, "accounts/family.html", context)


@allow(Access.ADULT)
def family_settings(request: FamilyRequest) -> HttpResponse:
    # A copy, so that a refused name does not show in the page's frame.
    form = FamilyForm(posted(request), instance=Family.objects.get(pk=request.actor.family.pk))
    if form.is_valid():
        form.save(commit=False).save(update_fields=FamilyForm.Meta.fields)
        messages.success(request, _("Saved."))
        return redirect("accounts:family")
    events = Event.visible_to(request.actor.player).select_related("player", "by").order_by("-pk")
    page = Paginator(events, 20).get_page(request.GET.get("page"))
    return render(request, "accounts/family_settings.html", {"form": form, "page": page})


@allow(Access.SIGNED_IN)
@require_POST
def switch(request: UserRequest, family_id: int) -> HttpResponse:
    for actor in actors_of(request.user, request.session):
        if actor.family.pk == family_id:
            devices.switch_family(request, actor.family)
            return redirect("home")
    raise Http404
