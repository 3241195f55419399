"""Two nodes in fair weather and on virtual time, for faults that a test places by hand."""

import asyncio
import itertools
import json
from contextvars import Context
from random import Random

from holecard.node.players.wallets import NEW_BANKROLL
from holecard.node.storage import formats
from holecard.node.storage.keys import PlayerKeys, TableKeys, TournamentKeys
from holecard_protocol.features import FEATURES
from tests.faults.checker import check
from tests.faults.evidence import Evidence
from tests.faults.journal import read_journal, steps_of
from tests.faults.party import open_the_house
from tests.faults.simulation.loop import VirtualLoop
from tests.faults.simulation.machine import Machine, VirtualClock, services_on
from tests.faults.simulation.memory import Memory
from tests.faults.simulation.store import SimulatedStore
from tests.faults.simulation.weather import Weather
from tests.faults.simulation.world import watch_indexes, watching_nodes

TURN_SECONDS = 10

_PATIENCE_SECONDS = 200


class Guest:
    """A connection that does nothing of its own accord."""

    def __init__(self, machine, ids):
        self.heard = []
        self._socket = machine.accept()
        self._ids = ids

    async def send(self, type, id, **fields):
        await self._socket.send(json.dumps({"type": type, "id": id, **fields}))

    async def reply_to(self, id):
        while True:
            self.heard.append(message := json.loads(await self._socket.recv()))
            if message.get("reply_to") == id:
                return message

    async def ask(self, type, id=None, **fields):
        await self.send(type, id := id or next(self._ids), **fields)
        return await self.reply_to(id)

    async def do(self, type, id=None, **fields):
        reply = await self.ask(type, id, **fields)
        assert reply["type"] != "error", reply
        return reply


class Stage:
    def __init__(self):
        self.now = VirtualClock().now
        self.memory = Memory(self.now)
        self.evidence = Evidence()
        self.rolled_back = []
        self._weather = Weather(Random(1), stormy=False)
        self._ids = (f"c{number}" for number in itertools.count())
        self.store = SimulatedStore(self.memory, self._weather)
        watch_indexes(self.memory, self.evidence, self.rolled_back)

    async def open(self):
        await open_the_house(services_on(self.store, Random(2)), TURN_SECONDS)
        self.first, self.second = self.machine(), self.machine()
        await asyncio.sleep(1)

    def machine(self):
        return Machine(self.memory, self._weather)

    async def guest(self, machine, table=None, *, same_as=None):
        guest, token = Guest(machine, self._ids), same_as and same_as.token
        welcome = await guest.do("hello", protocol=1, token=token, features=[*FEATURES])
        guest.id, guest.token = welcome["player"]["id"], welcome["token"]
        self.evidence.players[guest.id] = None
        if table:
            await guest.do("join", table=table)
        return guest

    async def room(self, machine, rules=None, **settings):
        """Returns its host, who has joined it, and its code."""
        host = await self.guest(machine)
        room = (await host.do("create_table", rules=rules, settings=settings))["table"]
        await host.do("join", table=room)
        return host, room

    def state(self, table):
        return formats.STATE.read(*self.memory.read([TableKeys(table).state]))

    def tournament(self, code):
        return formats.TOURNAMENT.read(*self.memory.read([TournamentKeys(code).state]))

    def wallet(self, guest):
        return formats.WALLET.read(*self.memory.read([PlayerKeys(guest.id).wallet]))

    async def steps(self, *tables):
        tables, codes = tables or list(self.evidence.tables), self.evidence.tournaments
        return steps_of(await read_journal(self.store, tables, tournaments=codes))

    async def effects_of(self, command):
        return [step.table for step in await self.steps() if step.command == command]

    async def deal_until_my_turn(self, guest, table):
        while (state := self.state(table)).phase != "playing":
            if state.phase == "offers":
                await guest.do("answer_offer", round=state.round)
            elif state.phase == "betting":
                await guest.do("bet", round=state.round, amount=state.rules.min_bet)
                await guest.do("deal", round=state.round)
            await asyncio.sleep(0.05)

    async def win_or_lose(self, guest, table):
        """So that a bankroll that is lost or made anew does not look like the right one."""
        while (stack := self.stack(guest, table)) == NEW_BANKROLL:
            await self.deal_until_my_turn(guest, table)
            await guest.do("act", turn=self.state(table).turn, action="stand")
        return stack

    def stack(self, guest, table):
        return self.state(table).players[guest.id].stack

    def roll_back(self, count):
        self.rolled_back += self.memory.roll_back(count)

    async def check(self):
        await check(self.store, self.evidence, self.now, self.rolled_back)
        assert self.evidence.violations == []


def stage(scene, *arguments, opened=True):
    """Runs `scene(stage, *arguments)`, and then the checker."""

    async def play():
        setting = Stage()
        async with asyncio.timeout(3600):
            if opened:
                await setting.open()
            result = await scene(setting, *arguments)
            await setting.check()
        assert [*errors, *loop.errors] == []
        return result

    loop = VirtualLoop()
    with watching_nodes() as errors:
        return loop.run(play())


def staged(test):
    return lambda: stage(test)


def at_every_step(scene, *arguments, counting=lambda commit: True, **options):
    """Runs `scene(stage, trap, *arguments)` with a trap for one store call after another."""
    for calls in itertools.count(1):
        stage(scene, trap := Trap(calls, counting), *arguments, **options)
        if not trap.is_sprung:
            assert calls > 2, "The scene has no steps to fall between"
            return


class Trap:
    """A node stops once it has sent so many calls to the store. They still arrive.

    Others can see a node only through those calls, so this covers every moment of its work.
    """

    def __init__(self, calls, counting):
        self.is_sprung = False
        self._calls = calls
        self._counting = counting

    async def around(self, machine, blow, is_done):
        """Returns when the blow has fallen, or when the node got there first."""

        def spring():
            self.is_sprung = True
            blow(machine)

        def count(commit):
            is_a_heartbeat = commit and commit.partition.startswith("nodes:")
            self._calls -= self._counting(commit) and not is_a_heartbeat
            if not self._calls:
                machine.disarm()
                machine.process.tripwire = 0, spring

        machine.store.on_call = count
        await until(lambda: self.is_sprung or (is_done() and not machine.process.tripwire))
        machine.disarm()


def hold_back(machine, is_it, meanwhile):
    """The node's next such commit reaches the store only after `meanwhile()`. Returns a future."""
    store, submit = machine.store, machine.store.submit
    sent = asyncio.get_running_loop().create_future()

    async def later(commit, done):
        try:
            await meanwhile()
        except Exception as error:
            sent.set_exception(error)
        else:
            sent.set_result(None)
        submit(commit, done)

    def holding(commit, done):
        if is_it(commit):
            store.submit = submit
            asyncio.get_running_loop().create_task(later(commit, done), context=Context())
        else:
            submit(commit, done)

    store.submit = holding
    return sent


def writing(ending):
    return lambda commit: any(put.key.endswith(ending) for put in commit.puts)


async def until(condition, seconds=0.002):
    loop = asyncio.get_running_loop()
    give_up_at = loop.time() + _PATIENCE_SECONDS
    while not condition():
        assert loop.time() < give_up_at, "It never came about"
        await asyncio.sleep(seconds)
