"""This node's connections to one table, and sending a frame to them all.

The seats and a few spectators are the front row, and are written to at once. The rest are the
crowd, served in slices between everyone else's moves. The larger the crowd, the longer one pass
over it takes, and the more frames share each write.
"""

import asyncio
from collections.abc import Iterable
from typing import Protocol

from holecard.node.tasks import TaskSet
from holecard.table.state import Person
from holecard_protocol.units import PlayerId

_SLICE = 24
_BETWEEN_SLICES_SECONDS = 0.002


class Write(Protocol):
    def __call__(self, *frames: bytes) -> None:
        """Never blocks and never raises."""


class Watcher(Protocol):
    write: Write
    features: frozenset[str]

    def on_detached(self) -> None: ...


class Connections:
    def __init__(self, front_row: int, tasks: TaskSet) -> None:
        self.players: dict[Watcher, PlayerId] = {}
        self.of_people: dict[PlayerId, list[Watcher]] = {}
        self.people: dict[PlayerId, str] = {}
        self.of_screens: dict[Watcher, Person] = {}
        self.screens: dict[PlayerId, str] = {}
        self._front_row = front_row
        self._tasks = tasks
        self._front: dict[Watcher, Write] = {}
        self._crowd: dict[Watcher, int] = {}
        """With how many of the frames ever posted each has been sent."""
        self._posted = 0
        self._unsent: tuple[bytes, ...] = ()
        """The latest frames, back to the first that someone has not been sent."""

    def add(self, watcher: Watcher, person: Person, *, is_screen: bool) -> None:
        self.players[watcher] = person.id
        if len(self._front) < self._front_row:
            self._front[watcher] = watcher.write
        else:
            self._crowd[watcher] = self._posted
        if is_screen:
            self.of_screens[watcher] = person
            self.screens[person.id] = person.name
        else:
            self.of_people.setdefault(person.id, []).append(watcher)
            self.people[person.id] = person.name

    def discard(self, watcher: Watcher) -> None:
        player = self.players.pop(watcher)
        self._front.pop(watcher, None)
        self._leave_crowd(watcher)
        if self.of_screens.pop(watcher, None):
            if all(person.id != player for person in self.of_screens.values()):
                del self.screens[player]
            return
        self.of_people[player].remove(watcher)
        if not self.of_people[player]:
            del self.of_people[player], self.people[player]

    def put_first(self, players: Iterable[PlayerId]) -> None:
        """Those who were put first earlier go back to the crowd, unless the front row has room."""
        if not self._crowd and len(self._front) <= self._front_row:
            return
        first = [watcher for player in players for watcher in self.of_people.get(player, ())]
        others = [watcher for watcher in self._front if watcher not in first]
        for watcher in first:
            self._leave_crowd(watcher)
            self._front[watcher] = watcher.write
        for watcher in others[self._front_row :]:
            del self._front[watcher]
            self._crowd[watcher] = self._posted

    def broadcast(self, frame: bytes) -> None:
        for write in self._front.values():
            write(frame)
        if self._crowd:
            if not self._unsent:
                self._tasks.start(self._serve_crowd())
            self._unsent += (frame,)
            self._posted += 1

    def catch_up(self, watcher: Watcher) -> None:
        if behind := self._posted - self._crowd.get(watcher, self._posted):
            self._crowd[watcher] = self._posted
            watcher.write(*self._unsent[-behind:])

    def _leave_crowd(self, watcher: Watcher) -> None:
        self.catch_up(watcher)
        self._crowd.pop(watcher, None)

    async def _serve_crowd(self) -> None:
        while self._unsent:
            members, covered = list(self._crowd), len(self._unsent)
            for start in range(0, len(members), _SLICE):
                await asyncio.sleep(_BETWEEN_SLICES_SECONDS)
                for watcher in members[start : start + _SLICE]:
                    self.catch_up(watcher)
            self._unsent = self._unsent[covered:]
