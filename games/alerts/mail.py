"""An alert as an e-mail, with a link that ends them."""

import smtplib

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from config.runtime.addresses import bare
from games.alerts.messages import Message, Undelivered
from games.alerts.models import Choices

SALT = "stop alerts by e-mail"


def stop_path(choices: Choices) -> str:
    """Whoever holds it can stop these e-mails to that mailbox, and nothing else."""
    token = signing.Signer(salt=SALT).sign(f"{choices.pk}-{choices.mailbox_id}")
    return bare(reverse("alerts:stop", args=[token]))


def stopped_by(token: str) -> tuple[int, int] | None:
    """The ids of the user and the mailbox in a genuine token."""
    try:
        user_id, mailbox_id = signing.Signer(salt=SALT).unsign(token).split("-")
    except signing.BadSignature:
        return None
    return int(user_id), int(mailbox_id)


async def send(address: str, message: Message, site_url: str, stop_path: str = "") -> None:
    """Hand the message to the mail server, or raise `Undelivered`."""
    site = settings.SITE_URL or site_url
    stop_url = stop_path and site + stop_path
    # Unlike `asyncio.to_thread`, this takes the active language along.
    await sync_to_async(_send, thread_sensitive=False)(address, message, site + message.path, stop_url)


def _send(address: str, message: Message, url: str, stop_url: str) -> None:
    headers = {"Auto-Submitted": "auto-generated"}
    if stop_url:
        headers["List-Unsubscribe"] = f"<{stop_url}>"
    if stop_url.startswith("https:"):  # as RFC 8058 demands
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    subject = " ".join(f"{message.title} – {message.body}".split())
    body = render_to_string("alerts/mail.txt", {"message": message, "url": url, "stop_url": stop_url})
    try:
        EmailMessage(subject, body, to=[address], headers=headers).send()
    except smtplib.SMTPAuthenticationError:
        raise Undelivered(_("The mail server did not accept the site's name and password."), may_retry=True) from None
    except smtplib.SMTPRecipientsRefused as refused:
        raise _refusal(min(code for code, _reply in refused.recipients.values())) from None
    except smtplib.SMTPResponseException as refused:
        raise _refusal(refused.smtp_code) from None
    except OSError:
        raise Undelivered(_("The mail server could not be reached, or did not answer."), may_retry=True) from None
    except ValueError:
        raise Undelivered(_("The e-mail address of the sender or the receiver is not valid.")) from None


def _refusal(code: int) -> Undelivered:
    return Undelivered(_("The mail server refused it, with code %(code)d.") % {"code": code}, may_retry=code < 500)
