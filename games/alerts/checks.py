"""Whether the site can send, and test messages whose outcome is told as it was. For pages, not for the event loop."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from asgiref.sync import async_to_sync
from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from config.runtime.addresses import bare
from games.alerts import mail, push, queries, services
from games.alerts.messages import Message, Undelivered
from games.alerts.models import Choices, Subscription

# A test holds its request's place while it waits, so a hanging service must not get many of them.
_testing = threading.BoundedSemaphore(2)


class Report(NamedTuple):
    was_sent: bool
    text: str


def why_no_push() -> str:
    """Nothing, if the site can send push messages."""
    if settings.PUSH_CONFIGURED:
        return ""
    return _("Browsers take alerts only from a site with HTTPS, and this one has plain http. Its admin can add HTTPS.")


def why_no_mail() -> str:
    """Nothing, if the site can send e-mail."""
    return "" if settings.MAIL_CONFIGURED else _("This site cannot send e-mail until its admin gives it a mail server.")


def send_test_mail(address: str, site_url: str = "", stop_path: str = "") -> Report:
    """`site_url` serves where the settings name none."""
    try:
        with _unless_busy(why_no_mail()):
            async_to_sync(mail.send)(address, _test_message(), site_url, stop_path)
    except Undelivered as failure:
        return Report(False, _("The e-mail was not sent. %(why)s") % {"why": failure})
    return Report(True, _("The mail server took the e-mail. If it does not arrive, look in the spam folder."))


def send_test_push(subscription: Subscription) -> Report:
    """`queries.subscriptions_of(user)` are a user's."""
    names = {"device": subscription.device.label or _("a device")}
    try:
        if subscription.rests_until and subscription.rests_until > timezone.now():
            raise push.asked_to_wait(None)
        with _unless_busy(why_no_push()):
            async_to_sync(push.send)(subscription, _test_message(), push.site_key())
    except Undelivered as failure:
        services.heed(subscription, failure)
        return Report(False, _("The alert to %(device)s was not sent. %(why)s") % {**names, "why": failure})
    return Report(True, _("The push service took the alert to %(device)s. It should show in a moment.") % names)


def send_tests(choices: Choices) -> list[Report]:
    """One by each way that is chosen, now, whatever the quiet hours."""
    reports = list(map(send_test_push, queries.subscriptions_of(choices.user))) if choices.by_push else []
    if address := queries.address_of(choices):
        reports.append(send_test_mail(address, choices.site_url, mail.stop_path(choices)))
    return reports


def _test_message() -> Message:
    return Message(_("This is a test"), _("Alerts from Kortkveld reach you here."), bare(reverse("home")))


@contextmanager
def _unless_busy(obstacle: str) -> Iterator[None]:
    if obstacle or not _testing.acquire(blocking=False):
        raise Undelivered(obstacle or _("Other tests are being sent. Try again in a moment."))
    try:
        yield
    finally:
        _testing.release()
