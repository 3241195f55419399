"""One life of a real `Node` in the simulation, from its start to its crash."""

import asyncio
import contextlib
from contextvars import Context
from random import Random

from holecard.node import dispatch
from holecard.node.node import Node
from holecard.node.services import Services, Tuning
from holecard.node.session import Session
from holecard.store.interface import StoreUnavailable
from holecard.table.signals import OperatorCloses
from tests.faults.journal import JournalingStore
from tests.faults.simulation.loop import Process
from tests.faults.simulation.sockets import NodeEnd, Socket
from tests.faults.simulation.store import SimulatedStore

_EPOCH_MS = 1_800_000_000_000


class VirtualClock:
    def __init__(self, skew_ms=0):
        self._loop = asyncio.get_running_loop()
        self._start = _EPOCH_MS + skew_ms

    def now(self):
        return self._start + int(self._loop.time() * 1000)

    def call_at(self, when, callback):
        return self._loop.call_later((when + 1 - self.now()) / 1000, callback)


class _Unlimited:
    def take_command(self):
        return True

    def spend(self, what):
        pass

    refund = spend


class _WhimsicalAdvisor:
    """The real one answers from another process, at a time that no seed controls."""

    def __init__(self, random):
        self._random = random

    async def advise(self, table):
        await asyncio.sleep(self._random.random() / 10)
        return {action: self._random.random() for action in table.turn.actions}

    def known_edge(self, rules):
        return None

    async def close(self):
        pass


def services_on(store, random, skew_ms=0):
    return Services(
        JournalingStore(store, random.randbytes),
        Tuning(house_tables=2, front_row=1),
        VirtualClock(skew_ms),
        random.randbytes,
        advisor=_WhimsicalAdvisor(random),
    )


class Machine:
    def __init__(self, memory, weather, skew_ms=0):
        self.process = Process()
        self.store = SimulatedStore(memory, weather, self.process.context)
        self.is_listening = False
        self._loop = asyncio.get_running_loop()
        self._weather = weather
        self._sockets = {}
        self.node = Node(services_on(self.store, Random(weather.random.getrandbits(64)), skew_ms))
        self._spawn(self._start())

    @property
    def is_running(self):
        return self.process.held is None

    @property
    def is_sound(self):
        return self.is_running and self.is_listening

    def accept(self):
        if not self.is_listening:
            raise ConnectionRefusedError
        socket = Socket(self._weather)
        self._sockets[socket] = None
        self._spawn(self._serve(socket))
        return socket

    def close_table(self, table):
        """As an operator does."""

        async def close():
            async with self.node.tables.hold(table) as live:
                await live.writer.run(OperatorCloses())

        self._loop.call_soon(lambda: self.node.tasks.start(close()), context=self.process.context)

    def disarm(self):
        """Calls off a crash or a stall that has not struck yet."""
        self.process.tripwire, self.store.on_call = None, lambda commit: None

    def stall(self, seconds):
        self._loop.freeze(self.process)
        self._loop.call_later(seconds, self._loop.thaw, self.process, context=Context())

    def crash(self):
        """No more of its code runs, not even a `finally`."""
        self._loop.freeze(self.process)
        self.disarm()
        self.is_listening = False
        self.store.unplug()
        for socket in self._sockets:
            socket.abort()

    def _spawn(self, work):
        self._loop.create_task(work, context=self.process.context.copy())

    async def _start(self):
        while not self.is_listening:
            with contextlib.suppress(StoreUnavailable):
                await self.node.start()
                self.is_listening = True
            await asyncio.sleep(0.2)

    async def _serve(self, socket):
        may_read = asyncio.Event()
        session = Session(NodeEnd(socket, may_read.set), _Unlimited(), "http://sim.test")
        while frame := await socket.next_for_node():
            may_read.clear()
            dispatch.receive(self.node, session, frame)
            await may_read.wait()
        self.node.dismiss(session)
        del self._sockets[socket]
