"""Django's database sessions, kept as `Device` rows, and what we store in them."""

import time
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpResponseBase
from django.utils import timezone

from accounts.models import Device
from config.runtime import live
from config.runtime.database import can_write_soon

CURRENT_FAMILY = "family"
HALFWAY_IN = "halfway_in"
LABEL = "label"
SAVED_AT = "saved_at"
SHARED_DEVICE = "shared_device"
SHARED_FAMILY = "shared_family"
UNLOCKED_UNTIL = "unlocked_until"

RENEW_AFTER_SECONDS = 60 * 60


class SessionStore(db.SessionStore):
    @classmethod
    def get_model_class(cls) -> type[Device]:
        return Device

    def create_model_instance(self, data: dict[str, Any]) -> Device:
        device = super().create_model_instance({**data, SAVED_AT: time.time()})
        assert isinstance(device, Device)
        device.user_id = data.get(SESSION_KEY)
        device.shared_device_id = data.get(SHARED_DEVICE)
        device.label = data.get(LABEL, "")
        return device

    def delete(self, session_key: str | None = None) -> None:
        """However a session ends, the sockets that it opened end with it."""
        user_id = Device.objects.filter(pk=session_key or self.session_key).values_list("user", flat=True).first()
        super().delete(session_key)
        if user_id:
            live.close_sockets(user_id)


def renew(session: SessionBase) -> None:
    """Count the session's lifetime from its last use, without a write for every request."""
    if time.time() - session.get(SAVED_AT, time.time()) > RENEW_AFTER_SECONDS and can_write_soon():
        session.modified = True


def a_lifetime_ago() -> datetime:
    """A device that has not been used since then is no longer known."""
    return timezone.now() - timedelta(seconds=settings.SESSION_COOKIE_AGE)


def locks_at(session: SessionBase) -> float | None:
    """When a shared device's adult powers end, or ended. None on a person's own device."""
    return session.get(UNLOCKED_UNTIL, 0.0) if SHARED_DEVICE in session else None


def is_locked(session: SessionBase) -> bool:
    moment = locks_at(session)
    return moment is not None and moment <= time.time()


def set_lasting_cookie(response: HttpResponseBase, name: str, value: str, *, httponly: bool) -> None:
    """A cookie that lives as long, and travels as safely, as the session's own."""
    age, secure = settings.SESSION_COOKIE_AGE, settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, max_age=age, secure=secure, httponly=httponly, samesite="Lax")
