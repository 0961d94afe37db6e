"""Fitting, shifting and holes: one medal with help at every step, and one to find alone."""

from django.utils.translation import gettext_lazy as _

from games.rules.athlete.cards import DECK
from games.rules.athlete.moves import End, Play, Shift
from games.tables.play import Lesson, Step

HANDS = [["R3", "B3", "G9", "P1", "P2"], ["P3", "Y8", "G1", "O5", "R6", "B6", "Y4"]]
PILES = [["Y3"], ["B2"], ["G7"], ["O7"], ["R10"]]
# The learner's second hand: five cards fit one after another, and the last two need a hole.
SECOND_HAND = ["B1", "Y1", "Y2", "G8", "R9", "R5", "Y5"]
SET_OUT = {card for cards in (*HANDS, *PILES, SECOND_HAND) for card in cards}

_whole_pile = _("A whole pile can move at once. Tap “All 2” under blue 3, then red 3.")
_opponent = _("A medal! You get seven new cards. Now the computer plays. With cards left over, it draws three more.")

LESSON = Lesson(
    options={"medals": 2},
    start={
        "turn": 0,
        "hands": HANDS,
        "piles": PILES,
        "stock": [*SECOND_HAND, *(card for card in DECK if card not in SET_OUT)],
    },
    steps=(
        Step(
            Play(0, "R3", 0),
            _("Get rid of all your cards to win a medal. A card fits on the same number: tap red 3, then yellow 3."),
        ),
        Step(Play(0, "B3", 1), _("A card also fits on the same colour, one higher or lower. Put blue 3 on blue 2.")),
        Step(
            Shift(0, 2, 3),
            _("Nothing fits now, but the cards on the table can move too. Tap green 7, then orange 7."),
        ),
        Step(Play(0, "P1", 2), _("You made a hole! Any card from your hand can go into a hole. Put purple 1 there.")),
        Step(Play(0, "P2", 2), _("The new pile works like the others. Put purple 2 on purple 1.")),
        Step(Shift(0, 1, 0), _whole_pile),
        Step(Shift(0, 1, 0), _whole_pile),
        Step(Play(0, "G9", 1), _("Another hole. Put your last card in it.")),
        Step(End(0), _("Your hand is empty. Take your medal!")),
        Step(Play(1, "P3", 2), _opponent),
        Step(End(1), _opponent),
    ),
    free_play=_("Now win the second medal by yourself. When nothing fits, make a hole. Stuck? Tap Hint, or Undo."),
)
