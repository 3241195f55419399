"""How much one connection, one address and one node may do."""

import asyncio
import math
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from types import NoneType
from typing import Any, TypeAlias, get_args
from weakref import WeakValueDictionary

from holecard.node.session import RateLimited
from holecard_protocol.errors import Refusal
from holecard_protocol.refusals import Reason
from holecard_protocol.units import MAX_FRAME_BYTES, Millis

Now: TypeAlias = Callable[[], float]
"""The time in seconds."""

_MAX_BUCKETS = 50_000
_OVER_LIMIT_PAUSE_SECONDS = 0.002


@dataclass(frozen=True)
class Rate:
    """So many at once, and so many again over each period."""

    count: int
    seconds: float


@dataclass(frozen=True)
class Limits:
    """None lifts a limit. A tournament of 200 behind one address fits in the defaults."""

    commands: Rate | None = Rate(60, 3)
    chat: Rate | None = Rate(5, 5)
    lookups: Rate | None = Rate(40, 8)
    sessions: Rate | None = Rate(1000, 3600)
    rooms: Rate | None = Rate(100, 3600)
    guesses: Rate | None = Rate(500, 3000)
    """A right password holds one while it is checked, so a whole party's must fit at once."""
    reports: Rate | None = Rate(30, 3600)
    connections_per_address: int | None = 600
    requests_per_address: int | None = 2000
    """At once: sockets that fetch a page, or have not been let in yet."""
    connections: int = 20_000
    hello_seconds: float = 10
    frame_bytes: int = MAX_FRAME_BYTES
    send_buffer_bytes: int = 1024 * 1024

    def without_rates(self) -> "Limits":
        """For load tests. The limits on size and on the node as a whole stay."""
        lifted: dict[str, Any] = dict.fromkeys(MAY_BE_OFF)
        return replace(self, **lifted)


MAY_BE_OFF = [each.name for each in fields(Limits) if NoneType in get_args(each.type)]


class Bucket:
    __slots__ = ("_counted_at", "_now", "_rate", "_tokens")

    def __init__(self, rate: Rate | None, now: Now) -> None:
        self._rate = rate
        self._now = now
        self._tokens = float(rate.count if rate else 0)
        self._counted_at = now()

    def take(self) -> bool:
        if self._rate is None:
            return True
        if self._refilled(self._rate) < 1:
            return False
        self._tokens -= 1
        return True

    def give_back(self) -> None:
        self._tokens += 1

    def retry_after(self) -> Millis:
        """How long after a `take` that failed the next one can succeed."""
        if self._rate is None:
            return 0
        # A millisecond over, so that rounding never refuses someone who waited as told.
        return math.floor((1 - self._tokens) * 1000 * self._rate.seconds / self._rate.count) + 1

    def is_full(self) -> bool:
        return self._rate is None or self._refilled(self._rate) == self._rate.count

    def _refilled(self, rate: Rate) -> float:
        now = self._now()
        # A clock that is set back takes nothing away.
        earned = max(0, now - self._counted_at) * rate.count / rate.seconds
        self._tokens, self._counted_at = min(rate.count, self._tokens + earned), now
        return self._tokens


class AddressCounts:
    """How many of something each address holds."""

    def __init__(self, most: int | None) -> None:
        self._most = most
        self._held: dict[str, int] = {}

    def __getitem__(self, address: str) -> int:
        return self._held.get(address, 0)

    def take(self, address: str) -> bool:
        if self._most is not None and self[address] >= self._most:
            return False
        self._held[address] = self[address] + 1
        return True

    def give_back(self, address: str) -> None:
        self._held[address] -= 1
        if not self._held[address]:
            del self._held[address]


class Addresses:
    """What each client address has used, in this process."""

    def __init__(self, limits: Limits, now: Now) -> None:
        self.now = now
        self.connections = AddressCounts(limits.connections_per_address)
        self.requests = AddressCounts(limits.requests_per_address)
        self.hashing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._flooding = AddressCounts(None)
        self._rates = {
            "session": limits.sessions,
            "room": limits.rooms,
            "guess": limits.guesses,
            "report": limits.reports,
        }
        self._buckets: dict[str, OrderedDict[str, Bucket]] = {
            what: OrderedDict() for what in self._rates
        }

    def bucket(self, address: str, what: RateLimited) -> Bucket:
        buckets = self._buckets[what]
        if address not in buckets:
            # A bucket that has filled up again is as good as a new one.
            while buckets and (
                len(buckets) >= _MAX_BUCKETS or next(iter(buckets.values())).is_full()
            ):
                buckets.popitem(last=False)
            buckets[address] = Bucket(self._rates[what], self.now)
        buckets.move_to_end(address)
        return buckets[address]

    async def slow_down(self, address: str) -> None:
        """An address's flood is answered at one pace, however many connections it comes over."""
        self._flooding.take(address)
        try:
            await asyncio.sleep(_OVER_LIMIT_PAUSE_SECONDS * self._flooding[address])
        finally:
            self._flooding.give_back(address)


_TOO_MANY: dict[RateLimited, Reason] = {
    "session": Reason.TOO_MANY_GUESTS,
    "room": Reason.TOO_MANY_ROOMS,
    "guess": Reason.TOO_MANY_GUESSES,
    "report": Reason.TOO_MANY_REPORTS,
    "chat": Reason.TOO_MUCH_CHAT,
    "lookup": Reason.TOO_MANY_LOOKUPS,
}


def _refusal(reason: Reason, empty: Bucket) -> Refusal:
    refusal = reason()
    refusal.retry_after = empty.retry_after()
    return refusal


class ConnectionAllowance:
    __slots__ = ("_addresses", "_commands", "_own", "address", "take_command")

    def __init__(self, limits: Limits, addresses: Addresses, address: str) -> None:
        self._addresses = addresses
        self.address = address
        self._commands = Bucket(limits.commands, addresses.now)
        self.take_command: Callable[[], bool] = self._commands.take
        self._own = {
            "chat": Bucket(limits.chat, addresses.now),
            "lookup": Bucket(limits.lookups, addresses.now),
        }

    def too_many_commands(self) -> Refusal:
        return _refusal(Reason.TOO_MANY_COMMANDS, self._commands)

    def spend(self, what: RateLimited) -> None:
        bucket = self._bucket(what)
        if not bucket.take():
            raise _refusal(_TOO_MANY[what], bucket)

    def refund(self, what: RateLimited) -> None:
        self._bucket(what).give_back()

    def hashing_turn(self) -> asyncio.Lock:
        return self._addresses.hashing.setdefault(self.address, asyncio.Lock())

    async def slow_down(self) -> None:
        await self._addresses.slow_down(self.address)

    def _bucket(self, what: RateLimited) -> Bucket:
        return self._own.get(what) or self._addresses.bucket(self.address, what)
