from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.ledger.models import Game
from games.ledger.models.game import NOTE_LENGTH
from games.ledger.questions import AskingForm


class NoteField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser counts a line break as one letter, but sends two."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class NoteForm(AskingForm):
    note = NoteField(label=_("Note"), max_length=NOTE_LENGTH, required=False, widget=forms.Textarea({"rows": 5}))
    seen = NoteField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, game: Game) -> None:
        super().__init__(data, initial={"note": game.notes, "seen": game.notes})
        self.game = game

    def clean(self) -> None:
        theirs = self.fields["seen"].to_python(self.game.notes)
        if not self.errors and theirs not in (self.cleaned_data["seen"], self.cleaned_data["note"]):
            question = _("Someone has just changed the note to “%(note)s”. Save again to replace it with yours.")
            self.ask([question % {"note": theirs}], about=theirs)
