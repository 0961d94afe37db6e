"""The floor: a stock Channels consumer on the stock layer, which answers each message with 8 KB to its group."""

from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

settings.configure(CHANNEL_LAYERS={"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}})


class Echo(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        self.group = self.scope["path"].strip("/")
        await self.channel_layer.group_add(self.group, self.channel_name)
        await self.accept()

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard(self.group, self.channel_name)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.channel_layer.group_send(self.group, {"type": "echo", "text": str(text_data).rjust(8192)})

    async def echo(self, event: dict[str, Any]) -> None:
        await self.send(event["text"])


application = Echo.as_asgi()
