"""A person's own account."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import queries
from accounts.access import Access, FamilyRequest, actor_of, allow, refuse
from accounts.forms.credentials import ChangeDetailsForm, ChangePasswordForm, NewSignInForm
from accounts.forms.two_factor import BothFactorsForm, NewAuthenticatorForm
from accounts.services import devices, families, players, shared_devices, two_factor, users
from accounts.views.common import UserRequest, form_page, next_url, posted, unless_refused


@allow(Access.SIGNED_IN)
def me(request: UserRequest) -> HttpResponse:
    user = request.user
    context = {
        "may_found": families.may_found(user),
        "offers_two_factor": (user.is_superuser and settings.HTTPS) or two_factor.is_on(user),
    }
    return render(request, "accounts/me.html", context)


@allow(Access.OWNER)
def details(request: UserRequest) -> HttpResponse:
    user, back = request.user, next_url(request, "accounts:me")
    if not user.has_usable_password():
        return redirect(reverse("accounts:password", query=request.GET))
    form = ChangeDetailsForm(posted(request), request=request, user=user)
    if form.is_valid():
        users.rename(user, form.cleaned_data["username"], form.cleaned_data["email"])
        messages.success(request, _("Saved."))
        return redirect(back)
    return form_page(request, title=_("User name and e-mail"), form=form, button=_("Save"), back=back)


@allow(Access.OWNER)
@never_cache
def password(request: UserRequest) -> HttpResponse:
    user, actor, back = request.user, actor_of(request), next_url(request, "accounts:me")
    form: ChangePasswordForm | NewSignInForm
    if user.has_usable_password():
        form = ChangePasswordForm(posted(request), request=request)
    else:
        suggestion = users.suggest_username(actor.player.name) if actor else ""
        form = NewSignInForm(posted(request), user=user, initial={"username": suggestion})
    if form.is_valid():
        typed = form.cleaned_data
        with _staying_here(request):
            if "new_password" in typed:
                users.set_password(user, typed["new_password"])
            else:
                users.set_sign_in(user, typed["username"], typed["password"], email=typed["email"])
        messages.success(request, _("The new password is saved."))
        return redirect(back)
    return form_page(
        request,
        title=_("Choose a new password"),
        lead=_("Your other devices will be signed out."),
        form=form,
        button=_("Save"),
        back=back,
    )


@contextmanager
def _staying_here(request: UserRequest) -> Iterator[None]:
    """Signed in, and in the same family."""
    actor = actor_of(request)
    with shared_devices.staying_signed_in(request, request.user):
        yield
    if actor:
        devices.switch_family(request, actor.family)


@allow(Access.OWNER)
@never_cache
def two_factor_sign_in(request: UserRequest) -> HttpResponse:
    if two_factor.is_on(request.user):
        return _turn_two_factor_off(request)
    if not request.user.is_superuser:
        raise PermissionDenied
    form = NewAuthenticatorForm(posted(request), request=request, user=request.user)
    if form.is_valid():
        with _staying_here(request):
            two_factor.turn_on(form.authenticator)
        messages.success(request, _("Two-factor sign-in is on."))
        return redirect("accounts:me")
    return render(request, "accounts/two_factor.html", {"form": form})


def _turn_two_factor_off(request: UserRequest) -> HttpResponse:
    form = BothFactorsForm(posted(request), request=request, user=request.user)
    if form.is_valid():
        two_factor.turn_off(request.user)
        messages.success(request, _("Two-factor sign-in is off."))
        return redirect("accounts:me")
    return form_page(
        request,
        title=_("Two-factor sign-in is on."),
        lead=_("To move it to a new phone, turn it off and then on again."),
        form=form,
        button=_("Turn it off"),
        back=reverse("accounts:me"),
        danger=True,
    )


@allow(Access.GUEST)
def leave(request: FamilyRequest) -> HttpResponseBase:
    player = request.actor.player
    if not (player.is_guest or request.actor.is_adult):
        return refuse(request, Access.ADULT)
    if request.method == "POST":
        with unless_refused(request):
            players.remove(player, by=player)
            if request.actor.on_shared_device or not queries.has_own_account(player):
                devices.sign_out(request)
            devices.refresh_actor(request)
            news = _("%(name)s has left %(family)s.") % {"name": player.name, "family": player.family.name}
            messages.success(request, news)
            return redirect("accounts:me" if request.user.is_authenticated else "accounts:login")
    return render(request, "accounts/leave.html", {"is_last_adult": queries.is_last_adult(player)})
