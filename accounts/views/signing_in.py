"""Signing in with a password or a code."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import AuthenticationForm
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.access import Access, allow
from accounts.forms.credentials import CodeForm, LoginForm
from accounts.forms.two_factor import SecondFactorForm
from accounts.models import Key, Purpose
from accounts.services import keys, setup, shared_devices, two_factor
from accounts.views.common import dead_link, next_url, posted, unless_refused


class LoginView(auth_views.LoginView):
    form_class = LoginForm

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "with-password" not in request.GET and shared_devices.of(request):
            return redirect(reverse("accounts:faces", query=request.GET))
        return super().get(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(is_set_up=setup.is_set_up(), open_signup=settings.OPEN_SIGNUP, **kwargs)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        if two_factor.is_on(form.get_user()):
            two_factor.await_code(self.request.session, form.get_user())
            return redirect(reverse("accounts:second_step", query={"next": self.get_success_url()}))
        shared_devices.sign_in_with_password(self.request, form.get_user())
        return HttpResponseRedirect(self.get_success_url())


login = allow(Access.ANYONE)(LoginView.as_view())
logout = allow(Access.ANYONE)(auth_views.LogoutView.as_view())


@allow(Access.ANYONE)
@never_cache
def second_step(request: HttpRequest) -> HttpResponse:
    user = two_factor.awaited(request.session)
    if user is None:
        if request.method == "POST":
            messages.warning(request, _("That took too long. Sign in again."))
        return redirect(reverse("accounts:login", query=request.GET))
    form = SecondFactorForm(posted(request), user=user)
    if form.is_valid():
        shared_devices.sign_in_with_password(request, user)
        return HttpResponseRedirect(next_url(request))
    return render(request, "registration/second_step.html", {"form": form, "username": user.username})


@allow(Access.ANYONE)
@never_cache
def type_code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(posted(request), request=request)
    if form.is_valid():
        with unless_refused(request):
            return _sign_in_with(request, form.cleaned_data["code"])
    return render(request, "registration/code.html", {"form": form})


@allow(Access.ANYONE)
@never_cache
def scan_code(request: HttpRequest, token: str) -> HttpResponse:
    key = keys.find(Purpose.SIGN_IN, token)
    if key is None:
        return dead_link(request, _("Ask an adult for a new code."))
    if request.method == "POST":
        with unless_refused(request):
            return _sign_in_with(request, key)
    return render(request, "registration/scan.html", {"player": keys.player_of(key)})


def _sign_in_with(request: HttpRequest, key: Key) -> HttpResponse:
    player = keys.player_of(key)
    assert player is not None
    keys.use(key)
    shared_devices.sign_in_as(request, player)
    return HttpResponseRedirect(key.next_path or next_url(request))
