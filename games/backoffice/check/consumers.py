from accounts.actor import Actor
from accounts.consumers import GuardedConsumer
from accounts.models import User
from accounts.sessions import is_locked
from config.runtime import live


class EchoConsumer(GuardedConsumer):
    """Answers by way of the channel layer, so that the echo has gone the whole way that a move goes."""

    def admit(self, actors: list[Actor]) -> str | None:
        user: object = self.scope["user"]
        if isinstance(user, User) and user.is_superuser and not is_locked(self.scope["session"]):
            return f"echo-{user.pk}"
        return None

    async def heard(self, text: str) -> None:
        await live.tell(self.groups[0], {"type": "echo"})

    async def echo(self, event: live.Event) -> None:
        await self.send("pong")
