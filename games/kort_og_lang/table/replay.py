from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from config.ui.card_names import card_name
from games.kort_og_lang.wording import faces_worn
from games.rules.cards import Cards
from games.rules.kort_og_lang.cards import JOKER, PACK
from games.rules.kort_og_lang.moves import Allow, Discard, Draw, Knock, LayDown, LayOff, Swap, Take
from games.rules.kort_og_lang.state import State, is_down
from games.rules.moves import SeatMove
from games.tables.replays.frames import Frame, Shown
from games.tables.replays.replay import Replay


class KortOgLangReplay(Replay):
    template = "kort_og_lang/replay.html"
    stylesheet = "kort_og_lang/pages.css"
    card_order = (*PACK, JOKER)
    chances_heading = gettext_lazy("Missed chances to go out")

    def narrate(self, frame: Frame, move: SeatMove) -> str:
        match move:
            case LayDown() if is_down(frame.before, move.seat):
                words = _("lays down a new meld")
            case LayDown():
                words = _("lays down the contract")
            case LayOff():
                words = _("lays off %(card)s") % {"card": card_name(move.card)}
            case Swap():
                words = _("swaps %(card)s for a joker") % {"card": card_name(move.card)}
            case Discard():
                words = _("discards %(card)s") % {"card": card_name(move.card)}
            case _:
                return _drawing_move(frame, move)
        return words if frame.state.hands[move.seat] else _("%(move)s and goes out!") % {"move": words}

    def round_number(self, state: State) -> int:
        return state.round

    def piles(self, state: State) -> list[Cards]:
        return [state.discards]

    def laid(self, frame: Frame, seat: int) -> list[list[Shown]]:
        earlier, groups = dict(enumerate(meld.cards for _owner, meld in frame.before.melds)), []
        for index, (owner, meld) in enumerate(frame.state.melds):
            if owner == seat:
                shown = frame.lit(meld.cards, earlier.get(index, ()))
                faces = zip(shown, faces_worn(meld, frame.state.options.wilds), strict=True)
                groups.append([each._replace(stands_for=face) for each, face in faces])
        return groups


def _drawing_move(frame: Frame, move: SeatMove) -> str:
    match move:
        case Draw() if frame.state.hands == frame.before.hands:
            return _("finds the stock empty, which ends the round")
        case Draw():
            return _("draws %(card)s from the stock") % {"card": card_name(frame.state.hands[move.seat][-1])}
        case Allow():
            discard = card_name(frame.before.discards[-1])
            return _("lets %(name)s have %(card)s") % {"name": frame.people[move.to].name, "card": discard}
        case Knock() | Take():
            words = _("knocks for %(card)s") if isinstance(move, Knock) else _("takes %(card)s from the discard pile")
            return words % {"card": card_name(frame.before.discards[-1])}
    return _("refuses the knock")
