"""Who can be told, and by which ways."""

from typing import Any

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.alerts.models import Choices, Subscription


def site_can_alert() -> bool:
    return bool(settings.PUSH_CONFIGURED or settings.MAIL_CONFIGURED)


def subscriptions() -> QuerySet[Subscription]:
    """Those of devices that are still signed in."""
    signed_in = Subscription.objects.filter(device__expire_date__gt=timezone.now())
    return signed_in if settings.PUSH_CONFIGURED else signed_in.none()


def reachable() -> QuerySet[Choices]:
    """The choices of those who have a way open by which to be told."""
    ways = Q(Exists(subscriptions().filter(device__user=OuterRef("user"))), by_push=True)
    if settings.MAIL_CONFIGURED:
        ways |= Q(mailbox__email__gt="")
    return Choices.objects.filter(ways, user__is_active=True)


def subscriptions_of(user: User) -> QuerySet[Subscription]:
    return subscriptions().filter(device__user=user).select_related("device").order_by("pk")


def address_of(choices: Choices) -> str:
    """Where the e-mails go, if anywhere."""
    return choices.mailbox.email if settings.MAIL_CONFIGURED and choices.mailbox else ""


def data_of(user: User) -> dict[str, Any] | None:
    """For a person's own file. A subscription's address and keys are secrets of their browser's, and stay out."""
    fields = ("muted", "by_push", "quiet_from", "quiet_until", "time_zone", "language")
    if choices := Choices.objects.filter(user=user).first():
        return {name: getattr(choices, name) for name in fields} | {
            "by_mail": choices.mailbox_id is not None,
            "devices": [subscription.device.label for subscription in subscriptions_of(user)],
        }
    return None
