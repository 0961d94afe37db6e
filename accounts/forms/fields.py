import unicodedata
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.names import BLANKS, tidy

DIRECTION_OVERRIDES = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


class NameField(forms.CharField):
    """Any text that can be seen."""

    def __init__(self, *, max_length: int = 40, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, **kwargs)

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")

    def validate(self, value: str) -> None:
        super().validate(value)
        kinds = [unicodedata.category(character) for character in value]
        visible = any(kind[0] in "LNPS" for kind in kinds)
        if value and (not visible or {"Cc", "Cs"} & set(kinds) or (DIRECTION_OVERRIDES | set(BLANKS)) & set(value)):
            raise ValidationError(_("Write the name with ordinary letters."))
