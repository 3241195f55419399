"""Tells a table's connections about the bets behind, which make no update.

Everyone gets the seats' tallies, a few times a second at most. A backer alone gets their own chips.
"""

import asyncio

from holecard import wire
from holecard.node.tables.connections import Connections
from holecard.node.tables.replica import Replica
from holecard.node.tasks import TaskSet
from holecard.table.state import TableState
from holecard.table.view import backers_view, backing_view
from holecard_protocol.units import PlayerId

_TALLY_SECONDS = 0.3


class Backers:
    def __init__(self, replica: Replica, connections: Connections, tasks: TaskSet) -> None:
        self._replica = replica
        self._connections = connections
        self._tasks = tasks
        self._told = replica.holdings
        self._is_tally_pending = False

    def backing_of(self, state: TableState, player: PlayerId) -> wire.BackingView | None:
        if not state.rules.bet_behind or player in state.players:
            return None
        return backing_view(state, self._replica.holdings.get(player))

    def on_new_holdings(self, state: TableState) -> None:
        told, self._told = self._told, self._replica.holdings
        if state.rules.bet_behind:
            self._connections.send_own(self._told.players_changed_since(told), self._frame_for)
            if not self._is_tally_pending:
                self._is_tally_pending = True
                self._tasks.start(self._send_tally())

    def after_snapshot(self, state: TableState) -> None:
        """One that everyone gets has nothing private in it."""
        self._told = self._replica.holdings
        if state.rules.bet_behind:
            self._connections.send_own(self._connections.people, self._frame_for)

    def _frame_for(self, player: PlayerId) -> bytes | None:
        state = self._replica.state
        if state is None or (view := self.backing_of(state, player)) is None:
            return None
        return wire.to_json(wire.Backing(table=state.id, **wire.fields_of(view)))

    async def _send_tally(self) -> None:
        await asyncio.sleep(_TALLY_SECONDS)
        self._is_tally_pending = False
        state = self._replica.existing_state()
        tally = wire.Backers(table=state.id, **wire.fields_of(backers_view(state)))
        self._connections.broadcast(wire.to_json(tally))
