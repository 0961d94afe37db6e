from hashlib import sha256
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.models import Player, Role
from games.ledger.sheets import limits
from games.ledger.sheets.preview import Preview
from games.ledger.sheets.queries import Name
from games.ledger.sheets.reading import Question
from games.ledger.sheets.reading.text import bare_words
from games.ledger.sheets.services import Matches

FILE_LIMIT = _("The file is larger than %(limit)d MB. Split it and import the parts one by one.")


class FileForm(forms.Form):
    file = forms.FileField(label=_("Score file"), max_length=255)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.too_large = FILE_LIMIT % {"limit": limits.FILE_BYTES // limits.MEGABYTE}
        self.fields["file"].widget.attrs |= {"data-most-bytes": limits.FILE_BYTES, "data-too-large": self.too_large}

    def clean_file(self) -> Any:
        if self.cleaned_data["file"].size > limits.FILE_BYTES:
            raise forms.ValidationError(self.too_large)
        return self.cleaned_data["file"]


class PasteForm(forms.Form):
    cells = forms.CharField(
        label=_("Cells from a spreadsheet"),
        strip=False,  # a leading tab is an empty corner cell
        widget=forms.Textarea({"rows": 6, "wrap": "off", "spellcheck": "false", "class": "pasted"}),
    )


def _field_name(prefix: str, key: str) -> str:
    """A name that stays the same when other questions come and go."""
    return f"{prefix}-{sha256(key.encode()).hexdigest()[:12]}"


class AnswersForm(forms.Form):
    def __init__(self, preview: Preview, data: Any = None) -> None:
        super().__init__(data)
        self.today = preview.interview.today
        self.questions = {_field_name("answer", question.key): question for question in preview.questions}
        self.fields |= {name: self._field(question) for name, question in self.questions.items()}

    def _field(self, question: Question) -> forms.Field:
        common: dict[str, Any] = {"label": question.text, "initial": question.answer, "required": False}
        if question.choices:
            return forms.ChoiceField(choices=list(question.choices.items()), widget=forms.RadioSelect, **common)
        limit = {"type": "date", "min": "1900-01-01", "max": self.today.isoformat()}
        return forms.DateField(widget=forms.DateInput(limit, format="%Y-%m-%d"), **common)

    def new_answers(self) -> dict[str, str]:
        given = {name: str(value) for name, value in self.cleaned_data.items() if value}
        asked = self.questions
        return {asked[name].key: answer for name, answer in given.items() if answer != asked[name].answer}


class MatchesForm(forms.Form):
    """Who each name in the file is."""

    def __init__(self, preview: Preview, data: Any = None) -> None:
        super().__init__(data)
        self.fingerprint = preview.fingerprint
        self.players = {str(player.pk): player for player in preview.draft.family.players.order_by("name")}
        self.keys = {_field_name("name", key): key for key in preview.names}
        self.rows = [(preview.names[key], name) for name, key in self.keys.items()]
        taken = {name.player for name in preview.names.values()}
        self.alike = {bare_words(player.name): player for player in self.players.values() if player not in taken}
        self.fields |= {field: self._field(name) for name, field in self.rows}
        if count := len(preview.lookalikes):
            label = ngettext(
                "Leave out the game with the same day and totals as one in the score book",
                "Leave out the %(count)d games with the same day and totals as games in the score book",
                count,
            )
            self.fields["skip_lookalikes"] = forms.BooleanField(label=label % {"count": count}, required=False)

    def _field(self, name: Name) -> forms.ChoiceField:
        # "Bjorn" is offered Bjørn, where the user sees it and can say no.
        player = name.player or self.alike.pop(bare_words(name.text), None)
        return forms.ChoiceField(
            label=name.text,
            initial=player.pk if player else Role.GUEST if name.guest else Role.CHILD,
            choices=[
                (Role.CHILD, _("A new player")),
                (Role.GUEST, _("A new guest")),
                (_("In the family"), [(pk, player.name) for pk, player in self.players.items()]),
            ],
        )

    def clean(self) -> None:
        if self.data.get("shown", self.fingerprint) != self.fingerprint:
            raise forms.ValidationError(
                _("What would be added has changed since you saw it, so nothing was. Look it over and try again.")
            )

    def names(self) -> list[tuple[Name, forms.BoundField]]:
        return [(name, self[field]) for name, field in self.rows]

    def matches(self) -> Matches:
        return {key: self._match(self.cleaned_data[field]) for field, key in self.keys.items()}

    def _match(self, value: str) -> Player | Role:
        return self.players.get(value) or Role(value)
