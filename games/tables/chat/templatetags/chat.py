from django import template

from accounts.actor import Actor
from games.ledger.models import Game
from games.tables.chat import queries
from games.tables.chat.queries import Conversation
from games.tables.models import Table

register = template.Library()


@register.simple_tag
def conversation(actor: Actor | None, table: Table) -> Conversation | None:
    return queries.conversation(actor, table) if actor and queries.may_talk(actor.player, table) else None


@register.simple_tag
def table_with_messages(actor: Actor, game: Game) -> Table | None:
    table = Table.objects.filter(game=game, messages__isnull=False).first()
    return table if table and queries.may_talk(actor.player, table) else None
