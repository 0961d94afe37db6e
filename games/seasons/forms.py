from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import Family, Player
from games.seasons.models import FIRST_YEAR, LAST_YEAR
from games.seasons.queries.tables import listed_players


class ChampionForm(forms.Form):
    year = forms.IntegerField(label=_("Year"), min_value=FIRST_YEAR, max_value=LAST_YEAR)
    players = forms.ModelMultipleChoiceField(
        Player.objects.none(),
        label=_("Champion"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Choose several if they shared the title."),
    )
    new_name = forms.CharField(
        label=_("Someone who is not listed"),
        max_length=40,
        required=False,
        help_text=_("The name is added to the family's players."),
    )

    def __init__(self, family: Family, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        players: QuerySet[Player] = family.players.filter(pk__in=listed_players(family)).order_by("name")
        self.fields["players"].queryset = players  # type: ignore[attr-defined]

    def clean(self) -> None:
        if not self.errors and not self.cleaned_data["players"] and not self.cleaned_data["new_name"]:
            raise forms.ValidationError(_("Choose the champion, or type a name."))
