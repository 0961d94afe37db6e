from collections.abc import Iterable, Sequence
from hashlib import sha256

from django import forms


class AskingForm(forms.Form):
    """Holds an odd entry back once: do not save it while it has `questions`. `ledger/questions.html` shows them."""

    asked_about = forms.CharField(required=False, widget=forms.HiddenInput)
    questions: Sequence[str] = ()

    def ask(self, questions: Iterable[str], *, about: object) -> None:
        """Call it from `clean`. Sending the form again is the answer, unless `about` or the questions have changed."""
        texts = [text for text in questions if text]
        asked = sha256(repr((about, texts)).encode()).hexdigest()
        if self.cleaned_data.get("asked_about") != asked:
            self.questions = texts
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data[self.add_prefix("asked_about")] = asked
