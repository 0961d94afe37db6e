"""What the ceremony asks before each reveal, and what it says of a tribute."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from accounts.models import Player
from games import catalog
from games.seasons.ceremony.tributes import Deed, Tribute
from games.seasons.queries.crowns import IMPROVED, JUNIOR
from games.tournaments.wording import listed


class Words(NamedTuple):
    icon: str
    title: Any
    question: Any
    answer: Any


DEEDS = {
    Deed.DEBUT: Words(
        "sun",
        _("Newcomer of the year"),
        _("Who pulled up a chair for the first time?"),
        ngettext_lazy(
            "Has their very first game in the score book. Welcome!",
            "New in the score book, and has %(count)d games there already. Welcome!",
            "count",
        ),
    ),
    Deed.UPSETS: Words(
        "target",
        _("Giant slayer"),
        _("Who is afraid of nobody?"),
        ngettext_lazy(
            "Got the better of %(names)s, and that is not easy.",
            "Got the better of %(names)s %(count)d times, and that is not easy.",
            "count",
        ),
    ),
    Deed.STREAK: Words("star", _("On a roll"), _("Who just kept on winning?"), _("Won %(count)d games in a row.")),
    Deed.WINS: Words(
        "crown",
        _("The taste of victory"),
        _("Who knows how it feels to win?"),
        ngettext_lazy("Won a game this year.", "Won %(count)d games this year.", "count"),
    ),
    Deed.BOUNCES: Words(
        "refresh",
        _("Never gives up"),
        _("Who always comes back for more?"),
        ngettext_lazy(
            "Shook off a hard game, and won the very next one.",
            "Shook off a hard game and won the very next one, %(count)d times.",
            "count",
        ),
    ),
    Deed.MEDALS: Words(
        "medal",
        _("Medal hunter"),
        _("Who has something shiny to show?"),
        ngettext_lazy("Won a medal this year.", "Won %(count)d medals this year.", "count"),
    ),
    Deed.SECONDS: Words(
        "flag",
        _("Hot on their heels"),
        _("Who made the winners sweat?"),
        ngettext_lazy("Took a fine second place.", "Took %(count)d fine second places.", "count"),
    ),
    Deed.MARATHON: Words(
        "moon",
        _("Just one more game"),
        _("Who did not want the evening to end?"),
        _("Played %(count)d games in one day, on %(day)s."),
    ),
    Deed.MONTHS: Words(
        "calendar",
        _("Come rain or shine"),
        _("Who kept the cards warm through the year?"),
        _("Played in %(count)d of the year's 12 months."),
    ),
    Deed.COMPANY: Words(
        "users",
        _("Everybody's friend"),
        _("Who has room for everyone at the table?"),
        _("Played with %(count)d different people."),
    ),
    Deed.PARTNER: Words(
        "heart",
        _("A faithful friend"),
        _("Who is good to have across the table?"),
        _("Shared %(count)d games with %(names)s."),
    ),
    Deed.JOINED: Words(
        "smile",
        _("The best of company"),
        _("Who made a card night better by being there?"),
        _("Played %(game)s with %(names)s. Come and play again!"),
    ),
    Deed.PLAYED: Words(
        "cards",
        _("One of the team"),
        _("Who said yes to a game?"),
        ngettext_lazy(
            "Sat down to a game this year. Come and play again!",
            "Sat down to %(count)d games this year. Come and play again!",
            "count",
        ),
    ),
}

# By the key of a season's award. That of the most wins in one game has the game's key, and asks as "wins" does.
AWARD_QUESTIONS = {
    "wins": _("Who won more often than anyone?"),
    "medals": _("Whose neck is heavy with medals?"),
    "streak": DEEDS[Deed.STREAK].question,
    "games": _("Who never says no to a game?"),
    IMPROVED: _("Who has come furthest since last year?"),
    JUNIOR: _("Who should the grown-ups look out for?"),
}


def answer(tribute: Tribute, players: Mapping[int, Player]) -> str:
    facts = {"count": tribute.count, "names": listed(players[other].name for other in tribute.others)}
    if game := tribute.game:
        facts |= {"game": catalog.name(game.kind), "day": date_format(game.day, "MONTH_DAY_FORMAT")}
    return str(DEEDS[tribute.deed].answer % facts)
