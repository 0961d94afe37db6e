"""Telling a player something, and taking it back. Nothing here sends: that is `games.alerts.sending`'s work."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.alerts import queries
from games.alerts.models import Alert, Delivery, Kind, Subscription


def tell(player_id: int, kind: Kind, subject: int, moment: int = 0, **details: int | float) -> bool:
    """Have the player told, once for each moment. False if they have chosen not to be, or cannot be reached."""
    return bool(tell_all([Alert(player_id=player_id, kind=kind, subject=subject, moment=moment, details=details)]))


def tell_all(alerts: Sequence[Alert]) -> list[Alert]:
    """Queue unsaved alerts, in a few statements however many they are. Returns those that their players want."""
    if not (alerts and queries.site_can_alert()):
        return []
    players = [alert.player_id for alert in alerts]
    found = queries.reachable().filter(user__players__in=players).annotate(player_id=F("user__players"))
    choices = {row.player_id: row for row in found}
    wanted = [one for one in alerts if one.player_id in choices and one.kind not in choices[one.player_id].muted]
    if not wanted:
        return []
    devices: dict[int | None, list[Subscription | None]] = defaultdict(list)
    for subscription in queries.subscriptions().filter(device__user__players__in=players).select_related("device"):
        devices[subscription.device.user_id].append(subscription)
    due = timezone.now() + timedelta(seconds=settings.ALERT_DELAY_SECONDS)
    with transaction.atomic():
        deliveries = []
        for alert in Alert.objects.bulk_create(_make_way_for(wanted)):
            chosen = choices[alert.player_id]
            ways = (devices[chosen.pk] if chosen.by_push else []) + ([None] if chosen.mailbox_id else [])
            deliveries += [Delivery(alert=alert, subscription=way, due=due) for way in ways]
        Delivery.objects.bulk_create(deliveries)
    return wanted


def withdraw(player_id: int, kind: Kind, subject: int) -> None:
    """What is still unsent is dropped, and the same can be told anew."""
    if queries.site_can_alert():
        Alert.objects.filter(player=player_id, kind=kind, subject=subject).delete()


def _make_way_for(alerts: Sequence[Alert]) -> list[Alert]:
    """Those that are news. The alerts of earlier moments, which they replace, are deleted."""
    news = {(alert.player_id, alert.kind, alert.subject): alert for alert in alerts}
    replaced = []
    for old in Alert.objects.filter(kind__in={key[1] for key in news}, subject__in={key[2] for key in news}):
        if new := news.get(key := (old.player_id, old.kind, old.subject)):
            if new.moment == old.moment:
                del news[key]
            else:
                replaced.append(old.pk)
    Alert.objects.filter(pk__in=replaced).delete()
    return list(news.values())
