"""Spectators beyond the front row. They are served in slices, between everyone else's moves.

The larger the crowd, the longer one pass over it takes, and the more updates share each write.
"""

import asyncio
from typing import Protocol

from holecard.node.chores import Chores

_SLICE = 24
_BETWEEN_SLICES_SECONDS = 0.002


class Write(Protocol):
    def __call__(self, *frames: bytes) -> None:
        """Never blocks and never raises."""


class Watcher(Protocol):
    write: Write

    def on_detached(self) -> None: ...


class Crowd:
    def __init__(self, chores: Chores) -> None:
        self.members: dict[Watcher, int] = {}
        """With how many of the frames ever posted each has been sent."""
        self._chores = chores
        self._posted = 0
        self._unsent: tuple[bytes, ...] = ()
        """The latest frames, back to the first that someone has not been sent."""

    def add(self, watcher: Watcher) -> None:
        self.members[watcher] = self._posted

    def discard(self, watcher: Watcher) -> None:
        self.catch_up(watcher)
        self.members.pop(watcher, None)

    def post(self, frame: bytes) -> None:
        if not self._unsent:
            self._chores.start(self._serve())
        self._unsent += (frame,)
        self._posted += 1

    def catch_up(self, watcher: Watcher) -> None:
        if behind := self._posted - self.members.get(watcher, self._posted):
            self.members[watcher] = self._posted
            watcher.write(*self._unsent[-behind:])

    async def _serve(self) -> None:
        while self._unsent:
            members, covered = list(self.members), len(self._unsent)
            for start in range(0, len(members), _SLICE):
                await asyncio.sleep(_BETWEEN_SLICES_SECONDS)
                for watcher in members[start : start + _SLICE]:
                    self.catch_up(watcher)
            self._unsent = self._unsent[covered:]
