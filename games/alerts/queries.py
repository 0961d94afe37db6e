"""Who can be told, and by which ways."""

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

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
