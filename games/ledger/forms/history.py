from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import Family, Player
from games import catalog
from games.ledger.forms.fields import players_of
from games.ledger.models import Game, Source, Status
from games.ledger.queries.history import years_of

SOURCES = {"live": [Source.LIVE], "cards": [Source.PAD, Source.IMPORT]}


def _kinds(family: Family) -> list[tuple[str, Any]]:
    kinds = [(kind, game.name) for kind, game in catalog.of(family).items()]
    return [("", _("Both games") if len(kinds) == 2 else _("All games")), *kinds]


class HistoryFilter(forms.Form):
    kind = forms.ChoiceField(label=_("Game"), required=False)
    player = forms.ModelChoiceField(Player.objects.none(), label=_("Player"), empty_label=_("Everyone"), required=False)
    year = forms.TypedChoiceField(label=_("Year"), coerce=int, empty_value=None, required=False)
    source = forms.ChoiceField(
        label=_("Played"),
        choices=[
            ("", _("Any way")),
            ("live", _("Played live")),
            ("cards", _("Real cards")),
            ("voided", _("Voided games")),
        ],
        required=False,
    )

    def __init__(self, data: Any, family: Family) -> None:
        super().__init__(data)
        self.family = family
        self.fields["kind"].choices = _kinds(family)  # type: ignore[attr-defined]
        self.fields["player"].queryset = players_of(family)  # type: ignore[attr-defined]
        years = [(year, year) for year in reversed(years_of(family))]
        self.fields["year"].choices = [("", _("All years")), *years]  # type: ignore[attr-defined]

    def games(self) -> QuerySet[Game]:
        games = Game.objects.filter(family=self.family)
        if not self.is_valid():
            return games.none()
        chosen = self.cleaned_data
        statuses = [Status.VOIDED] if chosen["source"] == "voided" else [Status.FINISHED, Status.ABANDONED]
        lookups = {
            "kind": chosen["kind"],
            "participants__player": chosen["player"],
            "played_on__year": chosen["year"],
            "source__in": SOURCES.get(chosen["source"]),
        }
        return games.filter(status__in=statuses, **{lookup: value for lookup, value in lookups.items() if value})
