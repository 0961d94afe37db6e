"""The loop that sends what is due. Every server process runs one, and whichever claims a delivery makes it."""

import asyncio
import logging
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone, translation

from accounts import queries as people
from accounts.models import Role
from config.runtime.database import in_database, in_writer
from games.alerts import mail, push, queries, services
from games.alerts.messages import Message, Undelivered, message_of
from games.alerts.models import Alert, Choices, Delivery, Kind, Look, SiteKey

SWEEP_SECONDS = 1
MAILS_AT_ONCE, PUSHES_AT_ONCE = 2, 8
CLAIM = timedelta(seconds=60)  # after that, the process that was sending is presumed dead
QUIET_CHECK = timedelta(minutes=5)  # since the quiet hours may be changed meanwhile
MOST_FAILURES = 30  # about a day's worth
# These are no news to someone who has looked at the table since. A turn is, if they went without moving.
NEWS_UNTIL_SEEN = (Kind.SEAT, Kind.MATCH, Kind.NUDGE)

logger = logging.getLogger(__name__)


class Parcel(NamedTuple):
    """All that sending needs, so that it needs no database."""

    message: Message
    choices: Choices
    language: str
    key: SiteKey | None


async def watch() -> None:
    """Push and e-mail have separate queues, so that neither waits for the other's service."""
    if queries.site_can_alert():
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(_keep_sending(PUSHES_AT_ONCE, by_mail=False))
            tasks.create_task(_keep_sending(MAILS_AT_ONCE, by_mail=True))
            while True:
                await in_writer(services.forget_old)
                await asyncio.sleep(60 * 60)


async def _keep_sending(at_once: int, *, by_mail: bool) -> None:
    places = asyncio.Semaphore(at_once)
    async with asyncio.TaskGroup() as tasks:
        while True:
            await places.acquire()
            if await in_database(due(by_mail).exists) and (delivery := await in_writer(claim, by_mail)):
                tasks.create_task(deliver(delivery)).add_done_callback(lambda _task: places.release())
            else:
                places.release()
                await asyncio.sleep(SWEEP_SECONDS)


def due(by_mail: bool) -> QuerySet[Delivery]:
    return Delivery.objects.filter(due__lte=timezone.now(), subscription__isnull=by_mail)


def claim(by_mail: bool) -> Delivery | None:
    """The delivery that has waited longest, unless another process gets there first."""
    delivery = due(by_mail).select_related("alert__player", "subscription").order_by("due", "pk").first()
    if delivery and Delivery.objects.filter(pk=delivery.pk, due=delivery.due).update(due=timezone.now() + CLAIM):
        return delivery
    return None


async def deliver(delivery: Delivery) -> None:
    """Send a claimed delivery, put it off, or drop it."""
    stored = Delivery.objects.filter(pk=delivery.pk)
    try:
        verdict = await in_database(_judge, delivery)
        if isinstance(verdict, datetime):
            await in_writer(stored.update, due=verdict)
            return
        if verdict:
            await _send(delivery, verdict)
        await in_writer(stored.delete)
    except Undelivered as failure:
        logger.warning("An alert was not sent: %s", failure)
        await in_writer(_note_failure, delivery, failure)
    except Exception as error:  # whose text might hold an address or a card
        logger.error("An alert of the kind %s failed: %s", delivery.alert.kind, type(error).__name__)
        await in_writer(_note_failure, delivery, Undelivered("", may_retry=True))


def _judge(delivery: Delivery) -> Parcel | datetime | None:
    """What to send now, or when to ask again, or None for never. All may have changed since it was queued."""
    alert, subscription, now = delivery.alert, delivery.subscription, timezone.now()
    choices = queries.reachable().filter(user=alert.player.user_id).select_related("user", "mailbox").first()
    if choices is None or alert.player.left_at or alert.kind in choices.muted or not _is_open(delivery, choices):
        return None
    reader = choices.user if subscription else choices.mailbox
    language = (reader and reader.language) or choices.language or "en"
    with translation.override(language), timezone.override(choices.zone):
        message = message_of(alert)
    if message is None:
        return None
    if look := Look.objects.filter(player=alert.player, path=message.path).first():
        if alert.kind in NEWS_UNTIL_SEEN and look.until > alert.created_at:
            return None
        if look.until + services.delay() > now:  # a page that is being reloaded comes back within that
            return now + services.delay()
    if quiet_ends := choices.quiet_ends(now):
        return min(quiet_ends, now + QUIET_CHECK)
    if subscription and subscription.rests_until and subscription.rests_until > now:
        return subscription.rests_until
    if reader != choices.user:
        message = message._replace(title=f"{alert.player}: {message.title}")
    return Parcel(message, choices, language, SiteKey.objects.get() if subscription else None)


def _is_open(delivery: Delivery, choices: Choices) -> bool:
    """Whether the delivery's way is still chosen, and still leads to the same person."""
    if delivery.subscription_id:
        return choices.by_push and queries.subscriptions_of(choices.user).filter(pk=delivery.subscription_id).exists()
    return bool(queries.address_of(choices)) and _may_read(choices, delivery.alert)


def _may_read(choices: Choices, alert: Alert) -> bool:
    """An adult gets a child's e-mails only from their own family, and only while the child is one."""
    if choices.mailbox_id == choices.pk:
        return True
    adults = people.members(alert.player.family).filter(role=Role.ADULT)
    return people.is_looked_after(alert.player) and adults.filter(user=choices.mailbox_id).exists()


async def _send(delivery: Delivery, parcel: Parcel) -> None:
    choices = parcel.choices
    with translation.override(parcel.language):
        if delivery.subscription and parcel.key:
            await push.send(delivery.subscription, parcel.message, parcel.key)
        else:
            await mail.send(queries.address_of(choices), parcel.message, choices.site_url, mail.stop_path(choices))


def _note_failure(delivery: Delivery, failure: Undelivered) -> None:
    stored = Delivery.objects.filter(pk=delivery.pk)
    if failure.may_retry and delivery.failures < MOST_FAILURES:
        wait = failure.wait or timedelta(seconds=min(15 << delivery.failures, 60 * 60))
        stored.update(failures=delivery.failures + 1, due=timezone.now() + wait)
    else:
        stored.delete()
    if delivery.subscription:
        services.heed(delivery.subscription, failure)
