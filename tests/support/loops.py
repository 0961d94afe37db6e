import asyncio
from concurrent.futures import ThreadPoolExecutor


def run(coroutine):
    """On a thread of its own, since a browser test may have left an event loop running on this one."""
    with ThreadPoolExecutor(1) as own_thread:
        return own_thread.submit(asyncio.run, coroutine).result()
