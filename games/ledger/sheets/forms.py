from datetime import date
from hashlib import sha256
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.models import Player, Role
from games.definition import Wins
from games.ledger.rule_sets.queries import STANDARD
from games.ledger.sheets import limits
from games.ledger.sheets.adding import Matches
from games.ledger.sheets.models import Import
from games.ledger.sheets.preview import LEFT_OUT, Preview, ShownGame, game_key
from games.ledger.sheets.queries import Name
from games.ledger.sheets.reading import Question, roles
from games.ledger.sheets.reading.errors import excerpt
from games.ledger.sheets.reading.files import ENCODINGS
from games.ledger.sheets.reading.game_names import SKIP
from games.ledger.sheets.reading.interview import ENCODING, RULE_SET, OtherGame
from games.ledger.sheets.reading.roles import COLUMN_ROLES, ROW_ROLES
from games.ledger.sheets.reading.table import Column
from games.ledger.sheets.reading.text import bare_words
from games.ledger.sheets.sheet_view import ShownRow

CHANGED = _("What would be added has changed since you saw it, so nothing was. Look it over and try again.")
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
    """Whatever changes how the file is read: answers, roles, games to add or leave out, and the encoding."""

    def __init__(self, preview: Preview, today: date, data: Any = None) -> None:
        super().__init__(data)
        self.preview, self.today = preview, today
        self.keys: dict[str, str] = {}  # the answer that each field gives
        self.questions = [self._add("answer", asked.key, self._question(asked)) for asked in preview.questions]
        self.others = [(other, self._add("add", other.key, _how_to_add(other))) for other in preview.other_games]
        self.can_add_all = any(other.wins and not other.answer for other in preview.other_games)
        self.games = [(shown, self._leave_out(shown)) for shown in preview.games]
        self.rows = [(row, self._columns(row), self._row(row)) for row in preview.sheet.rows] if preview.sheet else []
        if preview.rule_sets:
            shown = preview.rule_set or STANDARD
            field = forms.ChoiceField(label=_("Rule set"), choices=[*preview.rule_sets.items()], initial=shown)
            self.rule_set = self._add("rules", RULE_SET, field, at_once=True)
        if preview.encoding not in ("", "ascii"):
            choices = [*(ENCODINGS | {preview.encoding: ENCODINGS.get(preview.encoding, preview.encoding)}).items()]
            field = forms.ChoiceField(label=_("Read the letters as"), choices=choices, initial=preview.encoding)
            self.encoding = self._add("encoding", ENCODING, field, at_once=True)

    def _add(self, prefix: str, key: str, field: forms.Field, *, at_once: bool = False) -> forms.BoundField:
        """A field that acts `at_once` is sent as soon as it is changed."""
        name, field.required = _field_name(prefix, key), False
        field.widget.attrs |= {"data-at-once": True} if at_once else {}
        self.fields[name], self.keys[name] = field, key
        return self[name]

    def _question(self, question: Question) -> forms.Field:
        common: dict[str, Any] = {"label": question.text, "initial": question.answer}
        if question.choices:
            return forms.ChoiceField(choices=list(question.choices.items()), widget=forms.RadioSelect, **common)
        limit = {"type": "date", "min": "1900-01-01", "max": self.today.isoformat()}
        return forms.DateField(widget=forms.DateInput(limit, format="%Y-%m-%d"), **common)

    def _leave_out(self, shown: ShownGame) -> forms.BoundField:
        choices = [("kept", _("Take this game")), (LEFT_OUT, _("Leave this game out"))]
        field = forms.ChoiceField(choices=choices, initial=LEFT_OUT if shown.is_left_out else "kept")
        field.widget.attrs["aria-label"] = _("Take or leave out")
        return self._add("game", game_key(shown.game), field, at_once=True)

    def _row(self, row: ShownRow) -> forms.BoundField:
        label = _("Role of row %(number)d") % {"number": row.number}
        return self._add("row", row.key, _role(label, ROW_ROLES, row.role), at_once=True)

    def _columns(self, row: ShownRow) -> list[tuple[str, forms.BoundField | None]]:
        return [(letter, self._column(row, letter, column) if column else None) for letter, column in row.columns]

    def _column(self, row: ShownRow, letter: str, column: Column) -> forms.BoundField:
        label = _("Role of column %(name)s") % {"name": excerpt(column.title) or letter}
        return self._add(f"column{row.number}", column.key, _role(label, COLUMN_ROLES, column.role), at_once=True)

    def new_answers(self) -> dict[str, str]:
        given = {name: str(value) for name, value in self.cleaned_data.items() if value}
        changed = {self.keys[name]: answer for name, answer in given.items() if answer != self.fields[name].initial}
        if "add_all" in self.data:
            changed |= {other.key: other.wins for other in self.preview.other_games if other.wins and not other.answer}
        return changed


