from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.bots.kort_og_lang.levels import PLAYERS
from games.kort_og_lang.house_rules import rules_of
from games.kort_og_lang.table.lesson import LESSON
from games.kort_og_lang.table.wishes import WISHES, WishName, fulfils
from games.rules.kort_og_lang import KORT_OG_LANG
from games.rules.kort_og_lang.drawing import knock_fault
from games.rules.kort_og_lang.moves import Allow, Discard, Draw, Knock, LayDown, LayOff, Swap, Take
from games.rules.kort_og_lang.state import State, View, is_down
from games.rules.moves import Move
from games.rules.reading import Json
from games.tables.play import OutOfTurn, Play, RoundEnd
from games.tables.storage.memory import Event, Wish


class Knocking(OutOfTurn):
    """After a discard, a draw from the stock waits for those who may knock."""

    move = Knock
    opened_by = Discard
    wishes = WISHES

    def seats(self, position: State | View) -> list[int]:
        if position.phase != "draw":
            return []
        return [seat for seat in range(len(position.granted)) if knock_fault(position, seat) is None]

    def is_made(self, state: State, seat: int) -> bool:
        return seat in state.knocks

    def held_move(self, state: State) -> Draw | None:
        return None if state.knocks else Draw(state.turn)

    def wish_name(self, what: str) -> WishName:
        return WishName(what)

    def is_wished(self, state: State, what: str) -> bool:
        return fulfils(state.discards[-1], what, state.options)

    def ends_wish(self, state: State, move: Move, wish: Wish) -> bool:
        """One card uses it up, or penalty cards would pile up in an absent player's hand. Laying down ends them all."""
        match move:
            case Allow():
                return move.to == wish.seat and self.is_wished(state, wish.what)
            case LayDown():
                return move.seat == wish.seat and not is_down(state, move.seat)
        return False


KNOCKING = Knocking()


class KortOgLangPlay(Play):
    rules = KORT_OG_LANG
    computer_players = PLAYERS
    lesson = LESSON
    out_of_turn = KNOCKING

    pitch = _("Collect sets and runs, round after round. For 2 to 8 players.")
    sample_cards = "QH KH JK"
    quick_opponents = 2
    first_seat_does = _("deals first")

    def settings_fields(self) -> dict[str, forms.Field]:
        window = forms.TypedChoiceField(
            label=_("Time to knock"),
            help_text=_("After a discard, a draw from the stock waits this long for knocks."),
            coerce=int,
            choices=[(0, _("None")), *((seconds, f"{seconds} s") for seconds in (2, 3, 5, 8))],
            widget=forms.RadioSelect,
        )
        return {"knock_window": window}

    def describe_length(self, house_rules: Json) -> str:
        count = len(house_rules["rounds"])
        if count == len(rules_of(house_rules).contracts):
            return ngettext("Just %(count)d round", "All %(count)d rounds", count) % {"count": count}
        return "{}: {}".format(gettext("Rounds"), ", ".join(map(str, house_rules["rounds"])))

    def event(self, state: State, move: Move) -> Event:
        match move:
            case Discard():
                return Event(move.name, move.seat, move.card, onto=state.discards[-1] if state.discards else "")
            case Take():
                return Event(move.name, move.seat, state.discards[-1])
            case Allow():
                what, penalty = "buy" if state.options.knocking == "nearest" else move.name, state.options.knock_penalty
                return Event(what, move.seat, state.discards[-1], target=move.to, amount=penalty)
            case LayDown() if is_down(state, move.seat):
                return Event("extra", move.seat, target=len(state.melds))
            case LayOff() | Swap():
                owner, meld = state.melds[move.meld]
                return Event(move.name, move.seat, move.card, owner, move.meld, onto=meld.kind)
        return super().event(state, move)

    def round_end(self, before: State, after: State) -> RoundEnd:
        if after.hands[before.turn]:
            return RoundEnd(None, after.round, Event("nobody_out"))
        return RoundEnd(before.turn, after.round, Event("out", before.turn))

    def counts(self, record: Json) -> list[dict[str, int]]:
        knockers = [move["seat"] for move in record["moves"] if move["move"] == Knock.name]
        return [{"knocks": knockers.count(seat)} for seat in range(len(record["players"]))]
