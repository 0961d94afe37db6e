from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import queries
from accounts.access import Access, FamilyRequest, allow, fetch
from accounts.forms.families import ClaimForm
from accounts.models import Player
from accounts.services import invitations
from accounts.views.common import form_page, posted, unless_refused
from accounts.views.invitations import show_link
from games.people import erasing, merging
from games.people.careers import career_of
from games.people.forms import DeleteForm


@allow(Access.ADULT)
@never_cache
def claim(request: FamilyRequest, player_id: int) -> HttpResponse:
    player = fetch(request, Player, pk=player_id)
    form = ClaimForm(posted(request), player=player)
    if form.is_valid():
        with unless_refused(request):
            path = invitations.invite(player.family, form.cleaned_data["role"], by=request.actor.player, player=player)
            return show_link(request, path, player.name)
    return render(request, "people/claim.html", {"form": form, "player": player, "career": career_of(player)})


@allow(Access.ADULT)
def choose_twin(request: FamilyRequest, player_id: int) -> HttpResponse:
    player = fetch(request, Player, pk=player_id)
    others = Player.visible_to(request.actor.player).exclude(pk=player.pk).order_by("name")
    # A member is more likely the name to keep than a guest is.
    pairs = [(other, (other, player) if other.is_member > player.is_member else (player, other)) for other in others]
    return render(request, "people/choose_twin.html", {"player": player, "pairs": pairs})


@allow(Access.ADULT)
def merge(request: FamilyRequest, player_id: int, other_player_id: int) -> HttpResponse:
    keep = fetch(request, Player, pk=player_id)
    drop = fetch(request, Player, pk=other_player_id, family=keep.family)
    obstacle = merging.obstacle(keep, drop)
    if request.method == "POST" and not obstacle:
        with unless_refused(request):
            merging.merge(keep, drop, by=request.actor.player)
            messages.success(request, _("%(drop)s is now part of %(keep)s.") % {"keep": keep.name, "drop": drop.name})
        return redirect("accounts:family")
    standing = merging.standing(keep, drop)
    other = drop if standing == keep else keep
    context = {
        "keep": career_of(keep),
        "drop": career_of(drop),
        "merged": career_of(keep, drop),
        "standing": standing,
        "loses_sign_in": other if other.user and other.user != standing.user and not other.left_at else None,
        "obstacle": obstacle,
        "shared_game": merging.shared_game(keep, drop),
    }
    return render(request, "people/merge.html", context)


@allow(Access.ADULT)
def erase_child(request: FamilyRequest, player_id: int) -> HttpResponse:
    child = fetch(request, Player, pk=player_id)
    if not queries.may_be_erased(child):
        raise PermissionDenied
    names = {"name": child.name, "family": child.family.name}
    form = DeleteForm(posted(request), request=request, expected=child.name)
    if form.is_valid():
        with unless_refused(request):
            erasing.erase_child(child, by=request.actor.player)
            messages.success(request, _("%(name)s is deleted from %(family)s.") % names)
        return redirect("accounts:family")
    return form_page(
        request,
        title=_("Delete %(name)s from %(family)s?") % names,
        lead=_(
            "Their name and birth date are erased here, and so is their account unless they have another family. "
            "Their scores stay in old games under “Anonymous”. This cannot be undone."
        ),
        player=child,
        form=form,
        button=_("Delete name and account"),
        danger=True,
        back=reverse("accounts:player", args=[child.pk]),
    )
