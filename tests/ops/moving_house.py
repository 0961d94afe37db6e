"""A laptop that serves the home network and then gets a new address. Run in a network namespace of its own."""

import socket
import subprocess
import sys
from pathlib import Path

from zeroconf import AddressResolverIPv4, Zeroconf

from benchmarks.harness.server import Server, wait_until


def ip(*args):
    subprocess.run(["ip", *args], check=True)


def look_up(name, at):
    with Zeroconf(interfaces=[at]) as phone:
        answer = AddressResolverIPv4(f"{name}.")
        return answer.parsed_addresses() if answer.request(phone, 1500) else []


def main():
    assert [name for _, name in socket.if_nameindex() if name.startswith(("e", "w"))] == [], "This is a real network."
    ip("link", "set", "lo", "up", "multicast", "on")
    ip("address", "add", "192.0.2.1/24", "dev", "lo")
    with Server(Path(sys.argv[1]), args=["--lan"]) as site:
        assert wait_until(lambda: look_up("kortkveld.local", "192.0.2.1"), "the name", 60) == ["192.0.2.1"]
        assert site.get("/healthz", {"Host": f"kortkveld.local:{site.port}"})[0].status == 200

        ip("address", "delete", "192.0.2.1/24", "dev", "lo")
        ip("address", "add", "192.0.2.2/24", "dev", "lo")
        wait_until(lambda: look_up("kortkveld.local", "192.0.2.2") == ["192.0.2.2"], "the new address", 60)
        assert site.get("/healthz", {"Host": f"192.0.2.2:{site.port}"})[0].status == 200
        assert site.stop() == 0
        assert "ERROR" not in site.log


if __name__ == "__main__":
    main()
