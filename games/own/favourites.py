"""Games that many Nordic families play, ready to add. Their words become the family's own, in the adder's language."""

from django.utils.translation import gettext as _

from games.definition import Definition, Icon, Wins


def favourites() -> list[Definition]:
    lines = (
        *(_("Ones"), _("Twos"), _("Threes"), _("Fours"), _("Fives"), _("Sixes"), "Bonus"),
        *(_("One pair"), _("Two pairs"), _("Three of a kind"), _("Four of a kind")),
        *(_("Small straight"), _("Large straight"), _("Full house"), _("Chance"), "Yatzy"),
    )
    return [
        Definition("Yatzy", Wins.HIGHEST.value, Icon.DICE.value, rounds=len(lines), round_names=lines),
        Definition("Amerikaner", Wins.HIGHEST.value, Icon.SPADE.value, target=52),
        Definition("Plump", Wins.HIGHEST.value, Icon.CLUB.value),
        Definition(_("Crazy eights"), Wins.LOWEST.value, Icon.DIAMOND.value),
        Definition(_("Ludo"), Wins.PLACES.value, Icon.PAWN.value),
        Definition(_("Old maid"), Wins.LOSER.value, Icon.HEART.value),
    ]
