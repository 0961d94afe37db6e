"""A forgotten password."""

import logging

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import throttle
from accounts.access import Access, allow
from accounts.forms.credentials import ForgottenForm
from accounts.forms.two_factor import ResetForm
from accounts.models import Purpose, User
from accounts.names import fold
from accounts.services import keys, shared_devices, users
from accounts.views.common import dead_link, posted, unless_refused
from config.hosting.network import shareable_url

logger = logging.getLogger(__name__)


@allow(Access.ANYONE)
def forgotten(request: HttpRequest) -> HttpResponse:
    form = ForgottenForm(posted(request)) if settings.MAIL_CONFIGURED else None
    if form and form.is_valid():
        if problem := _mail_link(request, form.cleaned_data["username"]):
            form.add_error(None, problem)
        else:
            messages.success(request, _("If that account has an e-mail address, a link is on its way there."))
            return redirect("accounts:login")
    return render(request, "registration/forgotten.html", {"form": form})


def _mail_link(request: HttpRequest, name: str) -> str:
    """What went wrong, if anything. An unknown name is treated like a known one."""
    subject = f"mail:{fold(name)}"
    if not throttle.allows(request, subject):
        return throttle.complaint(request)
    throttle.count(request, subject)
    if user := User.objects.named(name).filter(is_active=True).exclude(email="").first():
        try:
            with keys.reset_path_to_send(user) as path:
                keys.send_reset_link(user, shareable_url(request, path))
        except OSError as error:
            logger.error("A reset link could not be mailed: %s", error)
            return _("The e-mail could not be sent. Ask the site's admin for a link instead.")
    return ""


@allow(Access.ANYONE)
@never_cache
def reset(request: HttpRequest, token: str) -> HttpResponse:
    key = keys.find(Purpose.RESET, token)
    if key is None or key.user is None:
        return dead_link(request, _("Ask the site's admin for a new one."))
    form = ResetForm(posted(request), user=key.user)
    if form.is_valid():
        with unless_refused(request):
            keys.use(key)
            users.set_password(key.user, form.cleaned_data["new_password"])
            shared_devices.sign_in_with_password(request, key.user)
            messages.success(request, _("The new password is saved."))
            return redirect("home")
    return render(request, "registration/reset.html", {"form": form, "username": key.user.username})
