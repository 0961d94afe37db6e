from base64 import urlsafe_b64decode
from typing import Any

from cryptography.hazmat.primitives.asymmetric import ec
from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.forms.families import time_zones
from accounts.models import User
from games.alerts import push
from games.alerts.models import Choices, Kind

BASE64URL = r"^[A-Za-z0-9_-]+={0,2}\Z"


def _time_field(label: Any) -> forms.TimeField:
    return forms.TimeField(label=label, required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M"))


class ChoicesForm(forms.ModelForm):  # type: ignore[type-arg]
    """It asks only about the ways that the site has, and leaves the others as they were."""

    by_push = forms.BooleanField(label=_("As a notification on the phone or tablet"), required=False)
    mail = forms.TypedChoiceField(label=_("By e-mail"), coerce=int, required=False, widget=forms.RadioSelect)
    kinds = forms.MultipleChoiceField(
        label=_("Send an alert when"), choices=Kind, required=False, widget=forms.CheckboxSelectMultiple
    )
    quiet_from = _time_field(_("Quiet from"))
    quiet_until = _time_field(_("Quiet until"))
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=time_zones)

    class Meta:
        model = Choices
        fields = ["by_push", "quiet_from", "quiet_until", "time_zone"]

    def __init__(self, data: QueryDict | None, *, instance: Choices, chooser: User) -> None:
        super().__init__(data, instance=instance)
        self.initial["kinds"] = [kind for kind in Kind.values if kind not in instance.muted]
        self.initial["mail"] = instance.mailbox_id or ""
        # Nobody can sign another adult up, nor see their address.
        mailboxes: dict[int, Any] = {instance.mailbox_id: _("To another adult")} if instance.mailbox_id else {}
        if instance.mailbox_id in (instance.pk, chooser.pk):
            mailboxes.clear()
        for user in (instance.user, chooser):
            if user.email:
                mailboxes[user.pk] = user.email
        if settings.MAIL_CONFIGURED and mailboxes:
            self.fields["mail"].choices = [("", _("No e-mail")), *mailboxes.items()]  # type: ignore[attr-defined]
        else:
            del self.fields["mail"]
        if not settings.PUSH_CONFIGURED:
            del self.fields["by_push"]

    def clean(self) -> None:
        hours = [self.cleaned_data.get(name) for name in ("quiet_from", "quiet_until")]
        if not self.errors and hours[0] == hours[1] is not None:
            self.add_error("quiet_until", _("The quiet hours must end at another time than they begin."))
        elif not self.errors and hours.count(None) == 1:
            self.add_error("quiet_until" if hours[1] is None else "quiet_from", _("Give both times, or neither."))

    def save(self, commit: bool = True) -> Choices:
        self.instance.muted = [kind for kind in Kind.values if kind not in self.cleaned_data["kinds"]]
        if "mail" in self.fields:
            chosen = self.cleaned_data["mail"]
            self.instance.mailbox = User.objects.get(pk=chosen) if chosen else None
        choices: Choices = super().save(commit)
        return choices


class SubscriptionForm(forms.Form):
    """What the browser says of its subscription. None of it is trusted."""

    endpoint = forms.RegexField(r"^[!-~]+\Z", max_length=2000, widget=forms.HiddenInput)
    p256dh = forms.RegexField(BASE64URL, max_length=88, widget=forms.HiddenInput)
    auth = forms.RegexField(BASE64URL, max_length=24, widget=forms.HiddenInput)

    def clean(self) -> None:
        if self.errors or not _are_keys(self.cleaned_data["p256dh"], self.cleaned_data["auth"]):
            raise ValidationError(_("The browser's answer was not understood. Reload the page and try again."))
        if not push.allowed_address(self.cleaned_data["endpoint"]):
            raise ValidationError(_("This browser's push service is not on the site's list."))


def _are_keys(p256dh: str, auth: str) -> bool:
    try:
        point, secret = (urlsafe_b64decode(f"{text}==") for text in (p256dh, auth))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return (len(point), len(secret)) == (65, 16)
