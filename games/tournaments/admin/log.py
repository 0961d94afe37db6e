"""The admin's log. It names a player by id, so that a deleted account leaves no name behind in it."""

import re
from collections.abc import Sequence

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.tournaments.models import Entrant, Tournament
from games.tournaments.wording import listed

MENTION = re.compile(r"⟨player (\d{1,18})⟩")
# What players do themselves is stored as a word, and read in the organiser's language rather than in theirs.
DEED = re.compile(r"⟨(\w+)⟩ (.*)")
DEEDS = {
    "entered": _("%(name)s has entered."),
    "withdrew": _("%(name)s has withdrawn."),
    "left_table": _("%(name)s has withdrawn, and their table has started again without them."),
}


def own_deed(tournament: Tournament, player: Player, deed: str) -> None:
    assert player.user_id
    LogEntry.objects.log_actions(player.user_id, [tournament], CHANGE, f"⟨{deed}⟩ {mention(player)}")


def mention(*people: Player | Entrant) -> str:
    return listed(f"⟨player {who.player_id if isinstance(who, Entrant) else who.pk}⟩" for who in people)


def spelled_out(texts: Sequence[str], tournament: Tournament) -> list[str]:
    ids = {int(pk) for text in texts for pk in MENTION.findall(text)}
    names = dict(tournament.family.players.filter(pk__in=ids).values_list("pk", "name"))
    return [MENTION.sub(lambda found: names.get(int(found[1]), "?"), _worded(text)) for text in texts]


def _worded(text: str) -> str:
    found = DEED.fullmatch(text)
    return DEEDS[found[1]] % {"name": found[2]} if found and found[1] in DEEDS else text


def spell_out(entries: list[LogEntry], tournament: Tournament) -> list[LogEntry]:
    """For showing only: the entries are not saved."""
    texts = spelled_out([entry.change_message for entry in entries], tournament)
    authors = tournament.family.players.filter(user__in={entry.user_id for entry in entries})
    names = dict(authors.values_list("user", "name"))  # a guest's account has no name worth showing
    for entry, text in zip(entries, texts, strict=True):
        entry.change_message = text
        entry.author = names.get(entry.user_id) or entry.user.get_username()  # type: ignore[attr-defined]
    return entries


def latest(tournament: Tournament, count: int) -> list[LogEntry]:
    return spell_out(list(newest_first(tournament)[:count]), tournament)


def newest_first(tournament: Tournament) -> QuerySet[LogEntry]:
    kind = ContentType.objects.get_for_model(Tournament)
    return (
        LogEntry.objects.filter(content_type=kind, object_id=str(tournament.pk)).select_related("user").order_by("-pk")
    )
