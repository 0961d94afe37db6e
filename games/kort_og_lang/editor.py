"""The editor of a rule set: its rounds, its card values and every other house rule."""

import json
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from config.ui.card_names import card_name
from games.kort_og_lang.house_rules import KortOgLangRulesForm, rules_of
from games.kort_og_lang.wording import CARD_KEYS
from games.ledger.rule_sets.forms import RuleSetForm
from games.ledger.rule_sets.models import RuleSet
from games.rules.errors import Malformed
from games.rules.kort_og_lang import contracts
from games.rules.kort_og_lang.cards import JOKER
from games.rules.kort_og_lang.contracts import DEALS, RUN_SIZES, SET_SIZES, Terms
from games.rules.kort_og_lang.options import MAX_POINTS, Options
from games.rules.reading import Json, Node, parse_json

SHARED = ("decks", "jokers", "wrap", "knock_limit", "knock_penalty", "joker_points")  # with a single game's form
RANK_FIELDS = {f"points_{card[:-1]}": card for card in CARD_KEYS if card != JOKER}


def _meld_choices() -> list[tuple[str, str]]:
    return [
        *((f"set {size}", gettext("Set of %(size)d") % {"size": size}) for size in SET_SIZES),
        *((f"run {size}", gettext("Run of %(size)d") % {"size": size}) for size in RUN_SIZES),
    ]


class RoundForm(forms.Form):
    """The one round that is open for editing."""

    melds = forms.MultipleChoiceField(choices=lambda: [("", ""), *_meld_choices()], required=False)
    deal = forms.TypedChoiceField(
        label=_("Cards dealt"),
        coerce=int,
        choices=[("", _("As many as the contract takes")), *((cards, cards) for cards in DEALS)],
        required=False,
    )
    all_at_once = forms.BooleanField(label=_("All at once: only a player who goes out may lay down"), required=False)

    @classmethod
    def showing(cls, terms: Terms) -> "RoundForm":
        melds = [*(f"set {size}" for size in terms.set_sizes), *(f"run {size}" for size in terms.run_sizes)]
        spare = [""] if len(melds) < contracts.MAX_MELDS else []
        deal = "" if terms.deal == terms.cards else terms.deal
        return cls(initial={"melds": melds + spare, "deal": deal, "all_at_once": terms.all_at_once})

    def terms(self) -> Terms:
        """Raises `Malformed`."""
        melds = [meld.split() for meld in self.cleaned_data["melds"] if meld]
        sizes = {f"{kind}s": [int(size) for each, size in melds if each == kind] for kind in ("set", "run")}
        rest = {name: self.cleaned_data[name] for name in ("deal", "all_at_once") if self.cleaned_data[name]}
        return contracts.read_contracts(Node([sizes | rest], "round"))[0]


@dataclass(frozen=True)
class Rounds:
    """The rounds as far as they have been edited. They travel in the form until it is saved."""

    listed: tuple[Terms, ...]
    opened: int = 0  # the number of the round whose fields are shown, if any
    moved: tuple[str, int] | None = None  # which way a round has just gone, and to which number
    complaint: str = ""

    @classmethod
    def sent_in(cls, data: Any) -> "Rounds":
        """With the open round's fields read, and then the step that a button asks for, such as `up 3`."""
        try:
            listed = contracts.read_contracts(Node(parse_json(data.get("contracts", "").encode()), "contracts"))
        except Malformed:
            raise BadRequest from None
        numbers = {str(number): number for number in range(1, len(listed) + 1)}
        rounds = cls(listed, numbers.get(data.get("opened"), 0))
        rounds = rounds._edited(RoundForm(data)) if rounds.opened else rounds
        step, _space, number = data.get("step", "").partition(" ")
        return rounds._after(step, numbers.get(number, 0))

    def _edited(self, form: RoundForm) -> "Rounds":
        if not form.is_valid():
            raise BadRequest
        try:
            terms = form.terms()
        except Malformed:
            limits = {"melds": contracts.MAX_MELDS, "cards": contracts.MAX_CARDS}
            complaint = gettext("A contract has 1 to %(melds)d melds, with at most %(cards)d cards in all.")
            return replace(self, complaint=complaint % limits)
        return replace(self, listed=(*self.listed[: self.opened - 1], terms, *self.listed[self.opened :]))

    def _after(self, step: str, number: int) -> "Rounds":
        listed = list(self.listed)
        to = number + {"up": -1, "down": 1}.get(step, 0)
        if step == "add" and self.has_room:
            return replace(self, listed=(*listed, listed[-1]), opened=len(listed) + 1)
        if step == "open":
            return replace(self, opened=number)
        if step == "remove" and number and len(listed) > 1:
            del listed[number - 1]
            return replace(self, listed=tuple(listed), opened=0)
        if number and to != number and 1 <= to <= len(listed):
            listed.insert(to - 1, listed.pop(number - 1))
            opened = {number: to, to: number}.get(self.opened, self.opened)
            return replace(self, listed=tuple(listed), opened=opened, moved=(step, to))
        return self

    @property
    def has_room(self) -> bool:
        return len(self.listed) < contracts.MAX_CONTRACTS

    @property
    def rules(self) -> Options:
        return Options(own_contracts=self.listed)

    @property
    def form(self) -> RoundForm:
        return RoundForm.showing(self.listed[self.opened - 1])

    def to_json(self) -> list[Json]:
        return [terms.to_json() for terms in self.listed]


