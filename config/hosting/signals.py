"""The ways in which a person or the system asks a process to end."""

import ctypes
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

CTRL_CLOSE_EVENT = 2  # Windows' higher numbers are logging off and shutting down

_kept_alive: list[object] = []


def on_stop(handler: Callable[[int, FrameType | None], object]) -> dict[signal.Signals, Any]:
    """Call the handler on Ctrl-C, SIGTERM and the loss of the terminal. Returns the handlers that it replaces."""
    numbers = [signal.SIGINT, signal.SIGTERM]
    if sys.platform == "win32":
        numbers.append(signal.SIGBREAK)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under `nohup`
        numbers.append(signal.SIGHUP)
    return {number: signal.signal(number, handler) for number in numbers}


def on_window_closed(handler: Callable[[], object]) -> None:
    """Windows sends no signal for that. It calls a function, and ends the process when that returns or after 5 s."""
    if sys.platform == "win32":

        def handle(event: int) -> bool:
            if event >= CTRL_CLOSE_EVENT:
                handler()
                threading.Event().wait()
            return False

        callback = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle)
        _kept_alive.append(callback)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(callback, True)


@contextmanager
def unwinding_on_stop() -> Iterator[None]:
    """Every signal to stop runs the block's `finally` clauses, as Ctrl-C does."""
    gets_signals = threading.current_thread() is threading.main_thread()
    earlier = on_stop(lambda number, frame: sys.exit(128 + number)) if gets_signals else {}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
