from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms.fields import NameField
from accounts.models import Family
from games.seasons.models import FIRST_YEAR, LAST_YEAR
from games.seasons.queries.tables import listed_players


class ChampionForm(forms.Form):
    year = forms.IntegerField(label=_("Year"), min_value=FIRST_YEAR, max_value=LAST_YEAR)
    # Not a field of models, which would hand the database any number that is sent, however large.
    players = forms.TypedMultipleChoiceField(
        label=_("Champion"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Choose several if they shared the title."),
        error_messages={"invalid_choice": _("Choose the champion among the family's players.")},
    )
    new_name = NameField(
        label=_("Someone who is not listed"),
        required=False,
        help_text=_("The name is added to the family's players."),
    )

    def __init__(self, family: Family, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        listed = {str(each.pk): each for each in family.players.filter(pk__in=listed_players(family)).order_by("name")}
        field = cast(forms.TypedMultipleChoiceField, self.fields["players"])
        field.choices, field.coerce = [(key, player.name) for key, player in listed.items()], listed.__getitem__

    def clean(self) -> None:
        if not self.errors and not self.cleaned_data["players"] and not self.cleaned_data["new_name"]:
            raise forms.ValidationError(_("Choose the champion, or type a name."))
