"""Django's SMTP backend, with a limit on the whole exchange, and a login that knows letters such as å."""

import smtplib
import socket
import threading
from base64 import b64encode
from contextlib import suppress
from typing import Any

from django.core.mail.backends import smtp

GO_ON, ACCEPTED = 334, 235
EXCHANGE_SECONDS = 30  # `EMAIL_TIMEOUT` limits only each wait, and a server may answer a byte at a time


class SMTP(smtplib.SMTP):
    limit: threading.Timer | None = None

    def connect(self, *args: Any, **kwargs: Any) -> tuple[int, bytes]:
        self.limit = threading.Timer(EXCHANGE_SECONDS, self.hang_up)
        self.limit.daemon = True
        self.limit.start()
        return super().connect(*args, **kwargs)

    def hang_up(self) -> None:
        with suppress(OSError):
            if connected := self.sock:
                connected.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        if self.limit:
            self.limit.cancel()
        super().close()

    def login(self, user: str, password: str, *, initial_response_ok: bool = True) -> tuple[int, bytes]:
        if f"{user}{password}".isascii():
            return super().login(user, password, initial_response_ok=initial_response_ok)
        self.ehlo_or_helo_if_needed()
        mechanism = "PLAIN" if "PLAIN" in self.esmtp_features.get("auth", "").upper().split() else "LOGIN"
        code, reply = self.docmd("AUTH", mechanism)
        for answer in [f"\0{user}\0{password}"] if mechanism == "PLAIN" else [user, password]:
            if code == GO_ON:
                code, reply = self.docmd(b64encode(answer.encode()).decode())
        if code != ACCEPTED:
            raise smtplib.SMTPAuthenticationError(code, reply)
        return code, reply


class SecureSMTP(SMTP, smtplib.SMTP_SSL):
    pass


class EmailBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[SMTP]:
        return SecureSMTP if self.use_ssl else SMTP
