from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import queries, sessions
from accounts.access import Access, FamilyRequest, act_as, actor_of, allow, fetch
from accounts.actor import actors_of
from accounts.forms.families import ClaimForm
from accounts.models import Family, Player
from accounts.services import devices, families, invitations
from accounts.views.common import UserRequest, form_page, posted, unless_refused
from accounts.views.invitations import show_link
from config.runtime import addresses, jobs
from config.runtime.jobs.steps import Progress
from games import catalog
from games.ledger.models import Game
from games.ledger.rule_sets.forms import choosing_form
from games.people import erasing, merging
from games.people.careers import career_of
from games.people.forms import DeleteForm
from games.people.my_data import file_of

GAMES_DELETED_AT_ONCE = 500  # more are deleted aside, with a page of progress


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


@allow(Access.OWNER)
@never_cache
def my_data(request: UserRequest) -> HttpResponse:
    response = HttpResponse(file_of(request.user), content_type="application/json")
    response["Content-Disposition"] = content_disposition_header(True, "kortkveld-my-data.json") or ""
    return response


@allow(Access.OWNER)
def delete_account(request: UserRequest) -> HttpResponse:
    user, actor = request.user, actor_of(request)
    form = DeleteForm(posted(request), request=request, expected=actor.player.name if actor else user.username)
    obstacles = erasing.obstacles_to_deleting_oneself(user)
    if not obstacles and form.is_valid():
        with unless_refused(request):
            erasing.delete_account(user)
            devices.sign_out(request)
            messages.success(request, _("Your account is deleted. Thank you for the games."))
            return redirect("accounts:login")
    context = {"form": form, "obstacles": obstacles, "players": user.players.select_related("family").order_by("pk")}
    return render(request, "people/delete_account.html", context)


@allow(Access.ADULT)
def house_rules(request: FamilyRequest) -> HttpResponse:
    family = request.actor.family
    forms = {
        kind: choosing_form(family, kind, family.house_rules.get(kind, {}), posted(request), request.GET, kind)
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
        small = Game.objects.filter(family=family).count() <= GAMES_DELETED_AT_ONCE
        then = addresses.bare(reverse("accounts:me"))
        return jobs.run(request, _erase, family, title=_("Deleting the family"), then=then, small=small)
    return render(request, "people/erase_family_again.html", {"family": family, "form": form})


def _erase(family: Family, *, progress: Progress | None) -> str:
    erasing.erase_family(family, progress=progress)
    return _("The family is deleted.")
