"""How much one connection, one address and one node may do."""

import time
from collections import OrderedDict
from dataclasses import dataclass

from holecard.node.visitor import Rationed
from holecard_protocol.errors import ErrorCode, Refusal

_MAX_REMEMBERED_ADDRESSES = 100_000


@dataclass(frozen=True)
class Rate:
    """So many at once, and so many again over each period."""

    count: int
    seconds: float


@dataclass(frozen=True)
class Limits:
    """None lifts a limit. A party of 50 behind one address fits in the defaults."""

    commands: Rate | None = Rate(60, 3)
    chat: Rate | None = Rate(5, 5)
    lookups: Rate | None = Rate(40, 8)
    sessions: Rate | None = Rate(200, 3600)
    rooms: Rate | None = Rate(100, 3600)
    guesses: Rate | None = Rate(100, 600)
    connections_per_address: int | None = 250
    connections: int = 20_000
    hello_seconds: float = 10
    send_buffer_bytes: int = 1024 * 1024

    def without_rates(self) -> "Limits":
        """For load tests. The limits on size and on the node as a whole stay."""
        return Limits(
            commands=None,
            chat=None,
            lookups=None,
            sessions=None,
            rooms=None,
            guesses=None,
            connections_per_address=None,
            connections=self.connections,
            hello_seconds=self.hello_seconds,
            send_buffer_bytes=self.send_buffer_bytes,
        )


class Bucket:
    __slots__ = ("_counted_at", "_rate", "_tokens")

    def __init__(self, rate: Rate | None) -> None:
        self._rate = rate
        self._tokens = float(rate.count if rate else 0)
        self._counted_at = time.monotonic()

    def take(self) -> bool:
        rate = self._rate
        if rate is None:
            return True
        now = time.monotonic()
        earned = (now - self._counted_at) * rate.count / rate.seconds
        self._tokens, self._counted_at = min(rate.count, self._tokens + earned), now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True

    def give_back(self) -> None:
        self._tokens += 1


class Addresses:
    """What each client address has used, on this node."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._connections: dict[str, int] = {}
        self._buckets: OrderedDict[tuple[str, Rationed], Bucket] = OrderedDict()

    def connect(self, address: str) -> bool:
        count, most = self._connections.get(address, 0), self._limits.connections_per_address
        if most is not None and count >= most:
            return False
        self._connections[address] = count + 1
        return True

    def disconnect(self, address: str) -> None:
        self._connections[address] -= 1
        if not self._connections[address]:
            del self._connections[address]

    def bucket(self, address: str, what: Rationed) -> Bucket:
        key = address, what
        if key not in self._buckets:
            limits = self._limits
            rates = {"session": limits.sessions, "room": limits.rooms, "guess": limits.guesses}
            self._buckets[key] = Bucket(rates[what])
            if len(self._buckets) > _MAX_REMEMBERED_ADDRESSES:
                self._buckets.popitem(last=False)
        self._buckets.move_to_end(key)
        return self._buckets[key]


_TOO_MANY: dict[Rationed, str] = {
    "session": "Too many new guests have come from your network. Try again in a minute.",
    "room": "Too many rooms were opened from your network. Try again in a minute.",
    "guess": "Too many wrong codes or passwords came from your network. Try again in a minute.",
    "chat": "You are typing too fast. Wait a moment.",
    "lookup": "Too many requests. Wait a moment.",
}


class ConnectionAllowance:
    def __init__(self, limits: Limits, addresses: Addresses, address: str) -> None:
        self._addresses = addresses
        self._address = address
        self._own = {"chat": Bucket(limits.chat), "lookup": Bucket(limits.lookups)}

    def spend(self, what: Rationed) -> None:
        if not self._bucket(what).take():
            raise Refusal(ErrorCode.RATE_LIMITED, _TOO_MANY[what])

    def refund(self, what: Rationed) -> None:
        self._bucket(what).give_back()

    def _bucket(self, what: Rationed) -> Bucket:
        return self._own.get(what) or self._addresses.bucket(self._address, what)
