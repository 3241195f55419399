"""The connections of this node that watch a table."""

from collections.abc import Iterator
from typing import Protocol

from holecard.table.state import Person
from holecard_protocol.units import PlayerId


class Watcher(Protocol):
    def send(self, frame: bytes) -> None:
        """Never blocks and never raises."""

    def on_detached(self) -> None: ...


class Watchers:
    def __init__(self) -> None:
        self.names: dict[PlayerId, str] = {}
        """Of the people among them."""
        self._players: dict[Watcher, tuple[PlayerId, bool]] = {}
        self._connections: dict[PlayerId, int] = {}

    def __len__(self) -> int:
        return len(self._players)

    def __iter__(self) -> Iterator[tuple[Watcher, PlayerId]]:
        return iter([(watcher, player) for watcher, (player, _) in self._players.items()])

    def add(self, watcher: Watcher, person: Person, *, display: bool) -> None:
        self.discard(watcher)
        self._players[watcher] = person.id, display
        if not display:
            self._connections[person.id] = self._connections.get(person.id, 0) + 1
            self.names[person.id] = person.name

    def rename(self, person: Person) -> None:
        if person.id in self.names:
            self.names[person.id] = person.name

    def discard(self, watcher: Watcher) -> None:
        player, display = self._players.pop(watcher, ("", True))
        if not display:
            self._connections[player] -= 1
            if not self._connections[player]:
                del self._connections[player], self.names[player]

    def broadcast(self, frame: bytes) -> None:
        for watcher in self._players:
            watcher.send(frame)
