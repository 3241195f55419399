"""Notices when a host, or someone in the queue, has been gone for a while."""

from collections.abc import Mapping

from holecard.table.clocks import MINUTE
from holecard.table.door import expected
from holecard.table.signals import RollCall
from holecard.table.state import TableState
from holecard_protocol.units import Millis, PlayerId

# Long enough for a reload, a tunnel or a glance at another app.
ABSENT_AFTER: Millis = MINUTE


class Absences:
    def __init__(self) -> None:
        self.are_pending = False
        self._gone_since: dict[PlayerId, Millis] = {}

    def note(self, state: TableState, present: Mapping[PlayerId, str], now: Millis) -> None:
        gone = [player for player in expected(state) if player not in present]
        self._gone_since = {player: self._gone_since.get(player, now) for player in gone}
        host = state.room.host
        self.are_pending = bool(gone or state.queue or (host and host.id != state.room.owner))

    def roll_call(
        self, state: TableState, present: Mapping[PlayerId, str], now: Millis
    ) -> RollCall | None:
        """None where a roll call could change nothing."""
        self.note(state, present, now)
        absent = [gone for gone, since in self._gone_since.items() if now - since >= ABSENT_AFTER]
        room = state.room
        owner_is_back = room.owner in present and room.host and room.host.id != room.owner
        return RollCall(frozenset(absent)) if absent or owner_is_back else None
