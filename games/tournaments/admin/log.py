"""The admin's log. It names a player by id, so that a deleted account leaves no name behind in it."""

import re
from collections.abc import Sequence

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType

from accounts.models import Player
from games.tournaments.models import Entrant, Tournament
from games.tournaments.wording import listed

MENTION = re.compile(r"⟨player (\d{1,18})⟩")


def mention(*people: Player | Entrant) -> str:
    return listed(f"⟨player {who.player_id if isinstance(who, Entrant) else who.pk}⟩" for who in people)


def spelled_out(texts: Sequence[str], tournament: Tournament) -> list[str]:
    ids = {int(pk) for text in texts for pk in MENTION.findall(text)}
    names = dict(tournament.family.players.filter(pk__in=ids).values_list("pk", "name"))
    return [MENTION.sub(lambda found: names.get(int(found[1]), "?"), text) for text in texts]


def spell_out(entries: list[LogEntry], tournament: Tournament) -> list[LogEntry]:
    """For showing only: the entries are not saved."""
    texts = spelled_out([entry.change_message for entry in entries], tournament)
    for entry, text in zip(entries, texts, strict=True):
        entry.change_message = text
    return entries


def latest(tournament: Tournament, count: int) -> list[LogEntry]:
    kind = ContentType.objects.get_for_model(Tournament)
    entries = LogEntry.objects.filter(content_type=kind, object_id=str(tournament.pk)).select_related("user")
    return spell_out(list(entries.order_by("-pk")[:count]), tournament)
