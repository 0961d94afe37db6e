"""What can be wrong with a move or a record."""

from enum import Enum


def gettext_noop(sentence: str) -> str:
    """Mark a sentence for the catalogues. The page translates it; the rules know no language."""
    return sentence


class Reason(Enum):
    """Why a move is illegal: the name is a code for programs, the value a sentence for people."""

    GAME_OVER = gettext_noop("The game is over.")
    NOT_DEALT = gettext_noop("The cards have not been dealt yet.")
    ALREADY_DEALT = gettext_noop("The cards have already been dealt.")
    NO_SUCH_SEAT = gettext_noop("There is no such seat at this table.")
    NOT_YOUR_TURN = gettext_noop("It is not your turn.")
    NOT_IN_HAND = gettext_noop("That card is not in your hand.")
    SHUFFLE_MISSING = gettext_noop("This move needs a shuffle.")
    WRONG_SHUFFLE = gettext_noop("The shuffle does not hold exactly the cards being shuffled.")

    NO_SUCH_PILE = gettext_noop("There is no such pile.")
    DOES_NOT_FIT = gettext_noop("A card fits on the same number, or on the same colour one higher or lower.")
    SAME_PILE = gettext_noop("Move the card to another pile.")
    SHIFT_FROM_HOLE = gettext_noop("There is no card to move in a hole.")
    SHIFT_INTO_HOLE = gettext_noop("Only a card from your hand can go into a hole.")
    MUST_PLAY = gettext_noop("You still have a card that can be played.")

    DRAW_FIRST = gettext_noop("Draw a card or take the discard first.")
    ALREADY_DRAWN = gettext_noop("You have already drawn a card in this turn.")
    NO_DISCARD = gettext_noop("There is no discard to take.")
    DISCARD_UNCOVERED = gettext_noop("After an allowed knock, the card underneath stays where it is.")
    ANSWER_KNOCKS = gettext_noop("Someone has knocked. Allow it, refuse it or take the card.")
    NO_KNOCK = gettext_noop("There is no such knock to answer.")
    FIRST_LAP = gettext_noop("Nobody may knock until play has gone once round the table.")
    KNOCK_FOR_UPCARD = gettext_noop("Nobody may knock for the card that was turned up.")
    KNOCK_IN_TURN = gettext_noop("It is your turn, so you can take the card without knocking.")
    OWN_DISCARD = gettext_noop("You cannot knock for your own discard.")
    ALREADY_KNOCKED = gettext_noop("You have already knocked for this card.")
    KNOCKS_CLOSED = gettext_noop("It is too late to knock for this card.")
    KNOCK_LIMIT = gettext_noop("You have no knocks left in this round.")
    KNOCK_WHEN_DOWN = gettext_noop("At this table you cannot knock once you have laid down.")
    NOT_NEAREST = gettext_noop("Take the card yourself, or give it to the knocker who comes soonest after you.")
    ALREADY_DOWN = gettext_noop("You have already laid down in this round.")
    NOT_DOWN = gettext_noop("Lay down your own contract first.")
    WRONG_CONTRACT = gettext_noop("Lay down exactly this round's sets and runs, all at once.")
    MUST_GO_OUT = gettext_noop("In this round the melds must take your whole hand, or all but one card.")
    ONLY_JOKERS = gettext_noop("A meld needs at least one card that is not a joker.")
    TOO_MANY_JOKERS = gettext_noop("At this table a meld is laid down with more real cards than jokers.")
    MELD_TOO_SHORT = gettext_noop("A set or a run has too few cards.")
    SET_TOO_SHORT = gettext_noop("A set needs at least three cards.")
    SET_MIXED = gettext_noop("The cards of a set must all have the same rank.")
    RUN_TOO_SHORT = gettext_noop("A run needs at least five cards.")
    RUN_TOO_LONG = gettext_noop("A run holds at most thirteen cards.")
    RUN_MIXED = gettext_noop("The cards of a run must all have the same suit.")
    RUN_BROKEN = gettext_noop("The cards of a run must follow each other without a gap.")
    RUN_WRAPS = gettext_noop("At this table an ace stands only at an end of a run.")
    NO_SUCH_MELD = gettext_noop("There is no such meld on the table.")
    END_MISSING = gettext_noop("Say which end of the run the card goes on.")
    JOKER_STAYS = gettext_noop("Jokers in sets stay where they are.")
    NO_JOKER_FOR_CARD = gettext_noop("No joker in that run stands for that card.")
    NO_JOKER_IN_SET = gettext_noop("No joker in that set stands for that card.")
    NO_SWAPPING = gettext_noop("At this table jokers stay where they are.")


class Malformed(ValueError):
    """The data is not a record, a move or a position at all."""


class IllegalMove(Exception):
    """A well-formed move that breaks the rules."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return self.reason.value


class ShuffleNeeded(IllegalMove):
    """The move is legal once it carries an order for `cards`."""

    def __init__(self, cards: tuple[str, ...]) -> None:
        super().__init__(Reason.SHUFFLE_MISSING)
        self.cards = cards
