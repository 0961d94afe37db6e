"""A new family: the site's first, by open sign-up, or one more for someone who is signed in."""

from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import throttle
from accounts.access import Access, actor_of, allow
from accounts.forms.families import FounderForm, NewFamilyForm
from accounts.models import Purpose, User
from accounts.services import devices, families, keys, setup, shared_devices
from accounts.views.common import UserRequest, dead_link, form_page, posted, unless_refused


@allow(Access.ANYONE)
@never_cache
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    if setup.is_set_up() or keys.find(Purpose.SET_UP, token) is None:
        return dead_link(request, _("If the site is not set up yet, start it again to get a new link."))
    form = FounderForm(posted(request))
    if form.is_valid():
        typed = form.cleaned_data
        with unless_refused(request):
            admin = setup.create_admin(typed["username"], typed["password"], typed["email"])
            shared_devices.sign_in_with_password(request, admin)
            return _found(request, admin, typed)
    return render(request, "registration/found.html", {"form": form, "is_first": True})


@allow(Access.ANYONE)
@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    if not (settings.OPEN_SIGNUP and setup.is_set_up()):
        raise Http404
    form = FounderForm(posted(request))
    if form.is_valid():
        typed = form.cleaned_data
        if throttle.allows(request, "sign-up"):
            throttle.count(request, "sign-up")
            with unless_refused(request):
                user = User.objects.create_user(typed["username"], typed["email"], typed["password"])
                shared_devices.sign_in_with_password(request, user)
                return _found(request, user, typed)
        form.add_error(None, throttle.complaint(request))
    return render(request, "registration/found.html", {"form": form})


@allow(Access.OWNER)
def new_family(request: UserRequest) -> HttpResponse:
    if not families.may_found(request.user):
        raise Http404
    actor = actor_of(request)
    form = NewFamilyForm(posted(request), initial={"name": actor.player.name if actor else ""})
    if form.is_valid():
        return _found(request, request.user, form.cleaned_data)
    return form_page(
        request,
        title=_("Start a new family"),
        lead=_("It gets its own players, games and score book. You switch between your families in the menu."),
        form=form,
        button=_("Create the family"),
        back=reverse("accounts:me"),
    )


def _found(request: HttpRequest, user: User, typed: dict[str, Any]) -> HttpResponse:
    founder = families.found_family(typed["family"], user, typed["name"], time_zone=typed["time_zone"])
    devices.switch_family(request, founder.family)
    return redirect("accounts:add_player")