def _switch(label: Any, help_text: Any = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


class KortOgLangEditor(RuleSetForm):
    page = "kort_og_lang/editor.html"

    wild_twos = _switch(_("Twos are wild"), _("A two is a joker in all but its cost."))
    extra_melds = _switch(_("More melds may be laid after the contract"))
    knocking = forms.ChoiceField(
        label=_("When someone knocks"),
        choices=[("ask", _("The player in turn decides")), ("nearest", _("The nearest knocker buys the card"))],
        widget=forms.RadioSelect,
    )
    first_lap_ban = _switch(_("No knocking until play has gone once round the table"))
    knock_when_down = _switch(_("A player who has laid down may knock"))
    swap = forms.ChoiceField(
        label=_("Swapping a joker for the real card"),
        choices=[("runs", _("In runs")), ("any", _("In runs and sets")), ("none", _("Never"))],
        widget=forms.RadioSelect,
    )
    joker_limit = _switch(_("A meld is laid down with more real cards than jokers"))

    def __init__(self, data: Any, rule_set: RuleSet) -> None:
        super().__init__(data, rule_set)
        rules, shared = rules_of(rule_set.options), KortOgLangRulesForm().fields
        self.fields |= {name: shared[name] for name in SHARED}
        self.initial.update(rules._asdict(), decks=rule_set.options.get("decks", ""))
        for name, card in RANK_FIELDS.items():
            self.fields[name] = forms.IntegerField(label=card_name(card), min_value=0, max_value=MAX_POINTS)
            self.initial[name] = rules.cost(card)
        # A short game keeps the numbers of its set, so it would not match a set of only the rounds that it played.
        listed = rules.own_contracts or tuple(map(rules.contract, rules.rounds))
        self.rounds = Rounds(listed) if data is None else Rounds.sent_in(data)

    @property
    def mistakes(self) -> list[tuple[Any, Any]]:
        return super().mistakes + ([("", self.rounds.complaint)] if self.rounds.complaint else [])

    def rounds_as_text(self) -> str:
        return json.dumps(self.rounds.to_json())

    def card_fields(self) -> list[tuple[str, forms.BoundField]]:
        return [*((card, self[name]) for name, card in RANK_FIELDS.items()), (JOKER, self["joker_points"])]

    def options(self) -> Json:
        chosen = self.cleaned_data
        points = {card[:-1]: chosen[name] for name, card in RANK_FIELDS.items()}
        others = self.fields.keys() - {*RuleSetForm.base_fields, *RANK_FIELDS}
        rules = {name: chosen[name] for name in others if chosen[name] is not None}
        settled = rules_of(rules | {"points": points, "contracts": self.rounds.to_json()}).to_json()
        return {name: value for name, value in settled.items() if name in {*rules, "points", "contracts"}}
