"""A real Redis Cluster on loopback. Every method blocks."""

from contextlib import ExitStack, contextmanager

from holecard.store.redis.keys import slot_of, tagged
from tests.support.redis import HOST, RedisServer, _url, _wait_until, free_port

SLOTS = 16384


class ClusterServer(RedisServer):
    def cluster(self, *arguments):
        return self.command("CLUSTER", *arguments)

    @property
    def id(self):
        return self.cluster("MYID").decode()

    @property
    def is_running(self):
        return self._process is not None

    def slots(self):
        own = (row for row in self.cluster("SLOTS") if row[2][1] == self.port)
        return [slot for first, last, *_ in own for slot in range(first, last + 1)]

    def view(self):
        """Each server that this one knows, by port: its flags, its primary's id and its slots."""
        rows = (line.split() for line in self.cluster("NODES").decode().splitlines())
        return {
            int(row[1].partition("@")[0].rpartition(":")[2]): (
                row[2].removeprefix("myself,"),
                row[3],
                row[8:],
            )
            for row in rows
        }

    def _config_lines(self):
        self.bus_port = free_port()
        yield from ("cluster-enabled yes", f"cluster-port {self.bus_port}")
        # The tests say where replicas go, and a young one may take over too.
        yield from ("cluster-allow-replica-migration no", "cluster-replica-validity-factor 0")
        if self.certificate:
            yield "tls-cluster yes"
        yield from super()._config_lines()


class RedisCluster(ExitStack):
    """Three primaries, each with so many `replicas`. `config` has lines of redis.conf."""

    def __init__(self, *config, replicas=0, **security):
        super().__init__()
        self.servers = []
        self._config = config
        self._replicas = replicas
        self._security = security

    def __enter__(self):
        try:
            primaries = [self._start() for _ in range(3)]
            for n, primary in enumerate(primaries):
                primary.cluster("ADDSLOTSRANGE", n * SLOTS // 3, (n + 1) * SLOTS // 3 - 1)
                primary.cluster("SET-CONFIG-EPOCH", n + 1)
            self._join(primaries)
        except BaseException:
            self.close()
            raise
        return self

    @property
    def url(self):
        first, hosts = self.servers[0], ",".join(f"{HOST}:{s.port}" for s in self.servers[:3])
        return _url("+cluster", first.password, hosts, first.certificate)

    @property
    def primaries(self):
        """Those that have slots."""
        return [*dict.fromkeys(self._server(row[2][1]) for row in self._slots())]

    def owner_of(self, partition):
        return self._owner_of_slot(slot_of(tagged(partition)))

    def other_than(self, primary):
        return next(each for each in self.primaries if each is not primary)

    def replicas_of(self, primary):
        id, view = primary.id, primary.view()
        return [self._server(port) for port, (_, follows, _) in view.items() if follows == id]

    def flush(self):
        for primary in self.primaries:
            primary.flush()

    def add_primary(self):
        """With its replicas, and no slots."""
        self._join([primary := self._start()])
        return primary

    def begin_move(self, partition, target):
        """Returns what ends the move. Until then, the keys are at `target` and the slot is not."""
        slot, source = slot_of(tagged(partition)), self.owner_of(partition)
        source_id, target_id = source.id, target.id
        target.cluster("SETSLOT", slot, "IMPORTING", source_id)
        source.cluster("SETSLOT", slot, "MIGRATING", target_id)
        auth = ("AUTH", target.password) if target.password else ()
        while names := source.cluster("GETKEYSINSLOT", slot, 100):
            source.command("MIGRATE", HOST, target.port, "", 0, 10_000, *auth, "KEYS", *names)

        def end():
            for server in dict.fromkeys([target, source, *self.primaries]):
                server.cluster("SETSLOT", slot, "NODE", target_id)

        return end

    def move(self, partition, target):
        """The steps of `redis-cli --cluster reshard`, for the partition's slot."""
        if self.owner_of(partition) is not target:
            self.begin_move(partition, target)()

    def fail_over(self, primary, *how):
        """To the replica that has the most, as an election would. Returns that."""
        heir = max(self.replicas_of(primary), key=lambda r: r.command("INFO")["slave_repl_offset"])
        for is_last_try in (False, False, False, True):
            # Redis gives a failover up after five seconds, which a busy machine can need.
            heir.cluster("FAILOVER", *how)
            try:
                _wait_until(lambda: heir.command("INFO")["role"] == "master", "a failover", 10)
                break
            except TimeoutError:
                if is_last_try:
                    raise
        return heir

    @contextmanager
    def without_replication(self, primary):
        """Clients still reach it, as on their side of a split network."""
        primary.command("ACL", "SETUSER", "default", "-psync", "-sync")
        primary.command("CLIENT", "KILL", "TYPE", "replica")
        try:
            yield
        finally:
            primary.command("ACL", "SETUSER", "default", "+psync", "+sync")

    def wait_for_successor(self, primary):
        """To one that is dead or frozen."""
        witness = next(s for s in self.servers if s is not primary)
        _wait_until(lambda: not witness.view()[primary.port][2], "a new primary", seconds=60)

    def wait_until_settled(self):
        """Until all agree, and every replica follows."""
        _wait_until(self._is_settled, "the cluster to settle", seconds=60)
        for server in self.servers:
            if server.command("INFO")["role"] == "master":
                server.wait_for_replicas(len(self.replicas_of(server)))

    def _start(self):
        server = self.enter_context(ClusterServer(*self._config, **self._security))
        self.servers.append(server)
        return server

    def _join(self, primaries):
        replicas = {self._start(): each for each in primaries for _ in range(self._replicas)}
        for new in (*primaries, *replicas):
            for other in self.servers[: self.servers.index(new)]:
                new.cluster("MEET", HOST, other.port, other.bus_port)
        for replica, primary in replicas.items():
            _wait_until(lambda r=replica, p=primary: r.cluster("REPLICATE", p.id), "a replica")
        self.wait_until_settled()

    def _is_settled(self):
        first, *others = (server.view() for server in self.servers)
        return (
            len(first) == len(self.servers)
            and all(view == first for view in others)
            and all(flags in ("master", "slave") for flags, *_ in first.values())
            and all(b"cluster_state:ok" in server.cluster("INFO") for server in self.servers)
        )

    def _slots(self):
        return next(server for server in self.servers if server.is_running).cluster("SLOTS")

    def _owner_of_slot(self, slot):
        return next(self._server(row[2][1]) for row in self._slots() if row[0] <= slot <= row[1])

    def _server(self, port):
        return next(server for server in self.servers if server.port == port)
