"""One node's link to the store in memory: a `Store` that suffers whatever the weather brings."""

import asyncio
import contextvars
import logging

from holecard.store.backlog import answer, fail
from holecard.store.interface import StoreUnavailable
from tests.faults.simulation.weather import Lane

_CLOSED = "The store is closed."


class SimulatedStore:
    def __init__(self, memory, weather, context=None):
        self.on_commit = lambda: None
        self._memory = memory
        self._weather = weather
        self._loop = loop = asyncio.get_running_loop()
        self._context = context
        # What has left a node arrives even if that node is frozen or dead by then.
        self._requests = Lane(loop, weather, contextvars.Context())
        self._replies = Lane(loop, weather, context)
        self._messages = Lane(loop, weather, context)
        self._waiting = {}
        self._listeners = {}
        self._heard = {}
        """The listeners as the store knows them."""
        self._refusal = None
        self._is_deaf = False
        memory.links.append(self)

    async def read(self, *keys):
        "".join(keys).encode()
        return await self._query(self._memory.read, keys)

    async def read_log(self, log, *, before, limit):
        return await self._query(self._memory.read_log, log, before, limit)

    async def read_listings(self, *, after, limit):
        return await self._query(self._memory.read_listings, after, limit)

    async def read_due(self, *, until, limit, skip=0):
        return await self._query(self._memory.read_due, until, limit, skip)

    async def ping(self):
        await self._call(lambda: None)

    async def commit(self, commit):
        "".join(put.key for put in commit.puts).encode()
        self._check_open()
        self.on_commit()
        strikes = self._weather.strikes
        # As on Redis, a node that wants no echo may get one all the same.
        left_out = self if not commit.echo and self._weather.random.random() < 0.5 else None
        if strikes("commit fails"):
            return await self._fail()
        if strikes("commit lands late"):
            self._requests.send(self._memory.commit, commit, left_out, overtaken=True)
            return await self._fail()
        if strikes("commit's reply lost"):
            self._requests.send(self._memory.commit, commit, left_out)
            return await self._fail()
        return await self._call(
            self._memory.commit, commit, left_out, slow=strikes("commit delayed")
        )

    async def subscribe(self, channel, listener):
        self._check_open()
        self._listeners[channel] = listener
        await self._query(self._heard.__setitem__, channel, listener)

    def unsubscribe(self, channel):
        self._listeners.pop(channel, None)

    async def close(self):
        if self._refusal != _CLOSED:
            self.unplug()
            self._refuse(_CLOSED)

    def unplug(self):
        self._memory.links.remove(self)

    def cut(self, seconds, *, calls_too):
        """Loses all that is published meanwhile, and then tells the listeners of the gap."""
        if not self._is_deaf:
            self._is_deaf = True
            self._loop.call_later(seconds, self._reconnect, context=self._context)
        if calls_too:
            self._refuse("The store is away.")

    def carry(self, channel, message):
        listener = self._heard.get(channel)
        if listener is None or self._listeners.get(channel) is not listener or self._is_deaf:
            return
        if not self._weather.strikes("publish lost"):
            overtaken = self._weather.strikes("publish overtaken")
            self._messages.send(self._deliver, channel, listener, message, overtaken=overtaken)

    def _deliver(self, channel, listener, message):
        if self._listeners.get(channel) is listener:
            try:
                listener.on_message(message)
            except Exception:
                logging.getLogger("holecard.store").exception("A listener failed.")

    def _reconnect(self):
        self._is_deaf, self._refusal = False, None
        for channel, listener in list(self._listeners.items()):
            if self._heard.get(channel) is listener:
                listener.on_gap()

    async def _query(self, work, *arguments):
        self._check_open()
        if self._weather.strikes("read fails"):
            return await self._fail()
        return await self._call(work, *arguments, slow=self._weather.strikes("read delayed"))

    async def _fail(self):
        await asyncio.sleep(self._weather.delay() / 2)
        raise StoreUnavailable("The store did not answer.")

    async def _call(self, work, *arguments, slow=False):
        self._check_open()
        future = self._loop.create_future()
        slow_there = slow and self._weather.random.random() < 0.5

        def arrive():
            self._replies.send(answer, future, work(*arguments), overtaken=slow and not slow_there)

        self._requests.send(arrive, overtaken=slow_there)
        self._waiting[future] = None
        try:
            return await future
        finally:
            del self._waiting[future]

    def _check_open(self):
        if self._refusal:
            raise StoreUnavailable(self._refusal)

    def _refuse(self, reason):
        self._refusal = reason
        fail(self._waiting, reason)
