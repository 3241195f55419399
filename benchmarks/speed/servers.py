"""The servers under test, each started afresh on a free loopback port."""

import socket
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import redis

from benchmarks.speed.options import Options
from benchmarks.speed.processes import LOAD_CORE, SERVER_CORE, BenchmarkFailed, Process
from holecard.node import keys
from holecard.store.redis.keys import DOCUMENT_PREFIX

HERE = Path(__file__).parent
ON_REDIS, ON_SQLITE, COLYSEUS, FLOOR = TARGETS = (
    "holecard-redis",
    "holecard-sqlite",
    "colyseus",
    "floor",
)
_START_SECONDS = 60


class Server:
    def __init__(self, target: str, stack: ExitStack, options: Options) -> None:
        self.target = target
        self.kind = target.partition("-")[0]
        self.nodes: list[Process] = []
        self.ports: list[int] = []
        self.redis: list[Process] = []
        self._stack = stack
        self._folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="holecard-speed-"))
        self._store = f"sqlite:///{self._folder}/speed.db"
        if target == ON_REDIS:
            self._start_redis(options.fsync)

    def start_node(self, port: int = 0) -> None:
        flags = ["--no-limits", "--port", str(port), "--store", self._store]
        command = {
            "holecard": [sys.executable, "-m", "holecard", "serve", *flags],
            "colyseus": ["node", str(HERE / "peers/colyseus-server.js")],
            "floor": [sys.executable, str(HERE / "peers/floor.py")],
        }[self.kind]
        node = self._stack.enter_context(Process(self.target, command, SERVER_CORE))
        self.ports.append(int(node.read_line(_START_SECONDS).rpartition(":")[2]))
        self.nodes.append(node)

    def stop_node(self) -> int:
        """As an operator would. Returns the port that it had."""
        self.nodes.pop().stop()
        return self.ports.pop()

    def state_bytes(self, rooms: list[str]) -> float:
        """The mean size in Redis of what each action rewrites."""
        with redis.Redis.from_url(self._store) as client:
            sizes = [client.strlen(DOCUMENT_PREFIX + keys.state(room)) for room in rooms]
        if not all(sizes):
            raise BenchmarkFailed("A table's state is not under its key in Redis.")
        return sum(sizes) / len(sizes)

    def _start_redis(self, fsync: str) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
        command += ["--dir", self._folder, "--logfile", "redis.log"]
        if fsync != "off":
            command += ["--appendonly", "yes", "--appendfsync", fsync]
        self.redis.append(self._stack.enter_context(Process("Redis", command, LOAD_CORE)))
        self._store = f"redis://127.0.0.1:{port}"
        give_up_at = time.monotonic() + _START_SECONDS
        while time.monotonic() < give_up_at:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    return
            time.sleep(0.02)
        raise BenchmarkFailed(f"Redis did not start in {_START_SECONDS} s.")


@contextmanager
def serving(target: str, options: Options, nodes: int = 1) -> Iterator[Server]:
    with ExitStack() as stack:
        server = Server(target, stack, options)
        for _ in range(nodes):
            server.start_node()
        yield server
