"""The house rules that can be changed for one game. The others belong to a rule set: see `editor`."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.kort_og_lang.wording import contract_name
from games.ledger.house_rules import HouseRulesForm, for_all_seats, number_choice
from games.rules.kort_og_lang.options import DECKS, MAX_POINTS, Options, read_any_table
from games.rules.reading import Json


def rules_of(options: Json) -> Options:
    """For what is the same however many play."""
    return read_any_table(for_all_seats(options))


class KortOgLangRulesForm(HouseRulesForm):
    rounds = forms.TypedMultipleChoiceField(label=_("Rounds"), coerce=int, widget=forms.CheckboxSelectMultiple)
    decks = forms.TypedChoiceField(
        label=_("Decks"),
        coerce=int,
        empty_value=None,
        required=False,
        choices=[("", _("3, or 4 from six players")), *((decks, decks) for decks in DECKS)],
        widget=forms.RadioSelect,
    )
    jokers = number_choice(_("Jokers for each deck"), range(5))
    wrap = forms.BooleanField(label=_("Runs go round the corner (Q K A 2 3)"), required=False)
    knock_limit = forms.IntegerField(
        label=_("Knocks for each player in a round"),
        help_text=_("Leave it empty for no limit."),
        min_value=0,
        max_value=99,
        required=False,
    )
    knock_penalty = number_choice(_("Penalty cards for a knock"), range(3))
    joker_points = forms.IntegerField(label=_("What a joker in hand costs"), min_value=0, max_value=MAX_POINTS)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        rules, label = rules_of(self.base), gettext("Round %(number)s: %(contract)s")
        self.initial["rounds"] = list(rules.rounds)
        self.fields["rounds"].choices = [  # type: ignore[attr-defined]
            (number, label % {"number": number, "contract": contract_name(number, rules)})
            for number in range(1, len(rules.contracts) + 1)
        ]

    def clean_rounds(self) -> list[int]:
        return sorted(set(self.cleaned_data["rounds"]))
