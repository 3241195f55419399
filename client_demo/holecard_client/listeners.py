"""Those who wait on the client: conditions, and streams of messages."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any, Self, TypeVar
from weakref import WeakSet

from holecard_client.errors import Disconnected, FellBehind
from holecard_protocol.messages import ServerMessage

_Found = TypeVar("_Found")


class MessageStream:
    """Holds up to `limit` unread messages. Its end comes after those that it holds."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._unread: deque[ServerMessage] = deque()
        self._ending: Exception | None = None
        self._changed = asyncio.Event()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> ServerMessage:
        while not self._unread:
            if self._ending:
                raise self._ending
            self._changed.clear()
            await self._changed.wait()
        return self._unread.popleft()

    def put(self, message: ServerMessage) -> None:
        if len(self._unread) >= self._limit:
            self.end(FellBehind(f"More than {self._limit} messages were left unread."))
        if not self._ending:
            self._unread.append(message)
            self._changed.set()

    def end(self, ending: Exception) -> None:
        self._ending = self._ending or ending
        self._changed.set()


class Listeners:
    def __init__(self) -> None:
        self.ending: Disconnected | None = None
        # Weak, so that a reader who breaks out of a loop leaves nothing behind.
        self._streams: WeakSet[MessageStream] = WeakSet()
        self._conditions: dict[asyncio.Future[Any], Callable[[], object]] = {}

    def stream(self, limit: int) -> MessageStream:
        stream = MessageStream(limit)
        if self.ending:
            stream.end(self.ending)
        self._streams.add(stream)
        return stream

    async def wait_for(self, condition: Callable[[], _Found | None]) -> _Found:
        if self.ending:
            raise self.ending
        if found := condition():
            return found
        outcome: asyncio.Future[_Found] = asyncio.get_running_loop().create_future()
        self._conditions[outcome] = condition
        try:
            return await outcome
        finally:
            del self._conditions[outcome]

    def publish(self, message: ServerMessage) -> None:
        for stream in self._streams:
            stream.put(message)

    def test_conditions(self) -> None:
        """Here and not in the waiter's task, which could wake after the moment has passed."""
        for outcome, condition in self._conditions.items():
            try:
                if not outcome.done() and (found := condition()):
                    outcome.set_result(found)
            except Exception as error:
                outcome.set_exception(error)

    def end(self, failure: Disconnected | None) -> None:
        """Without a failure the client was closed, and streams simply stop."""
        self.ending = self.ending or failure or Disconnected("The client is closed.")
        for stream in self._streams:
            stream.end(failure or StopAsyncIteration())
        for outcome in self._conditions:
            if not outcome.done():
                outcome.set_exception(self.ending)
