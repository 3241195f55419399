"""One node's link to the store in memory: a `Store` that suffers whatever the weather brings."""

import asyncio
import contextvars
import logging
from functools import partial

from holecard.store.interface import Store, StoreUnavailable, as_future
from tests.faults.simulation.weather import Lane

_CLOSED = "The store is closed."


class SimulatedStore(Store):
    def __init__(self, memory, weather, context=None):
        self.on_call = lambda commit: None
        """Hears of each call as it leaves the node. For a read, `commit` is None."""
        self.fails = lambda commit: False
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

    async def read_index(self, key, lowest, highest, limit):
        return await self._query(self._memory.read_index, key, lowest, highest, limit)

    async def scan(self, prefix):
        yield await self._query(self._memory.keys, prefix)

    async def ping(self):
        await as_future(lambda done: self._call(lambda: None, done))

    def submit(self, commit, done):
        "".join(put.key for put in commit.puts).encode()
        self.on_call(commit)
        strikes = self._weather.strikes
        # As on Redis, a node may hear its own message or not.
        left_out = self if self._weather.random.random() < 0.5 else None
        apply = partial(self._memory.commit, commit, left_out)
        if self._refusal:
            self._call(apply, done)
        elif self.fails(commit) or strikes("commit fails"):
            self._fail(done)
        elif strikes("commit lands late"):
            self._requests.send(apply, overtaken=True)
            self._fail(done)
        elif strikes("commit's reply lost"):
            self._requests.send(apply)
            self._fail(done)
        else:
            self._call(apply, done, slow=strikes("commit delayed"))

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
        self.on_call(None)
        if self._weather.strikes("read fails"):
            return await as_future(self._fail)
        slow = self._weather.strikes("read delayed")
        return await as_future(partial(self._call, partial(work, *arguments), slow=slow))

    def _fail(self, done):
        error = StoreUnavailable("The store did not answer.")
        self._loop.call_later(self._weather.delay() / 2, done, error, context=self._context)

    def _call(self, work, done, slow=False):
        self._waiting[call := object()] = done
        if self._refusal:
            self._refuse(self._refusal)
            return
        slow_there = slow and self._weather.random.random() < 0.5

        def answer(result):
            if self._waiting.pop(call, None):
                done(result)

        def arrive():
            self._replies.send(answer, work(), overtaken=slow and not slow_there)

        self._requests.send(arrive, overtaken=slow_there)

    def _check_open(self):
        if self._refusal:
            raise StoreUnavailable(self._refusal)

    def _refuse(self, reason):
        self._refusal = reason
        waiting, self._waiting = self._waiting, {}
        for done in waiting.values():
            self._loop.call_soon(done, StoreUnavailable(reason), context=self._context)
