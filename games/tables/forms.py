from django import forms
from django.utils.translation import gettext_lazy as _

from games.tables.models import Pace


class SettingsForm(forms.Form):
    """How a table is run, as opposed to the rules of its game."""

    hints = forms.BooleanField(
        label=_("Hints for everyone"), help_text=_("The bulb beside a name gives hints to one player."), required=False
    )
    knock_window = forms.TypedChoiceField(
        label=_("Time to knock"),
        help_text=_("After a discard, a draw from the stock waits this long for knocks."),
        coerce=int,
        choices=[(0, _("None")), *((seconds, f"{seconds} s") for seconds in (2, 3, 5, 8))],
        widget=forms.RadioSelect,
    )
    pace = forms.TypedChoiceField(
        label=_("The computer's pace"), coerce=int, choices=Pace.choices, widget=forms.RadioSelect
    )
    turn_timer = forms.TypedChoiceField(
        label=_("Turn timer"),
        help_text=_("The computer stands in for a player who does nothing for this long. They can take the seat back."),
        coerce=int,
        choices=[(0, _("None")), (30, "30 s"), (60, "1 min"), (180, "3 min"), (600, "10 min")],
        widget=forms.RadioSelect,
    )
