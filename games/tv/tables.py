"""A paired TV at a live table: it gets an onlooker's frames, and nothing that it sends is read."""

from accounts.actor import Actor
from accounts.models import PairedTv
from config.runtime import live
from games.tables.devices import Here
from games.tables.models import Stage, Table
from games.tables.sessions.consumers import TableConsumer
from games.tables.sessions.session import ScreenSession
from games.tv.happenings import is_on


def watch(tv: PairedTv, table_id: int) -> tuple[Table, ScreenSession] | None:
    """The table and the TV's stay at it, if it is dealt and on."""
    table = Table.objects.filter(family=tv.family, pk=table_id).exclude(stage=Stage.LOBBY).first()
    if table is None or not is_on(tv.family, f"table-{table.pk}"):
        return None
    nobody = Actor.nobody(tv.family)
    return table, ScreenSession(table, nobody, Here(nobody.player.pk), tv.language, is_tv=True)


class TvTableConsumer(TableConsumer):
    def admit(self, actors: list[Actor]) -> str | None:
        return None

    def admit_tv(self, tv: PairedTv) -> str | None:
        if watched := watch(tv, self.scope["url_route"]["kwargs"]["table_id"]):
            table, self.visit = watched
            return live.table_group(table.pk)
        return None

    async def heard(self, text: str) -> None:
        await super().heard('{"do": "ping"}')
