"""What adults do for the family's players, and players for themselves."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import queries
from accounts.access import Access, FamilyRequest, allow, fetch, refuse
from accounts.forms.credentials import NewPinForm, NewSignInForm
from accounts.forms.players import NewPlayerForm, ProfileForm
from accounts.models import Player, Role
from accounts.services import players, users
from accounts.views.common import form_page, posted, unless_refused


def page_of(request: FamilyRequest, player: Player) -> str:
    return reverse("accounts:me") if player == request.actor.player else reverse("accounts:player", args=[player.pk])


def _may_edit(request: FamilyRequest, player: Player) -> bool:
    """Anyone can tap a face or pick up a shared device, so there an adult's face takes that adult's password."""
    actor = request.actor
    if player == actor.player:
        return actor.is_adult or player.role == Role.CHILD
    has_password = player.role == Role.ADULT and player.is_member and queries.has_own_account(player)
    return actor.is_adult and not (actor.on_shared_device and has_password)


def _may_set_pin(request: FamilyRequest, player: Player) -> bool:
    return _may_edit(request, player) and (player == request.actor.player or queries.may_be_given_password(player))


@allow(Access.ADULT)
@never_cache
def add(request: FamilyRequest) -> HttpResponse:
    family = request.actor.family
    form = NewPlayerForm(posted(request), family=family)
    if form.is_valid():
        typed = form.cleaned_data
        with transaction.atomic():
            player = players.add_player(family, typed["name"], role=typed["role"], birth_date=typed["birth_date"])
            if form.wants_sign_in:
                users.give_sign_in(player, typed["username"], typed["password"])
        messages.success(request, _("%(name)s is in the family.") % {"name": player.name})
        return redirect("accounts:add_player")
    context = {"form": form, "members": queries.members(family), "has_children": bool(queries.children_of(family))}
    return render(request, "accounts/add_player.html", context)


@allow(Access.ADULT)
def detail(request: FamilyRequest, player_id: int) -> HttpResponse:
    player = fetch(request, Player, pk=player_id)
    context = {
        "player": player,
        "is_looked_after": queries.is_looked_after(player),
        "has_own_account": queries.has_own_account(player),
        "may_be_given_password": queries.may_be_given_password(player),
        "may_be_claimed": queries.may_be_claimed(player),
        "may_be_given_return_code": queries.may_be_given_return_code(player),
        "may_be_erased": queries.may_be_erased(player),
        "may_edit": _may_edit(request, player),
        "may_set_pin": _may_set_pin(request, player),
    }
    return render(request, "accounts/player.html", context)


@allow(Access.MEMBER)
def edit(request: FamilyRequest, player_id: int) -> HttpResponseBase:
    player = fetch(request, Player, pk=player_id)
    if not _may_edit(request, player):
        return refuse(request, Access.ADULT)
    form = ProfileForm(posted(request), instance=player)
    if form.is_valid():
        players.save_profile(player, by=request.actor.player)
        messages.success(request, _("Saved."))
        return redirect(page_of(request, player))
    return render(request, "accounts/edit_player.html", {"form": form, "back": page_of(request, player)})


@allow(Access.MEMBER)
@never_cache
def pin(request: FamilyRequest, player_id: int) -> HttpResponseBase:
    player = fetch(request, Player, pk=player_id)
    if not _may_set_pin(request, player):
        return refuse(request, Access.ADULT)
    form = NewPinForm(posted(request))
    if form.is_valid():
        players.set_pin(player, form.cleaned_data["pin"])
        messages.success(request, _("The PIN is saved.") if player.pin else _("No PIN is needed now."))
        return redirect(page_of(request, player))
    return form_page(
        request,
        eyebrow=player.family.name,
        title=_("PIN for %(name)s") % {"name": player.name},
        lead=_("A shared device asks for it, so that nobody else can look at the cards."),
        player=player,
        form=form,
        button=_("Save"),
        back=page_of(request, player),
    )


@allow(Access.ADULT)
@never_cache
def password(request: FamilyRequest, player_id: int) -> HttpResponse:
    player = fetch(request, Player, pk=player_id)
    if not queries.may_be_given_password(player):
        raise PermissionDenied
    form = NewSignInForm(posted(request), user=player.user, initial={"username": users.suggest_username(player.name)})
    form.fields["username"].widget.attrs["autocomplete"] = "off"
    del form.fields["email"]
    if form.is_valid():
        user = users.give_sign_in(player, form.cleaned_data["username"], form.cleaned_data["password"])
        news = _("%(name)s now signs in as %(username)s.") % {"name": player.name, "username": user.username}
        messages.success(request, news)
        return redirect(page_of(request, player))
    return form_page(
        request,
        eyebrow=player.family.name,
        title=_("Password for %(name)s") % {"name": player.name},
        lead=_("Devices that are signed in already will have to sign in again."),
        player=player,
        form=form,
        button=_("Save"),
        back=page_of(request, player),
    )


@allow(Access.ADULT)
def make_adult(request: FamilyRequest, player_id: int) -> HttpResponse:
    player = fetch(request, Player, pk=player_id, role=Role.CHILD, left_at=None)
    if request.method == "POST":
        with unless_refused(request):
            players.make_adult(player, by=request.actor.player)
            messages.success(request, _("%(name)s is an adult now.") % {"name": player.name})
        return redirect(page_of(request, player))
    return form_page(
        request,
        title=_("Make %(name)s an adult in %(family)s?") % {"name": player.name, "family": player.family.name},
        lead=_(
            "An adult manages the family as you do. You can no longer reset their password or see their devices, "
            "and this cannot be undone. Every score stays."
        ),
        player=player,
        button=_("Make an adult"),
        back=page_of(request, player),
    )


@allow(Access.ADULT)
@require_POST
def organiser(request: FamilyRequest, player_id: int) -> HttpResponse:
    player = fetch(request, Player, pk=player_id, left_at=None)
    with unless_refused(request):
        players.set_organiser(player, "organiser" in request.POST)
        messages.success(request, _("Saved."))
    return redirect("accounts:player", player.pk)


@allow(Access.ADULT)
def remove(request: FamilyRequest, player_id: int) -> HttpResponse:
    player = fetch(request, Player, pk=player_id, left_at=None)
    if player == request.actor.player:
        return redirect("accounts:leave")
    if request.method == "POST":
        with unless_refused(request):
            players.remove(player, by=request.actor.player)
            messages.success(request, _("%(name)s has left the family.") % {"name": player.name})
        return redirect("accounts:family")
    return form_page(
        request,
        title=_("Remove %(name)s from %(family)s?") % {"name": player.name, "family": player.family.name},
        lead=_("They can no longer see anything here. They keep their place in old games, and can come back later."),
        player=player,
        button=_("Remove from the family"),
        danger=True,
        back=page_of(request, player),
    )


@allow(Access.ADULT)
@require_POST
def bring_back(request: FamilyRequest, player_id: int) -> HttpResponse:
    player = fetch(request, Player, pk=player_id)
    with unless_refused(request):
        players.bring_back(player, by=request.actor.player)
        messages.success(request, _("%(name)s is in the family.") % {"name": player.name})
    return redirect("accounts:player", player.pk)
