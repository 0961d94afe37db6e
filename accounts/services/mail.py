from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import User


def send_reset_link(user: User, url: str) -> None:
    with translation.override(user.language or translation.get_language()):
        body = render_to_string("registration/reset_mail.txt", {"username": user.username, "url": url})
        send_mail(_("Choose a new password for Kortkveld"), body, None, [user.email])
