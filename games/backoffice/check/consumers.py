from accounts.actor import Actor
from accounts.consumers import GuardedConsumer
from accounts.sessions import is_locked
from config.runtime import live


class EchoConsumer(GuardedConsumer):
    """Answers by way of the channel layer, so that the echo has gone the whole way that a move goes."""

    def admit(self, actors: list[Actor]) -> str | None:
        user = self.scope["user"]
        return f"echo-{user.pk}" if user and user.is_superuser and not is_locked(self.scope["session"]) else None

    async def heard(self, text: str) -> None:
        await live.tell(self.groups[0], {"type": "echo"})

    async def echo(self, event: live.Event) -> None:
        await self.send("pong")
