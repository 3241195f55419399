"""A card room whose clients can follow every option of the rules."""

from contextlib import AsyncExitStack, asynccontextmanager

from holecard_client import connect
from holecard_protocol import commands as cmd
from holecard_protocol.features import FEATURES
from tests.browser.felt_room import Room
from tests.support.clock import ManualClock
from tests.support.server import serving

PARTY = {
    "side_bets": ["perfect_pairs", "21+3"],
    "seats_per_player": 3,
    "bet_behind": True,
    "turns": "at_once",
}


class PartyRoom(Room):
    async def spectator(self, name):
        joining = connect(self.link, name=name, features=FEATURES)
        return await self._exits.enter_async_context(joining)

    async def seat(self, name):
        player = await self.spectator(name)
        await player.sit(player.table.seats.index(None))
        return player


@asynccontextmanager
async def party_room(open_page, *, rules=PARTY, **settings):
    with serving(clock=ManualClock()) as server:
        async with AsyncExitStack() as exits:
            joining = connect(server.url, name="Host", features=FEATURES)
            host = await exits.enter_async_context(joining)
            created = await host.request(cmd.CreateTable, rules=rules, settings=settings)
            await host.join(created.table)
            yield PartyRoom(server, host, open_page, exits)
