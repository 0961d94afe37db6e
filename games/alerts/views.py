from pathlib import Path

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from accounts import queries as people
from accounts import sessions, throttle
from accounts.access import Access, FamilyRequest, actor_of, allow, fetch
from accounts.forms.families import time_zones
from accounts.models import Player, User
from accounts.views.common import UserRequest, dead_link, posted
from config.hosting.network import shareable_origin
from config.runtime.addresses import bare
from games.alerts import checks, mail, push, queries, services
from games.alerts.forms import ChoicesForm, SubscriptionForm
from games.alerts.models import Choices

WORKER = Path(__file__).parent / "static/alerts/worker.js"


@allow(Access.OWNER)
@never_cache
def mine(request: UserRequest) -> HttpResponse:
    """A child's own page only turns the device on and off, where an adult has allowed it."""
    is_child = people.is_only_a_child(request.user)
    choices = _choices_of(request, request.user)
    if is_child and request.method == "POST":
        raise PermissionDenied
    form = None if is_child else ChoicesForm(posted(request), instance=choices, chooser=request.user)
    if form and form.is_valid():
        return _save(request, form)
    obstacle, actor = _why_not_this_device(request, choices), actor_of(request)
    context = {
        "is_own": True,
        "is_child": is_child,
        "obstacle": obstacle,
        "is_subscribed": queries.subscriptions().filter(device=request.session.session_key).exists(),
        "site_key": "" if obstacle else push.site_key().for_browsers,
        "worker_path": bare(reverse("alerts:worker")),
        "subscription_form": SubscriptionForm(),
        "children": [one for one in people.children_of(actor.family) if one.user] if actor and actor.is_adult else [],
    }
    return _page(request, choices, form, context)


@allow(Access.ADULT)
@never_cache
def of_child(request: FamilyRequest, player_id: int) -> HttpResponse:
    child = fetch(request, Player, pk=player_id)
    if not people.is_looked_after(child):
        raise PermissionDenied
    if child.user is None:
        return render(request, "alerts/page.html", {"child": child})
    choices = _choices_of(request, child.user)
    form = ChoicesForm(posted(request), instance=choices, chooser=request.actor.user)
    return _save(request, form) if form.is_valid() else _page(request, choices, form, {"child": child})


def _choices_of(request: HttpRequest, user: User) -> Choices:
    """The stored ones, or those to begin with, and where and in which language they are now being made."""
    actor = actor_of(request)
    zone = actor.family.time_zone if actor else "UTC"
    first = Choices(user=user, by_push=not people.is_only_a_child(user), time_zone=zone)
    choices = Choices.objects.filter(user=user).first() or first
    choices.site_url, choices.language = shareable_origin(request), get_language()
    return choices


def _page(request: HttpRequest, choices: Choices, form: ChoicesForm | None, context: dict[str, object]) -> HttpResponse:
    about_the_site = {"no_push": checks.why_no_push(), "no_mail": checks.why_no_mail()}
    own = {"form": form, "subscriptions": queries.subscriptions_of(choices.user)}
    return render(request, "alerts/page.html", about_the_site | own | context)


def _save(request: HttpRequest, form: ChoicesForm) -> HttpResponse:
    choices, tester = form.save(), f"test-alert:{request.user.pk}"
    if "test" not in request.POST:
        messages.success(request, _("Saved."))
    elif not throttle.allows(request, tester):
        messages.error(request, throttle.complaint(request))
    elif reports := checks.send_tests(choices):
        throttle.count(request, tester)
        for report in reports:
            messages.add_message(request, messages.SUCCESS if report.was_sent else messages.ERROR, report.text)
    else:
        messages.warning(request, _("Nothing was sent, since no device or e-mail is turned on."))
    return redirect(request.get_full_path())


def _why_not_this_device(request: UserRequest, choices: Choices) -> str:
    if obstacle := checks.why_no_push():
        return obstacle
    if sessions.SHARED_DEVICE in request.session:
        return _("This device is shared by the family, so it gets nobody's alerts. Use your own.")
    if people.is_only_a_child(request.user) and not choices.by_push:
        return _("Ask an adult to allow alerts for you first.")
    return ""


@allow(Access.OWNER)
@require_POST
def subscribe(request: UserRequest) -> HttpResponse:
    choices, form = _choices_of(request, request.user), SubscriptionForm(request.POST)
    if obstacle := _why_not_this_device(request, choices):
        messages.error(request, obstacle)
    elif form.is_valid():
        if choices._state.adding and request.POST.get("time_zone") in time_zones():
            choices.time_zone = request.POST["time_zone"]
        services.subscribe(request.session.session_key or "", choices, **form.cleaned_data)
        messages.success(request, _("This device now gets your alerts."))
    else:
        messages.error(request, str(form.non_field_errors()[0]))
    return redirect("alerts:mine")


@allow(Access.OWNER)
@require_POST
def unsubscribe(request: UserRequest) -> HttpResponse:
    services.unsubscribe(request.session.session_key or "")
    return redirect("alerts:mine")


@allow(Access.ANYONE)
@csrf_exempt  # a mail program posts here by itself (RFC 8058), and the token is the proof
@never_cache
def stop(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link only asks, since scanners open every link in an e-mail."""
    ids = mail.stopped_by(token)
    if ids is None:
        return dead_link(request, _("You can stop the e-mails under Alerts in your profile."))
    if request.method == "POST":
        services.stop_mail(*ids)
    is_on = Choices.objects.filter(user=ids[0], mailbox=ids[1]).exists()
    return render(request, "alerts/stop.html", {"is_on": is_on})


@allow(Access.ANYONE)
@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """Not among the static files, since a service worker is known by an address that must never change."""
    headers = {"Cache-Control": "no-cache", "Service-Worker-Allowed": "/"}
    return HttpResponse(WORKER.read_bytes(), content_type="text/javascript", headers=headers)
