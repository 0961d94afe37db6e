"""What Kortkveld is measured against: the floor, and boardgame.io."""

import itertools
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

from websockets.asyncio.client import ClientConnection

from benchmarks.harness.server import ROOT
from benchmarks.harness.services import Service
from benchmarks.live.site import RULES
from benchmarks.live.table import SEATS, Table, number_after, open_socket
from games.bots.selfplay import play_moves

PEER_PACKAGES = ("boardgame.io@0.50.2", "node-persist@3.1.0")  # 3.1.3 and 4 stall a second on each move

numbers = itertools.count()


class Floor(Service):
    def command(self) -> list[str]:
        daphne = [sys.executable, "-m", "daphne", "--verbosity=0", "--bind=127.0.0.1", f"--port={self.port}"]
        return ["env", f"PYTHONPATH={ROOT}", *daphne, "benchmarks.live.floor_server:application"]


class FloorTable(Table):
    def __init__(self, floor: Floor) -> None:
        super().__init__()
        self.url = f"ws://127.0.0.1:{floor.port}/table{next(numbers)}/"

    async def connect(self, seat: int) -> ClientConnection:
        return await open_socket(self.url)

    def next_request(self) -> tuple[int, str]:
        return self.version % SEATS, json.dumps({"version": self.version + 1})

    async def version_in(self, frame: str, seat: int) -> int:
        return number_after("version", frame)


class Peer(Service):
    def command(self) -> list[str]:
        install = ["npm", "install", "--silent", "--no-audit", "--no-fund", "--ignore-scripts", "--prefix", "."]
        subprocess.run([*install, *PEER_PACKAGES], cwd=self.folder, check=True)
        script = shutil.copy(Path(__file__).with_name("peer_server.cjs"), self.folder)
        mid_game = next(state for _, state in play_moves(RULES.id, ["normal"] * SEATS, 1) if len(state.scores) == 6)
        return ["env", "NODE_ENV=production", "node", str(script), str(self.port), json.dumps(mid_game)]


class PeerTable(Table):
    """Speaks just enough of Socket.IO: 40 joins a namespace, 42 is an event, and 2 is a ping that wants a 3."""

    def __init__(self, peer: Peer) -> None:
        super().__init__()
        self.url = f"ws://127.0.0.1:{peer.port}/socket.io/?EIO=4&transport=websocket"
        self.match = f"match{next(numbers)}"

    async def connect(self, seat: int) -> ClientConnection:
        socket = await open_socket(self.url)
        await socket.recv()
        await socket.send("40/cards,")
        await socket.recv()
        await socket.send(f"42/cards,{json.dumps(['sync', self.match, str(seat), None, SEATS])}")
        while "matchData" not in str(await socket.recv()):
            pass
        return socket

    def next_request(self) -> tuple[int, str]:
        seat = self.version // 2 % SEATS
        action = {"type": "MAKE_MOVE", "payload": {"type": "step", "args": [], "playerID": str(seat)}}
        return seat, f"42/cards,{json.dumps(['update', action, self.version, self.match, str(seat)])}"

    async def version_in(self, frame: str, seat: int) -> int:
        if frame == "2":
            await self.sockets[seat].send("3")
        return max(map(int, re.findall(r'"_stateID":(\d+)', frame)), default=-1)
