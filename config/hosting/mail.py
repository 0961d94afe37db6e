"""Django's SMTP backend, for a name or password with letters such as å. Python's own login knows only ASCII."""

import smtplib
from base64 import b64encode

from django.core.mail.backends import smtp

GO_ON, ACCEPTED = 334, 235


class SMTP(smtplib.SMTP):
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
