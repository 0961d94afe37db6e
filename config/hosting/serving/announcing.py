"""The site's own `.local` name, announced by multicast DNS, so that a bookmark survives a new address."""

import asyncio
import logging
from contextlib import suppress

from django.conf import settings
from zeroconf import Error, NonUniqueNameException, ServiceInfo
from zeroconf.asyncio import AsyncZeroconf

from config.hosting import network

logger = logging.getLogger(__name__)

SERVICE = "_http._tcp.local."
LOOK_EVERY = 5


async def announce(port: int) -> None:
    """Follow the machine from address to address. Without a name the site still works, so a failure only warns."""
    while True:
        address = await _best_address()
        if address and address not in settings.ALLOWED_HOSTS:
            settings.ALLOWED_HOSTS.append(address)
        if address and settings.OWN_NAME:
            try:
                await _announce_at(address, port)
            except NonUniqueNameException:
                logger.warning("Another machine here is called %s. Set KORTKVELD_NAME.", settings.OWN_NAME)
            except (OSError, Error) as error:
                logger.warning("The name %s could not be announced: %r", settings.OWN_NAME, error)
        await _until_moved_from(address)


async def _announce_at(address: str, port: int) -> None:
    name = settings.OWN_NAME
    title = f"{name.removesuffix('.local')}.{SERVICE}"
    service = ServiceInfo(SERVICE, title, port, properties={"path": "/"}, server=f"{name}.", parsed_addresses=[address])
    responder = AsyncZeroconf(interfaces=[address])
    try:
        await responder.async_register_service(service)
        network.announced_name = name
        await _until_moved_from(address)
    finally:
        network.announced_name = None
        with suppress(OSError):  # the farewell cannot be sent from an address that is gone
            await responder.async_close()


async def _until_moved_from(address: str | None) -> None:
    while await _best_address() == address:
        await asyncio.sleep(LOOK_EVERY)


async def _best_address() -> str | None:
    return next(iter(await asyncio.to_thread(network.lan_addresses)), None)
