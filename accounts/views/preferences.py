"""The page where anyone chooses language, light or dark, and the colours of the suits; and the Large switch."""

from http import HTTPStatus

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.access import Access, allow
from accounts.models import User
from accounts.views.common import posted
from config.ui.language import device_language

COOKIES = {"language": settings.LANGUAGE_COOKIE_NAME, "theme": "theme", "deck": "deck"}
COOKIE_AGE = 400 * 24 * 60 * 60  # the longest that browsers allow


class PreferencesForm(forms.Form):
    language = forms.ChoiceField(
        label=_("Language"),
        choices=[*settings.LANGUAGES, ("", _("Same as the device"))],
        required=False,
        widget=forms.RadioSelect,
    )
    theme = forms.ChoiceField(
        label=_("Light or dark"),
        choices=[("light", _("Light")), ("dark", _("Dark")), ("", _("Same as the device"))],
        required=False,
        widget=forms.RadioSelect,
    )
    deck = forms.ChoiceField(
        label=_("Playing cards"),
        choices=[("", _("Red and black")), ("four-colour", _("A colour for each suit"))],
        required=False,
        widget=forms.RadioSelect,
    )


@allow(Access.ANYONE)
def preferences(request: HttpRequest) -> HttpResponse:
    current = {name: request.COOKIES.get(cookie, "") for name, cookie in COOKIES.items()}
    current["language"] = getattr(request.user, "language", "") or current["language"]
    form = PreferencesForm(posted(request), initial=current)
    if form.is_valid():
        return _save(request, form.cleaned_data)
    return render(request, "site/preferences.html", {"form": form})


@allow(Access.ANYONE)
@require_POST
def size(request: HttpRequest) -> HttpResponse:
    """The page has already changed. Safari would forget a cookie that its script set after a week."""
    response = HttpResponse(status=HTTPStatus.NO_CONTENT)
    _remember(request, response, "size", "large" if request.POST.get("size") == "large" else "")
    return response


def _save(request: HttpRequest, chosen: dict[str, str]) -> HttpResponse:
    back = request.GET.get("next", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    response = redirect(back if is_ours else "preferences")
    on_device = dict(chosen)
    if isinstance(request.user, User):
        request.user.language = on_device.pop("language")
        request.user.save(update_fields=["language"])
    for name, cookie in COOKIES.items():
        _remember(request, response, cookie, on_device.get(name, ""))
    with translation.override(chosen["language"] or device_language({}, request.headers.get("Accept-Language", ""))):
        messages.success(request, gettext("Your choices are saved."))
    return response


def _remember(request: HttpRequest, response: HttpResponse, cookie: str, value: str) -> None:
    if value:
        response.set_cookie(cookie, value, max_age=COOKIE_AGE, samesite="Lax", secure=request.is_secure())
    else:
        response.delete_cookie(cookie, samesite="Lax")
