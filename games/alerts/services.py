"""Telling a player something, and noting how and where they can be told. Nothing here sends: see `sending`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from accounts.models import Player
from games.alerts import queries
from games.alerts.messages import Undelivered
from games.alerts.models import Alert, Choices, Delivery, Kind, Look, Subscription

LOOK = timedelta(seconds=30)
REMEMBERED_FOR = timedelta(days=30)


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
    users = {row.pk for row in choices.values()}
    devices: dict[int | None, list[Subscription | None]] = defaultdict(list)
    for subscription in queries.subscriptions().filter(device__user__in=users).select_related("device"):
        devices[subscription.device.user_id].append(subscription)
    due = timezone.now() + delay()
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
            if new.moment <= old.moment:
                del news[key]
            else:
                replaced.append(old.pk)
    Alert.objects.filter(pk__in=replaced).delete()
    return list(news.values())


def delay() -> timedelta:
    return timedelta(seconds=settings.ALERT_DELAY_SECONDS)


def note_looking(player_ids: Iterable[int], path: str, tab: str) -> None:
    """A tab says that someone is at it. It must say so again soon, or they count as gone."""
    wanting = queries.reachable().filter(user__players__in=player_ids).values_list("user__players", flat=True)
    looks = [Look(player_id=pk, path=path, tab=tab, until=timezone.now() + LOOK) for pk in set(wanting)]
    Look.objects.bulk_create(
        looks, update_conflicts=True, unique_fields=["player", "path"], update_fields=["tab", "until"]
    )


def note_gone(player_ids: Iterable[int], path: str, tab: str) -> None:
    looks = Look.objects.filter(player__in=player_ids, path=path, tab=tab, until__gt=timezone.now())
    if looks.exists():
        looks.update(until=timezone.now())


def forget_old() -> None:
    long_ago = timezone.now() - REMEMBERED_FOR
    Alert.objects.filter(created_at__lt=long_ago).delete()
    Look.objects.filter(until__lt=long_ago).delete()


def forget(player: Player) -> None:
    """For a player who is erased, or merged into another."""
    for model in (Alert, Look):
        model.objects.filter(player=player).delete()


@transaction.atomic
def subscribe(session_key: str, choices: Choices, *, endpoint: str, p256dh: str, auth: str) -> None:
    """The device gets push messages until it is signed out. The form has checked the address."""
    choices.by_push = True
    choices.save()
    Subscription.objects.filter(Q(device=session_key) | Q(endpoint=endpoint)).delete()
    Subscription.objects.create(device_id=session_key, endpoint=endpoint, p256dh=p256dh, auth=auth)


def unsubscribe(session_key: str) -> None:
    Subscription.objects.filter(device=session_key).delete()


def stop_mail(user_id: int, mailbox_id: int) -> None:
    Choices.objects.filter(user=user_id, mailbox=mailbox_id).update(mailbox=None)


def heed(subscription: Subscription, failure: Undelivered) -> None:
    """Do as the push service's answer asks."""
    stored = Subscription.objects.filter(pk=subscription.pk)
    if failure.is_gone:
        stored.delete()
    elif failure.wait:
        stored.update(rests_until=timezone.now() + failure.wait)