def _role(label: str, options: list[roles.Role], role: roles.Role) -> forms.ChoiceField:
    choices = [(option.value, option.label) for option in options]
    return forms.ChoiceField(choices=choices, initial=role.value, widget=forms.Select({"aria-label": label}))


def _how_to_add(other: OtherGame) -> forms.ChoiceField:
    choices = [(SKIP, _("Skip it")), (_("Add it, won by"), Wins.choices)]
    widget = forms.Select({"data-at-once": True})
    return forms.ChoiceField(label=other.name, choices=choices, initial=other.answer or SKIP, widget=widget)


class MatchesForm(forms.Form):
    """Who each name in the file is. What is chosen is kept with the draft, so that it outlasts the page."""

    def __init__(self, preview: Preview, draft: Import, data: Any = None) -> None:
        super().__init__(data)
        self.fingerprint, self.kept = preview.fingerprint, draft.answers
        self.players = {str(player.pk): player for player in draft.family.players.order_by("name")}
        self.keys = {_field_name("name", key): key for key in preview.names}
        self.rows = [(preview.names[key], name) for name, key in self.keys.items()]
        taken = {name.player for name in preview.names.values()}
        self.alike = {bare_words(player.name): player for player in self.players.values() if player not in taken}
        self.fields |= {field: self._field(name, field) for name, field in self.rows}
        if count := preview.lookalikes:
            label = ngettext(
                "Leave out the game with the same day and totals as one in the score book",
                "Leave out the %(count)d games with the same day and totals as games in the score book",
                count,
            )
            self.fields["skip_lookalikes"] = forms.BooleanField(
                label=label % {"count": count}, required=False, initial=bool(self.kept.get("skip_lookalikes"))
            )

    def _field(self, name: Name, field: str) -> forms.ChoiceField:
        # "Bjorn" is offered Bjørn, where the user sees it and can say no.
        player = name.player or self.alike.pop(bare_words(name.text), None)
        proposed = str(player.pk) if player else Role.GUEST if name.guest else Role.CHILD
        return forms.ChoiceField(
            label=name.text,
            initial=kept if (kept := self.kept.get(field)) in (Role.CHILD, Role.GUEST, *self.players) else proposed,
            choices=[
                (Role.CHILD, _("A new player")),
                (Role.GUEST, _("A new guest")),
                (_("In the family"), [(pk, player.name) for pk, player in self.players.items()]),
            ],
        )

    def clean(self) -> None:
        if self.data.get("shown", self.fingerprint) != self.fingerprint:
            raise forms.ValidationError(CHANGED)

    def names(self) -> list[tuple[Name, forms.BoundField]]:
        return [(name, self[field]) for name, field in self.rows]

    def to_keep(self) -> dict[str, str]:
        """The choices that were changed on the page."""
        self.full_clean()
        return {name: str(self.cleaned_data[name] or "") for name in self.changed_data if name in self.cleaned_data}

    def matches(self) -> Matches:
        return {key: self._match(self.cleaned_data[field]) for field, key in self.keys.items()}

    def _match(self, value: str) -> Player | Role:
        return self.players.get(value) or Role(value)
