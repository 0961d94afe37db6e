"""An alert's words. The app that knows its subject writes them as it is sent, so what has passed is never told."""

from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.utils.module_loading import import_string

from games.alerts.models import Alert


class Message(NamedTuple):
    title: str
    body: str
    path: str  # the page that it opens, without a family's prefix


def message_of(alert: Alert) -> Message | None:
    """In the active language and time zone. None if it is no longer true."""
    message: Message | None = import_string(settings.ALERT_WRITERS[alert.kind])(alert)
    return message


class Undelivered(Exception):
    """A message did not get through. The text says why, to its reader or the admin, and holds no address."""

    def __init__(self, why: str, *, may_retry: bool = False, wait: timedelta | None = None, is_gone: bool = False):
        super().__init__(why)
        self.may_retry = may_retry
        self.wait = wait  # the push service wants no more for so long
        self.is_gone = is_gone  # the subscription is of no more use
