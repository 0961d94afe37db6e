"""Sockets to the real ASGI application, in the test's own process."""

from channels.testing import WebsocketCommunicator

from config.asgi import application


def socket_for(client, path, origin="http://localhost"):
    """A socket, not yet connected, with the test client's cookies."""
    cookies = "; ".join(f"{name}={morsel.value}" for name, morsel in client.cookies.items())
    headers = {"host": "localhost", "origin": origin, "cookie": cookies}
    return WebsocketCommunicator(application, path, [(key.encode(), value.encode()) for key, value in headers.items()])


async def connects(client, path, **options):
    socket = socket_for(client, path, **options)
    accepted, _ = await socket.connect(timeout=10)
    await socket.disconnect(timeout=10)
    return accepted
