"""The house rules as people choose and read them, shared by live tables, the score pad and tournaments."""

from typing import Any, NamedTuple

from django import forms

from config.runtime.refusal import Refused
from games import catalog
from games.rules.reading import Json


class Preset(NamedTuple):
    """House rules with a name, such as those that set the length of a game."""

    name: object
    options: Json


class Obstacle(NamedTuple):
    """Why house rules cannot be played by so many, and a change that would mend it."""

    reason: str
    remedy: Preset | None = None


def number_choice(label: Any, numbers: range) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, coerce=int, choices=[(n, n) for n in numbers], widget=forms.RadioSelect)


def for_all_seats(options: Json) -> Json:
    """Without the handicaps, which belong to the players of one game."""
    return {name: value for name, value in options.items() if name != "handicaps"}


class HouseRulesForm(forms.Form):
    """`base` are the rules that it begins from. Those that have no field stay as they are."""

    def __init__(self, *args: Any, base: Json | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.base = base or {}

    def options(self) -> Json:
        """The chosen rules, as `Scoring.house_rules` takes them."""
        chosen = self.base | {name: self.cleaned_data[name] for name in self.base_fields}
        return {name: value for name, value in chosen.items() if value is not None}


def house_rules_form(kind: str, options: Json, data: Any = None, prefix: str | None = None) -> HouseRulesForm:
    """The game's form, showing `options` over the defaults."""
    scoring = catalog.scoring(kind)
    return scoring.rules_form(data, initial=scoring.form_defaults() | options, prefix=prefix, base=options)


def require_playable(kind: str, players: int, options: Json) -> None:
    if obstacle := catalog.scoring(kind).obstacle(players, options):
        raise Refused(obstacle.reason)


def table_sizes(kind: str, options: Json) -> list[int]:
    """How many can play by these rules."""
    scoring = catalog.scoring(kind)
    return [players for players in scoring.players if not scoring.obstacle(players, options)]


def likely_minutes(kind: str, options: Json, players: int) -> int:
    """To the nearest five minutes."""
    scoring, players = catalog.scoring(kind), max(players, 2)
    return max(
        5, 5 * round(scoring.likely_seconds(scoring.house_rules(players, for_all_seats(options)), players) / 300)
    )
