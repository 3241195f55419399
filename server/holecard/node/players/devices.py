"""Keeps all of a player's connections, on every node, up to date with their profile."""

from holecard import wire
from holecard.node.players.profiles import Profiles
from holecard.node.services import Services
from holecard.node.session import Session
from holecard.node.storage import formats, keys
from holecard.node.tasks import TaskSet
from holecard.store.interface import Commit
from holecard_protocol.errors import CloseCode, ErrorCode, Refusal
from holecard_protocol.units import PlayerId, TableId

_CHANGED = wire.to_json(wire.ProfileChanged())


class Devices:
    def __init__(self, services: Services, profiles: Profiles, tasks: TaskSet) -> None:
        self.sessions: dict[PlayerId, tuple[Session, ...]] = {}
        """Those on this node that have said hello."""
        self._stale: dict[PlayerId, dict[Session, None]] = {}
        """Those that have yet to read the profile again, in order."""
        self._node = services.new_version()
        self._store = services.store
        self._profiles = profiles
        self._tasks = tasks

    def add(self, session: Session) -> None:
        player = session.person.id
        self.sessions[player] = (*self.sessions.get(player, ()), session)

    def discard(self, session: Session) -> None:
        if session.identity:
            player = session.person.id
            if others := tuple(s for s in self.sessions.pop(player, ()) if s is not session):
                self.sessions[player] = others

    def announce(
        self, player: PlayerId, table: TableId | None, origin: Session | None = None
    ) -> None:
        """Says that a profile or a wallet changed. Those at `table` can see it for themselves."""
        self._catch_up(player, table, origin)
        message = formats.PLAYER_MESSAGE.encode((self._node, player, table))
        # If it is lost, the others catch up when they next join a table or read the profile.
        self._store.submit(Commit(keys.PLAYERS, message=message), lambda _: None)

    def broadcast(self, message: object) -> None:
        frame = wire.to_json(message)
        for sessions in self.sessions.values():
            for session in sessions:
                session.send(frame)

    def on_message(self, message: bytes) -> None:
        node, player, table = formats.PLAYER_MESSAGE.decode(message)
        if node != self._node:
            self._catch_up(player, table, None)

    async def recall(self, player: PlayerId) -> None:
        for session in self.sessions.get(player, ()):
            await self.reload(session)

    def on_gap(self) -> None:
        for player, sessions in self.sessions.items():
            if len(sessions) > 1:
                self._catch_up(player, None, None)

    def _catch_up(self, player: PlayerId, table: TableId | None, origin: Session | None) -> None:
        for session in self.sessions.get(player, ()):
            if session is not origin and not (session.table and session.table.id == table):
                if player not in self._stale:
                    self._stale[player] = {}
                    self._tasks.start(self._reload(player))
                self._stale[player][session] = None

    async def _reload(self, player: PlayerId) -> None:
        """One at a time, or a player's many connections would multiply each other's reads."""
        stale = self._stale[player]
        try:
            while stale:
                del stale[session := next(iter(stale))]
                await self.reload(session)
        finally:
            del self._stale[player]

    async def reload(self, session: Session) -> None:
        """Ends the connection if its token has stopped working."""
        try:
            identity = await self._profiles.current(session.greeted)
        except Refusal as refusal:
            is_banned = refusal.code == ErrorCode.BANNED
            session.close(CloseCode.BANNED if is_banned else CloseCode.SIGNED_OUT)
            return
        await session.know_as(identity)
        session.send(_CHANGED)
