"""One round with every kind of move in it: drawing, knocking, laying down, laying off and swapping a joker."""

from django.utils.translation import gettext_lazy as _

from games.rules.kort_og_lang.cards import PACK
from games.rules.kort_og_lang.melds import Meld
from games.rules.kort_og_lang.moves import Allow, Discard, Draw, Knock, LayDown, LayOff, Swap, Take
from games.rules.moves import Move
from games.tables.play import Lesson, Step


class LayDownStep(Step):
    """The melds, and the cards in each, may come in any order."""

    def accepts(self, move: Move) -> bool:
        return _laid(move) == _laid(self.move)


def _laid(move: Move) -> object:
    return (move.seat, sorted(sorted(meld.cards) for meld in move.melds)) if isinstance(move, LayDown) else None


_their_turn = _("Now the others play. Watch what they discard.")
_allowed = _("The player in turn decides. If the knock is allowed, you get the card and one penalty card.")
_they_lay_down = _("Your neighbour has the contract and lays it down. The joker stands for the 10 of clubs.")

LESSON = Lesson(
    players=3,
    options={"rounds": [4]},
    start={
        "round": 4,
        "turn": 0,
        "turns": 3,
        "hands": [
            ["9S", "9D", "3H", "4H", "5H", "10C", "KS", "QD"],
            ["9H", "2S", "5S", "JD", "AC", "6D", "8H", "4C"],
            ["QS", "QH", "QC", "8C", "9C", "JK", "JC", "QC", "7H", "2D", "AS"],
        ],
        "discards": ["2C"],
        "stock": ["6H", "3D", "KD", "8S", *PACK],
    },
    steps=(
        Step(
            Draw(0),
            _(
                "This round you collect one set (three of a kind) and one run (five in a row of one suit). "
                "A turn begins with a new card: tap the stock."
            ),
        ),
        Step(
            Discard(0, "KS"),
            _("The 6 of hearts suits your run. A turn ends with a discard: tap the king, then the discard pile."),
        ),
        Step(Draw(1), _their_turn),
        Step(Discard(1, "9H"), _their_turn),
        Step(Knock(0), _("That 9 would complete your set, but it is not your turn. Knock to ask for it!")),
        Step(Allow(2, 0), _allowed),
        Step(Draw(2), _allowed),
        Step(
            LayDown(2, (Meld("set", ("QS", "QH", "QC")), Meld("run", ("8C", "9C", "JK", "JC", "QC")))), _they_lay_down
        ),
        Step(Discard(2, "7H"), _they_lay_down),
        Step(Take(0), _("The 7 of hearts completes your run. In your own turn you can simply take it: tap it.")),
        LayDownStep(
            LayDown(0, (Meld("set", ("9S", "9D", "9H")), Meld("run", ("3H", "4H", "5H", "6H", "7H")))),
            _("You have the whole contract. Tap Lay down."),
        ),
        Step(
            LayOff(0, "QD", 0),
            _("Once you are down, you can add cards to anybody's melds. Tap your queen, then the set of queens."),
        ),
        Step(Swap(0, "10C", 1), _("You hold the card that the joker stands for. Tap the 10 of clubs, then that run.")),
    ),
    free_play=_(
        "The joker is yours, and it fits on any meld. Get rid of your cards to end the round. "
        "The others count what they still hold, and the lowest total wins."
    ),
)
