from collections.abc import Collection
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Family, Player
from games import catalog
from games.ledger import questions
from games.ledger.forms.fields import DayField, MarkField, players_of
from games.ledger.models import Game
from games.ledger.queries.history import last_players
from games.ledger.questions import AskingForm
from games.ledger.score_sheet import TOTAL, ScoreSheet
from games.ledger.services.scorekeeping import enter_score

MAX_ROUND = 999


class NewPadForm(forms.Form):
    players = forms.TypedMultipleChoiceField(coerce=int, required=False)
    played_on = DayField(label=_("Date"), required=False, help_text=_("Leave it empty if you are playing now."))
    totals_only = forms.BooleanField(label=_("I only have the totals"), required=False)

    def __init__(self, data: Any, family: Family, kind: str, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.family, self.kind, self.allowed = family, kind, catalog.scoring(kind).players
        regulars_first = sorted(players_of(family).filter(left_at=None), key=lambda player: player.is_guest)
        self.candidates = {player.pk: player for player in regulars_first}
        if catalog.scoring(kind).by_places:
            del self.fields["totals_only"]
        self.fields["players"].choices = [(pk, pk) for pk in self.candidates]  # type: ignore[attr-defined]

    def clean_players(self) -> list[Player]:
        """In the order sent, which is the order round the table."""
        chosen = dict.fromkeys(self.cleaned_data["players"])
        if len(chosen) not in self.allowed:
            limits = {"least": self.allowed[0], "most": self.allowed[-1]}
            raise forms.ValidationError(_("Choose %(least)d to %(most)d players."), params=limits)
        return [self.candidates[pk] for pk in chosen]

    @cached_property
    def last_time(self) -> list[Player]:
        """Those who played last and can again, unless they are chosen already."""
        players = [self.candidates[pk] for pk in last_players(self.family, self.kind) if pk in self.candidates]
        chosen = list(map(str, self["players"].value() or []))
        return players if len(players) in self.allowed and [str(player.pk) for player in players] != chosen else []

    def player_choices(self) -> list[tuple[Player, int | None]]:
        """Each player, with their turn among those who are chosen."""
        turns = {str(pk): turn for turn, pk in enumerate(self["players"].value() or [], 1)}
        return [(player, turns.get(str(pk))) for pk, player in self.candidates.items()]


class EntryForm(forms.Form):
    """What the pad's script sends: a round's `number`, a `value`, and the value that the phone had `seen` there."""

    number = forms.IntegerField(min_value=1, max_value=MAX_ROUND)

    def __init__(self, data: Any, game: Game) -> None:
        super().__init__(data)
        self.game = game

    def save(self, by: Player, confirmed: Collection[str]) -> None:
        """Raises `Question` or `Refused`."""
        raise NotImplementedError


class ScoreForm(EntryForm):
    seat = forms.IntegerField()

    def __init__(self, data: Any, game: Game) -> None:
        super().__init__(data, game)
        self.fields |= {name: MarkField(out_score=game.scoring.out_score) for name in ("value", "seen")}

    def save(self, by: Player, confirmed: Collection[str]) -> None:
        number, seat, mark, seen = (self.cleaned_data[name] for name in ("number", "seat", "value", "seen"))
        enter_score(self.game, number, seat, mark, seen=seen, by=by, confirmed=confirmed)


class TotalsForm(AskingForm):
    def __init__(self, data: Any, sheet: ScoreSheet) -> None:
        super().__init__(data or None)
        self.sheet = sheet
        for seat in sheet.participants:
            self.fields[f"seat-{seat.seat}"] = MarkField.on_sheet(sheet.game, TOTAL, label=str(seat))

    @property
    def totals(self) -> list[int | None]:
        return [self.cleaned_data[f"seat-{seat.seat}"].value for seat in self.sheet.participants]

    @property
    def question(self) -> str:
        return " ".join(self.questions)

    def clean(self) -> None:
        if self.errors:
            return
        if sum(total is not None for total in self.totals) < 2:
            raise forms.ValidationError(_("Enter at least two totals."))
        self.ask([questions.about_totals(self.sheet.game, self.totals)], about=self.totals)
