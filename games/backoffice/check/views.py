from django import forms
from django.conf import settings
from django.contrib import admin
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import Access, allow
from accounts.services import two_factor
from accounts.views.common import UserRequest
from config.hosting.network import shareable_origin
from games.alerts import checks
from games.alerts.queries import subscriptions_of
from games.backoffice.check import findings


class AddressForm(forms.Form):
    address = forms.EmailField(label=gettext_lazy("Send a test to"))


@allow(Access.ADMIN)
@require_safe
@never_cache
def page(request: UserRequest) -> HttpResponse:
    context = {
        "title": _("Check the site"),
        "can_mail": not checks.why_no_mail(),
        "can_push": not checks.why_no_push(),
        "mail_form": AddressForm(initial={"address": request.user.email}),
        "has_device": subscriptions_of(request.user).exists(),
        "has_two_factor": two_factor.is_on(request.user),
        "is_on_the_internet": settings.HTTPS,
    }
    return render(request, "admin/check/page.html", admin.site.each_context(request) | context)


@allow(Access.ADMIN)
@require_safe
@never_cache
def connection(request: UserRequest) -> HttpResponse:
    origin = request.GET.get("origin", "")
    found = {
        _("Address"): findings.address(request, origin),
        "HTTPS": findings.https(request, origin),
        "WebSocket": findings.websocket(request.GET.get("socket", "")),
    }
    return render(request, "admin/check/connection.html", {"findings": found})


@allow(Access.ADMIN)
@require_POST
def try_mail(request: UserRequest) -> HttpResponse:
    form = AddressForm(request.POST)
    if form.is_valid():
        report = checks.send_test_mail(form.cleaned_data["address"], shareable_origin(request))
    else:
        report = checks.Report(False, str(form.errors["address"][0]))
    advice = _(
        "Check the server, port, name and password in KORTKVELD_SMTP_URL, and that KORTKVELD_MAIL_FROM is an address "
        "that this account may send from."
    )
    return render(request, "admin/check/reports.html", {"reports": [report], "advice": form.is_valid() and advice})


@allow(Access.ADMIN)
@require_POST
def try_push(request: UserRequest) -> HttpResponse:
    reports = [checks.send_test_push(subscription) for subscription in subscriptions_of(request.user)]
    advice = _(
        "Check that the server may make HTTPS requests to the internet and that its clock is right. Then turn alerts "
        "off and on again on that device."
    )
    return render(request, "admin/check/reports.html", {"reports": reports, "advice": advice})
