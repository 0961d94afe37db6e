from typing import Any

from django import forms
from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _

from games.tables.chat.models import LONGEST_MESSAGE, Call

NO_LINK = _("Paste the call's link. It must begin with https://")
# Browsers and Python disagree about where an address with a name or a backslash in front of its host leads.
PLAIN_HOST = r"(?i)\Ahttps://[^/?#@\\]+([/?#]|\Z)"


class OneLineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class MessageForm(forms.Form):
    text = OneLineField(
        max_length=LONGEST_MESSAGE,
        error_messages={
            "required": _("Write something first."),
            "max_length": _("A message can be %(limit_value)d characters at most. This one is %(show_value)d."),
        },
    )


class CallForm(forms.Form):
    url = forms.URLField(
        max_length=Call._meta.get_field("url").max_length,
        required=False,
        assume_scheme="https",
        validators=[RegexValidator(PLAIN_HOST)],
        error_messages={"invalid": NO_LINK},
    )
