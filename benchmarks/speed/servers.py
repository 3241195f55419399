"""The servers under test, each started afresh on a free loopback port."""

import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

import redis

from benchmarks.speed.options import Options
from benchmarks.speed.processes import LOAD_CORE, SERVER_CORE, BenchmarkFailed, Process
from benchmarks.speed.release import RELEASE, path_of

HERE = Path(__file__).parent
ON_REDIS, ON_SQLITE = "holecard-redis", "holecard-sqlite"
RELEASE_ON_REDIS, RELEASE_ON_SQLITE = f"{RELEASE}-redis", f"{RELEASE}-sqlite"
EARLIER_ON_REDIS, EARLIER_ON_SQLITE = "earlier-redis", "earlier-sqlite"
DURABLE_COLYSEUS, COLYSEUS, FLOOR = "durable-colyseus", "colyseus", "floor"
TARGETS = {
    RELEASE_ON_REDIS: "holecard",
    ON_REDIS: "holecard",
    DURABLE_COLYSEUS: "colyseus",
    COLYSEUS: "colyseus",
    ON_SQLITE: "holecard",
    RELEASE_ON_SQLITE: "holecard",
    FLOOR: "floor",
    EARLIER_ON_REDIS: "holecard",
    EARLIER_ON_SQLITE: "holecard",
}
"""Each with the protocol that it speaks. Those that are compared run next to each other."""
_START_SECONDS = 60


class Server:
    def __init__(self, target: str, stack: ExitStack, options: Options, primaries: int) -> None:
        self.target = target
        self.kind = TARGETS[target]
        self.nodes: list[Process] = []
        self.ports: list[int] = []
        self.redis: list[Process] = []
        self.redis_ports: list[int] = []
        self._stack = stack
        self._commit = {RELEASE: RELEASE, "earlier": options.against}.get(target.partition("-")[0])
        self._folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="holecard-speed-"))
        self.store = f"sqlite:///{self._folder}/speed.db"
        if primaries > 1:
            self._start_cluster(options.fsync, primaries)
        elif target in (ON_REDIS, RELEASE_ON_REDIS, EARLIER_ON_REDIS, DURABLE_COLYSEUS):
            self._start_redis(options.fsync)

    def start_node(self, port: int = 0, *more: str) -> None:
        flags = ["--no-limits", "--port", str(port), "--store", self.store, *more]
        command = {
            "holecard": [sys.executable, "-m", "holecard", "serve", *flags],
            "colyseus": ["node", str(HERE / "peers/colyseus-server.js")],
            "floor": [sys.executable, str(HERE / "peers/floor.py")],
        }[self.kind]
        if self.target == DURABLE_COLYSEUS:
            command.append(self.store)
        variables = {"PYTHONPATH": path_of(self._commit)} if self._commit else {}
        node = Process(self.target, command, SERVER_CORE, variables=variables)
        self._stack.enter_context(node)
        self.ports.append(int(node.read_line(_START_SECONDS).rpartition(":")[2]))
        self.nodes.append(node)

    def start_nginx(self) -> None:
        """From now on, the one port is the proxy's. It shares the driver's core."""
        port, folder = _free_port(), self._folder
        nodes = "".join(f"server 127.0.0.1:{each};" for each in self.ports)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        Path(folder, "nginx.conf").write_text(
            f"pid {folder}/nginx.pid; daemon off; events {{ worker_connections 8192; }}"
            f"http {{ access_log off; {''.join(f'{k}_temp_path {folder}/{k};' for k in kinds)}"
            f"upstream nodes {{ hash $arg_table; {nodes} }}"
            f"server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass http://nodes;"
            "proxy_http_version 1.1; proxy_set_header Upgrade $http_upgrade;"
            "proxy_set_header Connection upgrade; } } }"
        )
        program = shutil.which("nginx") or "/usr/sbin/nginx"
        command = [program, "-e", "stderr", "-c", f"{folder}/nginx.conf"]
        self._stack.enter_context(Process("nginx", command, LOAD_CORE))
        _wait_until("nginx", partial(_is_listening, port))
        self.ports = [port]

    def stop_node(self) -> int:
        """As an operator would. Returns the port that it had."""
        self.nodes.pop().stop()
        return self.ports.pop()

    def state_bytes(self, rooms: list[str]) -> float:
        """The mean size in Redis of what each action rewrites."""
        with redis.Redis.from_url(self.store) as client:
            sizes = [client.strlen(f"holecard:table:{{{room}}}:state") for room in rooms]
        if not all(sizes):
            raise BenchmarkFailed("A table's state is not under its key in Redis.")
        return sum(sizes) / len(sizes)

    def commits(self) -> list[int]:
        """Of each primary so far, counted by the GETRANGE that compares a table's version."""
        counts = []
        for port in self.redis_ports:
            with redis.Redis("127.0.0.1", port) as client:
                calls = client.info("commandstats").get("cmdstat_getrange", {"calls": 0})
            counts.append(calls["calls"])
        return counts

    def _start_cluster(self, fsync: str, primaries: int) -> None:
        for _ in range(primaries):
            self._start_redis(
                fsync, "--cluster-enabled", "yes", "--cluster-port", f"{_free_port()}"
            )
        addresses = [f"127.0.0.1:{port}" for port in self.redis_ports]
        create = ["redis-cli", "--cluster", "create", *addresses, "--cluster-yes"]
        subprocess.run(create, check=True, capture_output=True, timeout=_START_SECONDS)
        for port in self.redis_ports:
            _wait_until("The cluster", partial(_is_in_a_whole_cluster, port))
        self.store = f"redis+cluster://{','.join(addresses)}"

    def _start_redis(self, fsync: str, *more: str) -> None:
        port = _free_port()
        (folder := Path(self._folder, str(port))).mkdir()
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
        command += ["--dir", str(folder), "--logfile", "redis.log", *more]
        if fsync != "off":
            command += ["--appendonly", "yes", "--appendfsync", fsync]
        self.redis.append(self._stack.enter_context(Process("Redis", command, LOAD_CORE)))
        self.redis_ports.append(port)
        self.store = f"redis://127.0.0.1:{port}"
        _wait_until("Redis", partial(_is_listening, port))


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port: int = probe.getsockname()[1]
    return port


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _is_in_a_whole_cluster(port: int) -> bool:
    with redis.Redis("127.0.0.1", port) as client:
        return bool(client.cluster("INFO")["cluster_state"] == "ok")


def _wait_until(name: str, has_started: Callable[[], bool]) -> None:
    give_up_at = time.monotonic() + _START_SECONDS
    while time.monotonic() < give_up_at:
        if has_started():
            return
        time.sleep(0.02)
    raise BenchmarkFailed(f"{name} did not start in {_START_SECONDS} s.")


@contextmanager
def serving(target: str, options: Options, nodes: int = 1, primaries: int = 1) -> Iterator[Server]:
    with ExitStack() as stack:
        server = Server(target, stack, options, primaries)
        for _ in range(nodes):
            server.start_node()
        yield server
