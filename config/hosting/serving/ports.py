"""Making sure that the server can listen, before any slow work is done."""

import contextlib
import errno
import socket
import sys

from django.core.management import CommandError

OPEN_FILES = 10_240  # the most that macOS grants; its default of 256 is one busy club night
WINDOWS_SOCKETS = 512  # all that Python's select() can watch there


def require_free_port(host: str, port: int) -> None:
    if not 0 < port < 65536:
        raise CommandError(f"{port} is not a port. Choose one from 1024 to 65535.")
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = f"Kortkveld may be running already. If not, choose another with --port {port % 65535 + 1}."
            raise CommandError(f"Port {port} is in use. {advice}") from error
        if error.errno == errno.EACCES:
            raise CommandError(f"This user may not open port {port}. Choose one above 1023 with --port.") from error
        advice = "Give --host one of this machine's addresses, or use --lan for all of them."
        raise CommandError(f"Cannot listen on {host}. {advice}") from error


def allow_many_sockets() -> int:
    """Ask the system for as many as it grants, and return how many that is."""
    if sys.platform == "win32":
        return WINDOWS_SOCKETS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else hard
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
