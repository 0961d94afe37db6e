"""Making, withdrawing and accepting invitations."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import sessions
from accounts.access import Access, FamilyRequest, actor_of, allow, fetch
from accounts.forms.families import InviteForm, JoinForm
from accounts.models import Invitation, Role, User
from accounts.services import devices, invitations, shared_devices, users
from accounts.views.common import dead_link, form_page, posted, unless_refused
from config.network import shareable_url


@allow(Access.ADULT)
@never_cache
def invite(request: FamilyRequest) -> HttpResponse:
    form = InviteForm(posted(request))
    if form.is_valid():
        path = invitations.invite(request.actor.family, by=request.actor.player, **form.cleaned_data)
        return show_link(request, path, form.cleaned_data["note"])
    return form_page(
        request,
        title=_("Invite someone"),
        lead=_("You get a link and a QR code. Whoever opens it chooses their own user name and password."),
        form=form,
        button=_("Make the link"),
        back=reverse("accounts:family"),
    )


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
    user, actor = _joiner(request, invitation), actor_of(request)
    player = invitations.returning_player(invitation, user) if user else invitation.player
    name = player.name if player else actor.player.name if user and actor else invitation.note
    form = JoinForm(
        posted(request),
        user=user,
        needs_name=player is None,
        needs_sign_in=user is None or not (user.has_usable_password() or _is_child_on_own_device(user, invitation)),
        initial={"name": name, "username": users.suggest_username(name) if name else ""},
    )
    if form.is_valid():
        with unless_refused(request):
            return _accept(request, invitation, user, form.cleaned_data)
    context = {"form": form, "invitation": invitation, "player": player, "joiner": user and actor}
    return render(request, "registration/join.html", context)


def _joiner(request: HttpRequest, invitation: Invitation) -> User | None:
    """The signed-in user, unless the link cannot be for them: a member may hand their phone to a newcomer."""
    user = request.user
    if not isinstance(user, User) or sessions.is_locked(request.session):
        return None
    return None if invitations.is_someone_else_there(invitation, user) else user


def _is_child_on_own_device(user: User, invitation: Invitation) -> bool:
    return invitation.role == Role.CHILD and user.players.filter(role=Role.CHILD, left_at=None).exists()


def _accept(request: HttpRequest, invitation: Invitation, user: User | None, typed: dict[str, Any]) -> HttpResponse:
    user = user or users.create_nameless()
    player = invitations.accept(invitation, user, typed.get("name", ""))
    if "password" in typed:
        users.set_sign_in(user, typed["username"], typed["password"], email=typed["email"])
        shared_devices.sign_in_with_password(request, user)
    devices.switch_family(request, player.family)
    messages.success(request, _("Welcome to %(family)s!") % {"family": player.family.name})
    return redirect("home")
