"""Making, withdrawing and accepting invitations."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import queries, sessions
from accounts.access import Access, FamilyRequest, actor_of, allow, fetch
from accounts.forms.families import InviteForm, JoinForm
from accounts.models import Invitation, Role, User
from accounts.services import devices, invitations, shared_devices, users
from accounts.views.common import dead_link, posted, unless_refused
from config.hosting.network import shareable_url


@allow(Access.ADULT)
@never_cache
def invite(request: FamilyRequest) -> HttpResponse:
    form = InviteForm(posted(request), family=request.actor.family)
    if form.is_valid():
        path = invitations.invite(request.actor.family, by=request.actor.player, **form.cleaned_data)
        return show_link(request, path, form.cleaned_data["note"])
    is_claimable = form.namesake and queries.may_be_claimed(form.namesake)
    return render(request, "accounts/invite.html", {"form": form, "is_claimable": is_claimable})


def show_link(request: HttpRequest, path: str, name: str) -> HttpResponse:
    context = {"url": shareable_url(request, path), "name": name, "days": invitations.LIFETIME.days}
    return render(request, "accounts/invitation.html", context)


@allow(Access.ADULT)
@require_POST
def withdraw(request: FamilyRequest, invitation_id: int) -> HttpResponse:
    invitations.withdraw(fetch(request, Invitation, pk=invitation_id))
    messages.success(request, _("The invitation is withdrawn."))
    return redirect("accounts:family")


@allow(Access.ANYONE)
@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = invitations.find(token)
    if invitation is None:
        return dead_link(request, _("Ask whoever invited you for a new one."))
    visitor, actor = request.user, actor_of(request)
    obstacle = invitations.obstacle(invitation, visitor) if isinstance(visitor, User) else ""
    # Someone new may still join here: a member may hand over their phone, and a tapped face is not an account.
    user = visitor if isinstance(visitor, User) and not obstacle and not sessions.is_locked(request.session) else None
    player = invitations.returning_player(invitation, user) if user else invitation.player
    name = player.name if player else actor.player.name if user and actor else invitation.note
    form = JoinForm(
        posted(request),
        user=user,
        invitation=invitation,
        needs_name=player is None,
        needs_sign_in=user is None or not (user.has_usable_password() or _is_child_on_own_device(user, invitation)),
        initial={"name": name, "username": users.suggest_username(name) if name else ""},
    )
    if form.is_valid():
        invitation.player = form.claimed or invitation.player
        with unless_refused(request):
            return _accept(request, invitation, user, form.cleaned_data)
    context = {"form": form, "invitation": invitation, "player": player, "joiner": user and actor, "obstacle": obstacle}
    return render(request, "registration/join.html", context)


def _is_child_on_own_device(user: User, invitation: Invitation) -> bool:
    return invitation.joins_as == Role.CHILD and user.players.filter(role=Role.CHILD, left_at=None).exists()


def _accept(request: HttpRequest, invitation: Invitation, user: User | None, typed: dict[str, Any]) -> HttpResponse:
    user = user or users.create_nameless()
    player = invitations.accept(invitation, user, typed.get("name", ""))
    if "password" in typed:
        with shared_devices.staying_signed_in(request, user):
            users.set_sign_in(user, typed["username"], typed["password"], email=typed["email"])
    devices.switch_family(request, player.family)
    messages.success(request, _("Welcome to %(family)s!") % {"family": player.family.name})
    return redirect("home")
