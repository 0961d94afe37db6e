"""An alert's words. The app that knows its subject writes them as it is sent, so what has passed is never told."""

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
