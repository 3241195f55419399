"""Real Redis servers for tests, each on a free loopback port with its own folder."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import quote, urlencode

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

HOST = "127.0.0.1"


def free_port():
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


def _wait_until(condition, what, seconds=30):
    deadline = time.monotonic() + seconds
    while True:
        with suppress(redis.RedisError):
            if result := condition():
                return result
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}")
        time.sleep(0.01)


class Certificate:
    """A self-signed certificate for one IP address, which is also its own CA."""

    def __init__(self, folder, address=HOST):
        self.file, self.key_file = Path(folder, f"{address}.crt"), Path(folder, f"{address}.key")
        command = (
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
        )
        names = ["-subj", "/CN=holecard-test", "-addext", f"subjectAltName=IP:{address}"]
        files = ["-out", self.file, "-keyout", self.key_file]
        subprocess.run([*command.split(), *names, *files], check=True, capture_output=True)


class RedisServer:
    """`RedisServer("appendonly yes", "appendfsync always")` takes lines of redis.conf.

    Without such lines it persists nothing. Every method blocks.
    """

    _arguments = ()
    _defaults = ('save ""', "repl-diskless-sync-delay 0")

    def __init__(self, *config, password=None, certificate=None):
        self.password = password
        self.certificate = certificate
        self._config = config
        self._process = None

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="holecard-redis-"))
        try:
            self._start_on_a_free_port()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.kill()
        shutil.rmtree(self.folder, ignore_errors=True)

    @property
    def url(self):
        return _url("", self.password, f"{HOST}:{self.port}", self.certificate)

    def command(self, *arguments):
        """Run one command on a connection of its own."""
        tls = {"ssl": True, "ssl_ca_certs": str(self.certificate.file)} if self.certificate else {}
        with redis.Redis(
            HOST, self.port, password=self.password, protocol=2, retry=Retry(NoBackoff(), 0), **tls
        ) as client:
            return client.execute_command(*arguments)

    def flush(self):
        self.command("FLUSHALL")

    def kill(self):
        """kill -9."""
        if self._process is not None:
            self._process.kill()
            self._process.wait()
            self._process = None

    def start(self):
        """Start after `kill`, on the same port and data."""
        program = shutil.which("redis-server")
        if program is None:
            raise FileNotFoundError("The tests need redis-server 7.0 or later on the PATH")
        log = self.folder / "redis.log"
        with log.open("ab") as output:
            self._process = process = subprocess.Popen(
                [program, self.folder / "redis.conf", *self._arguments],
                cwd=self.folder,
                stdout=output,
                stderr=output,
            )
        _wait_until(lambda: process.poll() is not None or self._is_ready(), "redis-server")
        if process.poll() is not None:
            raise ChildProcessError(f"redis-server did not start:\n{log.read_text()}")

    def restart(self):
        self.kill()
        self.start()

    def pause(self):
        """SIGSTOP: connections stay open, and nothing answers."""
        self._process.send_signal(signal.SIGSTOP)
        os.waitpid(self._process.pid, os.WUNTRACED)

    def resume(self):
        self._process.send_signal(signal.SIGCONT)

    def replica(self, *config):
        """A server, not yet started, that will follow this one."""
        lines = (f"replicaof {HOST} {self.port}", *config)
        return RedisServer(*lines, password=self.password, certificate=self.certificate)

    def wait_for_replicas(self, count):
        def confirmed():
            replicas = [v for k, v in self.command("INFO").items() if k.startswith("slave")]
            online = [r for r in replicas if isinstance(r, dict) and r["state"] == "online"]
            # A new replica gets no commands until its first acknowledgement.
            self.command("PUBLISH", "replication-probe", "")
            return sum(replica["offset"] > 0 for replica in online) >= count

        _wait_until(confirmed, f"{count} replicas")

    def _is_ready(self):
        info = self.command("INFO")
        return info["process_id"] == self._process.pid and not info.get("loading")

    def _start_on_a_free_port(self):
        # Another process can take the port between our choosing and Redis's binding it.
        for attempts_left in (2, 1, 0):
            self.port = free_port()
            (self.folder / "redis.conf").write_text("\n".join(self._config_lines()) + "\n")
            try:
                return self.start()
            except ChildProcessError:
                if not attempts_left:
                    raise
        return None

    def _config_lines(self):
        yield from (f"bind {HOST}", *self._defaults)
        if self.certificate is None:
            yield f"port {self.port}"
        else:
            yield from ("port 0", f"tls-port {self.port}")
            yield from ("tls-auth-clients no", "tls-replication yes")
            yield f'tls-cert-file "{self.certificate.file}"'
            yield f'tls-ca-cert-file "{self.certificate.file}"'
            yield f'tls-key-file "{self.certificate.key_file}"'
        if self.password is not None:
            yield from (f'requirepass "{self.password}"', f'masterauth "{self.password}"')
        yield from self._config


class _Sentinel(RedisServer):
    _arguments = ("--sentinel",)
    _defaults = ()


class SentinelSetup:
    """A primary, its replicas and their sentinels, ready to fail over. Every method blocks."""

    service = "holecard"

    def __init__(
        self,
        *config,
        replicas=1,
        sentinels=3,
        password=None,
        sentinel_password=None,
        certificate=None,
    ):
        self._config = config
        self._counts = replicas, sentinels
        self._password = password
        self._sentinel_password = sentinel_password
        self._certificate = certificate

    def __enter__(self):
        replicas, sentinels = self._counts
        with ExitStack() as running:
            start = running.enter_context
            first = start(
                RedisServer(*self._config, password=self._password, certificate=self._certificate)
            )
            self.servers = [first, *(start(first.replica(*self._config)) for _ in range(replicas))]
            first.wait_for_replicas(replicas)
            self.sentinels = [start(self._sentinel(first)) for _ in range(sentinels)]
            self.wait_until_settled()
            self._running = running.pop_all()
        return self

    def __exit__(self, *_):
        self._running.close()

    @property
    def url(self):
        hosts = ",".join(f"{HOST}:{sentinel.port}" for sentinel in self.sentinels)
        own = self._sentinel_password not in (None, self._password)
        options = {"sentinel_password": self._sentinel_password} if own else {}
        place = f"{hosts}/{self.service}"
        return _url("+sentinel", self._password, place, self._certificate, **options)

    @property
    def primary(self):
        """As the first sentinel sees it."""
        _, port = self.sentinels[0].command("SENTINEL", "GET-MASTER-ADDR-BY-NAME", self.service)
        return next(server for server in self.servers if server.port == int(port))

    @property
    def replicas(self):
        primary = self.primary
        return [server for server in self.servers if server is not primary]

    def failover(self):
        """A plain SENTINEL FAILOVER: the old primary lives on. Returns the new one."""
        old, leader = self.primary, self.sentinels[0]
        _wait_until(lambda: leader.command("SENTINEL", "FAILOVER", self.service), "a failover")
        return self._wait_for_successor(old)

    def kill_primary(self):
        """kill -9 the primary and return its successor. The old one can be started again."""
        old = self.primary
        old.kill()
        return self._wait_for_successor(old)

    def wait_until_settled(self):
        """Until every sentinel knows the others, and sees every replica following."""
        for sentinel in self.sentinels:
            _wait_until(lambda s=sentinel: self._is_settled(s), "the sentinels to settle")

    def _wait_for_successor(self, old):
        _wait_until(lambda: self.primary is not old, "a new primary", seconds=60)
        return self.primary

    def _is_settled(self, sentinel):
        peers = sentinel.command("SENTINEL", "SENTINELS", self.service)
        replicas = [
            dict(zip(fields[::2], fields[1::2], strict=True))
            for fields in sentinel.command("SENTINEL", "REPLICAS", self.service)
        ]
        following = sum(
            replica[b"flags"] == b"slave" and replica[b"master-link-status"] == b"ok"
            for replica in replicas
        )
        return (following, len(peers) + 1) == self._counts

    def _sentinel(self, primary):
        quorum = self._counts[1] // 2 + 1
        lines = [
            f"sentinel monitor {self.service} {HOST} {primary.port} {quorum}",
            f"sentinel down-after-milliseconds {self.service} 1000",
            f"sentinel failover-timeout {self.service} 4000",
        ]
        if self._password is not None:
            lines.append(f'sentinel auth-pass {self.service} "{self._password}"')
        return _Sentinel(*lines, password=self._sentinel_password, certificate=self._certificate)


def _url(scheme_suffix, password, place, certificate, **options):
    if certificate is not None:
        options["ssl_ca_certs"] = certificate.file
    scheme = ("redis" if certificate is None else "rediss") + scheme_suffix
    credentials = "" if password is None else f":{quote(password, safe='')}@"
    query = f"?{urlencode(options, quote_via=quote)}" if options else ""
    return f"{scheme}://{credentials}{place}{query}"
