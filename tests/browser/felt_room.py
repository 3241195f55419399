"""A room on a real server with a stacked shoe, where a test seats people and opens their pages."""

import asyncio
import json
from contextlib import AsyncExitStack, asynccontextmanager

from playwright.async_api import expect

from holecard_client import connect
from holecard_protocol import commands as cmd
from holecard_protocol.features import FEATURES
from tests.browser.chromium import DESKTOP
from tests.browser.felt import Felt
from tests.support.clock import ManualClock
from tests.support.server import serving

PARTY = {"side_bets": ["perfect_pairs", "21+3"], "seats_per_player": 3, "turns": "at_once"}


class Wire:
    """A page's WebSocket, passed through the test so that it can be read, held and cut."""

    def __init__(self, only=None):
        """With `only`, no other type of command is held."""
        self.sent = []
        self._only = only
        self._held = None
        self._down = False
        self._ends = ()

    def commands(self, kind):
        return [command for command in self.sent if command["type"] == kind]

    def hold(self):
        """Keep what the page sends from the server, until `release`."""
        self._held = []

    def release(self):
        held, self._held = self._held, None
        for frame in held:
            self._ends[1].send(frame)

    async def cut(self):
        """Close the socket, lose what was held, and refuse new ones until `mend`."""
        self._down, self._held = True, None
        for end in self._ends:
            await end.close()

    def mend(self):
        self._down = False

    async def carry(self, page_end):
        if self._down:
            await page_end.close()
            return
        self._ends = page_end, page_end.connect_to_server()
        page_end.on_message(self._pass_on)

    def _pass_on(self, frame):
        command = json.loads(frame)
        self.sent.append(command)
        passes = command["type"] != self._only if self._only else command["type"] == "ping"
        if self._held is None or passes:
            self._ends[1].send(frame)
        else:
            self._held.append(frame)


class Room:
    def __init__(self, server, host, open_page, exits):
        self.server = server
        self.host = host
        """Watches, and has no seat."""
        self.link = f"{server.url}/t/{host.table.id}"
        self.stack = server.deck.stack
        self._open_page = open_page
        self._exits = exits

    async def guest(self, name):
        """A Python client that watches. It can act for that player beside their page."""
        return await self._exits.enter_async_context(
            connect(self.link, name=name, features=FEATURES)
        )

    async def seat(self, name, count=1):
        """A guest in the next seat, or in several."""
        player = await self.guest(name)
        for _ in range(count):
            await player.sit(player.table.seats.index(None))
        return player

    async def open(self, player=None, size=DESKTOP, *, wire=None, script=None, query="", **options):
        """That player's page in a profile of its own, or a newcomer's."""
        token = player and {"name": "holecard.token", "value": json.dumps(player.token)}
        origin = {"origin": self.server.url, "localStorage": [token] if token else []}
        page = await self._open_page(None, size, storage_state={"origins": [origin]}, **options)
        if wire:
            await page.route_web_socket("**/ws*", wire.carry)
        if script:
            await page.add_init_script(script)
        await page.goto(self.link + query)
        felt = Felt(page)
        await expect(page.locator(".felt")).to_be_visible()
        return felt

    async def deal(self, cards, *players, dollars=10, on_the_side=0):
        self.stack(cards)
        for player in players:
            await bet(player, dollars, on_the_side)
            await player.deal()

    async def until(self, condition):
        async with asyncio.timeout(20):
            return await self.host.wait_for(condition)

    async def run_out_the_clock(self, phase):
        deadline = await self.until(lambda table: table.phase == phase and table.deadline)
        self.server.clock.advance_to(deadline)


async def bet(player, dollars, on_the_side=0):
    """On each of the player's seats, and on each side bet that the table has."""
    table = player.table
    sides = dict.fromkeys(table.rules.side_bets, on_the_side * 100) if on_the_side else None
    for index, seat in enumerate(table.seats):
        if seat and seat.player.id == player.me.id:
            await player.request(
                cmd.PlaceBet, round=table.round, amount=dollars * 100, seat=index, side_bets=sides
            )


async def back(guest, seat, dollars):
    await guest.request(cmd.BetBehind, round=guest.table.round, seat=seat, amount=dollars * 100)


async def play(player, *actions):
    for action in actions:
        async with asyncio.timeout(20):
            await player.wait_for(lambda _: player.turn)
        await player.act(action)


@asynccontextmanager
async def card_room(open_page, *, store=None, rules=None, **settings):
    """Its clock stands still, so no deadline passes unless the test runs it out."""
    with serving(store, clock=ManualClock()) as server:
        async with AsyncExitStack() as exits:
            host = await exits.enter_async_context(
                connect(server.url, name="Host", features=FEATURES)
            )
            created = await host.request(cmd.CreateTable, rules=rules, settings=settings)
            await host.join(created.table)
            yield Room(server, host, open_page, exits)
