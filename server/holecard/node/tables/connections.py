"""This node's connections to one table, and sending a frame to them all.

The seats and a few spectators are the front row, and are written to at once. The rest are the
crowd, served one small slice for each turn of the event loop, so that no move waits behind it.
Frames that come faster than a pass over the crowd share each write.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, Protocol

from holecard.node.tables.scheduler import Scheduler
from holecard.node.tasks import TaskSet
from holecard.table.state import Person
from holecard_protocol.errors import CloseCode
from holecard_protocol.units import PlayerId

_SLICE = 48


class Socket(Protocol):
    """Neither way to send blocks or raises."""

    def send(self, *frames: bytes) -> None: ...

    def send_to_all(self, sockets: Iterable[Any], /, *frames: bytes) -> None:
        """To any sockets of this node, for less than sending to each."""

    def read_next(self) -> None:
        """Lets its next command in. One at a time keeps them in order."""

    def close(self, code: CloseCode) -> None:
        """After all that was sent. May be repeated."""


class Watcher(Protocol):
    socket: Socket
    features: frozenset[str]

    def on_detached(self) -> None: ...


class Connections:
    __slots__ = (
        "_crowd", "_front", "_front_row", "_is_serving", "_owed", "_posted", "_scheduler", "_tasks",
        "_unsent", "of_people", "of_screens", "people", "players", "screens",
    )  # fmt: skip

    def __init__(self, front_row: int, scheduler: Scheduler, tasks: TaskSet) -> None:
        self.players: dict[Watcher, PlayerId] = {}
        self.of_people: dict[PlayerId, list[Watcher]] = {}
        self.people: dict[PlayerId, str] = {}
        self.of_screens: dict[Watcher, Person] = {}
        self.screens: dict[PlayerId, str] = {}
        self._front_row = front_row
        self._scheduler = scheduler
        self._tasks = tasks
        self._front: dict[Watcher, Socket] = {}
        self._crowd: dict[Watcher, int] = {}
        """With how many of the frames ever posted each has been sent."""
        self._posted = 0
        self._unsent: tuple[bytes, ...] = ()
        """The latest frames, back to the first that someone has not been sent."""
        self._owed: dict[Watcher, Callable[[PlayerId], bytes | None]] = {}
        """Those in the crowd who are due a frame of their own, with what makes it."""
        self._is_serving = False

    def add(self, watcher: Watcher, person: Person, *, is_screen: bool) -> None:
        self.players[watcher] = person.id
        if len(self._front) < self._front_row:
            self._front[watcher] = watcher.socket
        else:
            self._crowd[watcher] = self._posted
        if is_screen:
            self.of_screens[watcher] = person
            self.screens[person.id] = person.name
        else:
            self.of_people.setdefault(person.id, []).append(watcher)
            self.people[person.id] = person.name

    def discard(self, watcher: Watcher) -> None:
        self._front.pop(watcher, None)
        self._leave_crowd(watcher)
        player = self.players.pop(watcher)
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
            self._front[watcher] = watcher.socket
        for watcher in others[self._front_row :]:
            del self._front[watcher]
            self._crowd[watcher] = self._posted

    def broadcast(self, frame: bytes) -> None:
        if sockets := self._front.values():
            next(iter(sockets)).send_to_all(sockets, frame)
        if self._crowd:
            self._unsent += (frame,)
            self._posted += 1
            self._start_serving()

    def send_own(
        self, people: Iterable[PlayerId], frame_for: Callable[[PlayerId], bytes | None]
    ) -> None:
        """A frame for each of them. In the crowd it is made when their slice is served."""
        for player in people:
            for watcher in self.of_people.get(player, ()):
                self._owed[watcher] = frame_for
                self._start_serving() if watcher in self._crowd else self._catch_up([watcher])

    def send(self, watcher: Watcher, frame: bytes) -> None:
        """After whatever has been broadcast so far."""
        if self._is_serving:
            self._catch_up([watcher])
        watcher.socket.send(frame)

    def _leave_crowd(self, watcher: Watcher) -> None:
        self._catch_up([watcher])
        self._crowd.pop(watcher, None)

    def _start_serving(self) -> None:
        if not self._is_serving:
            self._is_serving = True
            self._tasks.start(self._serve_crowd())

    async def _serve_crowd(self) -> None:
        with self._scheduler.awake():
            while self._unsent or self._owed:
                members = list(self._crowd if self._unsent else self._owed)
                covered = len(self._unsent)
                for start in range(0, len(members), _SLICE):
                    await asyncio.sleep(0)
                    self._catch_up(members[start : start + _SLICE])
                self._unsent = self._unsent[covered:]
        self._is_serving = False

    def _catch_up(self, watchers: list[Watcher]) -> None:
        by_frames_behind: defaultdict[int, list[Socket]] = defaultdict(list)
        for watcher in watchers:
            if behind := self._posted - self._crowd.get(watcher, self._posted):
                self._crowd[watcher] = self._posted
                by_frames_behind[behind].append(watcher.socket)
        for behind, sockets in by_frames_behind.items():
            sockets[0].send_to_all(sockets, *self._unsent[-behind:])
        for watcher in watchers if self._owed else ():
            frame_for = self._owed.pop(watcher, None)
            if frame_for and (frame := frame_for(self.players[watcher])):
                watcher.socket.send(frame)
