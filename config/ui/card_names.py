"""What a card of the design system's two decks is called aloud: the playing cards, and the sports cards."""

from django.utils.translation import gettext, pgettext_lazy

JOKER = "JK"
BACKS = ("back", "medal-back")
SUITS = {
    "S": pgettext_lazy("suit", "spades"),
    "H": pgettext_lazy("suit", "hearts"),
    "D": pgettext_lazy("suit", "diamonds"),
    "C": pgettext_lazy("suit", "clubs"),
}
NAMED_RANKS = {
    "A": pgettext_lazy("rank", "ace"),
    "J": pgettext_lazy("rank", "jack"),
    "Q": pgettext_lazy("rank", "queen"),
    "K": pgettext_lazy("rank", "king"),
}
FRAME_COLOURS = {
    "R": pgettext_lazy("card colour", "red"),
    "O": pgettext_lazy("card colour", "orange"),
    "Y": pgettext_lazy("card colour", "yellow"),
    "G": pgettext_lazy("card colour", "green"),
    "B": pgettext_lazy("card colour", "blue"),
    "P": pgettext_lazy("card colour", "purple"),
}


def card_name(code: str) -> str:
    """Name a card of either deck in the active language: "QH" is "queen of hearts", "Y4" is "yellow 4"."""
    if code in BACKS:
        return gettext("face-down card")
    if code == JOKER:
        return gettext("joker")
    if code[0] in FRAME_COLOURS:
        return f"{FRAME_COLOURS[code[0]]} {code[1:]}"
    rank, suit = code[:-1], code[-1]
    return gettext("%(rank)s of %(suit)s") % {"rank": NAMED_RANKS.get(rank, rank), "suit": SUITS[suit]}
