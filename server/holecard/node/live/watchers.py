"""The connections of this node that watch a table: the front row, and the crowd behind it."""

from collections.abc import Iterable, Iterator

from holecard.node.chores import Chores
from holecard.node.live.crowd import Crowd, Watcher
from holecard.table.state import Person
from holecard_protocol.units import PlayerId


class Watchers:
    def __init__(self, front_row: int, chores: Chores) -> None:
        self.names: dict[PlayerId, str] = {}
        """Of the people among them."""
        self.screens: dict[Watcher, tuple[PlayerId, str]] = {}
        self._front_row = front_row
        self._front: dict[Watcher, None] = {}
        self._crowd = Crowd(chores)
        self._players: dict[Watcher, PlayerId] = {}
        self._connections: dict[PlayerId, list[Watcher]] = {}
        """Shared screens left out."""
        self.catch_up = self._crowd.catch_up

    def __len__(self) -> int:
        return len(self._players)

    def __iter__(self) -> Iterator[tuple[Watcher, PlayerId]]:
        return iter(list(self._players.items()))

    def add(self, watcher: Watcher, person: Person, *, display: bool) -> None:
        self._players[watcher] = person.id
        if len(self._front) < self._front_row:
            self._front[watcher] = None
        else:
            self._crowd.add(watcher)
        if display:
            self.screens[watcher] = person.id, person.name
        else:
            self._connections.setdefault(person.id, []).append(watcher)
            self.names[person.id] = person.name

    def put_first(self, players: Iterable[PlayerId]) -> None:
        """Those who were put first earlier go back to the crowd, unless the front row has room."""
        if not self._crowd.members and len(self._front) <= self._front_row:
            return
        first = [watcher for player in players for watcher in self._connections.get(player, ())]
        others = [watcher for watcher in self._front if watcher not in first]
        for watcher in first:
            self._crowd.discard(watcher)
            self._front[watcher] = None
        for watcher in others[self._front_row :]:
            del self._front[watcher]
            self._crowd.add(watcher)

    def rename(self, person: Person) -> None:
        if person.id in self.names:
            self.names[person.id] = person.name

    def discard(self, watcher: Watcher) -> None:
        player = self._players.pop(watcher)
        self.screens.pop(watcher, None)
        self._front.pop(watcher, None)
        self._crowd.discard(watcher)
        connections = self._connections.get(player, [])
        if watcher in connections:
            connections.remove(watcher)
            if not connections:
                del self._connections[player], self.names[player]

    def broadcast(self, frame: bytes) -> None:
        for watcher in self._front:
            watcher.write(frame)
        if self._crowd.members:
            self._crowd.post(frame)
