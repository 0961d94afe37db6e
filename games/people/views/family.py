from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts import sessions
from accounts.access import Access, FamilyRequest, act_as, allow
from accounts.actor import actors_of
from accounts.models import Family, Player
from accounts.services import devices, families
from accounts.views.common import UserRequest, posted
from games import catalog
from games.ledger.house_rules import house_rules_form
from games.ledger.models import Game
from games.people import erasing
from games.people.forms import DeleteForm


@allow(Access.ADULT)
def house_rules(request: FamilyRequest) -> HttpResponse:
    family = request.actor.family
    forms = {
        kind: house_rules_form(kind, family.house_rules.get(kind, {}), posted(request), kind)
        for kind in catalog.GAME_TYPES
    }
    standard = "standard" in request.POST
    if standard or all(form.is_valid() for form in forms.values()):
        with transaction.atomic():
            for kind, form in forms.items():
                families.save_house_rules(family, kind, {} if standard else form.options())
        messages.success(request, _("Saved."))
        return redirect("people:house_rules")
    return render(
        request, "people/house_rules.html", {"games": [(catalog.name(kind), form) for kind, form in forms.items()]}
    )


def _erasable(request: UserRequest, family_id: int) -> Family:
    """A family that the user is an adult of. The site's admin may delete any."""
    own = next((actor for actor in actors_of(request.user, request.session) if actor.family.pk == family_id), None)
    if own and own.is_adult:
        act_as(request, own)  # so that the export on offer is this family's
        return own.family
    if request.user.is_superuser:
        return get_object_or_404(Family, pk=family_id)
    raise PermissionDenied if own else Http404


@allow(Access.OWNER)
def erase(request: UserRequest, family_id: int) -> HttpResponse:
    """Asks twice: once with what will be lost and the export, then for the name and the password."""
    family = _erasable(request, family_id)
    if request.method != "POST":
        counts = {
            "games": Game.objects.filter(family=family).count(),
            "players": Player.objects.filter(family=family).count(),
        }
        return render(request, "people/erase_family.html", {"family": family, **counts})
    form = DeleteForm(request.POST if "name" in request.POST else None, request=request, expected=family.name)
    if form.is_valid():
        if request.session.get(sessions.SHARED_FAMILY) == family.pk:
            devices.sign_out(request)
        erasing.erase_family(family)
        devices.refresh_actor(request)
        messages.success(request, _("The family is deleted."))
        return redirect("accounts:me")
    return render(request, "people/erase_family_again.html", {"family": family, "form": form})
