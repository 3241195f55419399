"""A restless player on the real Python client, for the simulation and for real processes alike."""

import asyncio
import contextlib
from dataclasses import dataclass

from holecard_client.client import Client
from holecard_client.errors import Disconnected, OutcomeUnknown
from holecard_client.session import Session
from holecard_client.timing import Timing
from holecard_protocol import PROTOCOL_VERSION
from holecard_protocol import commands as cmd
from holecard_protocol.commands.base import TableCommand
from holecard_protocol.errors import Refusal
from holecard_protocol.features import FEATURES
from holecard_protocol.rules import HOUSE_RULES
from holecard_protocol.settings import SettingsChoice
from holecard_protocol.units import DOLLAR
from tests.faults import choices
from tests.faults.evidence import Attempt, WitnessMirror

_SETBACKS = (Refusal, OutcomeUnknown, Disconnected)
_READS = (cmd.Join, cmd.FindTable, cmd.GetLedger, cmd.GetTournament)
_MOST_ROOMS_IN_USE = 2
_HOUSE_KINDS = [*HOUSE_RULES, "party"]


@dataclass(frozen=True)
class Habits:
    timing: Timing
    thinking_seconds: float
    clock_seconds: int
    """Of the rooms that they open."""
    restless: bool = True
    """Otherwise they keep one seat at a house table, and never let a clock run out."""


class Player:
    def __init__(self, name, url, habits, random, evidence, twin=None):
        """With a `twin`, this is that player's second device."""
        self.name = name
        self.client = None
        self.is_resting = False
        self._url = url
        self._habits = habits
        self._random = random
        self._evidence = evidence
        self._twin = twin
        self._token = None
        self._session = None
        self._sent = 0

    @property
    def view(self):
        return self.client.table if self.client and self.client.joined else None

    @property
    def mirror(self):
        return self._session.mirror

    async def play(self):
        """Until told to rest. The connection stays open."""
        while not self.is_resting:
            with contextlib.suppress(*_SETBACKS):
                await self._take_a_step()
            await asyncio.sleep(self._random.uniform(0, 2 * self._habits.thinking_seconds))
        if self._session and self._session.listeners.ending:
            await self.hang_up()

    async def get_up(self):
        with contextlib.suppress(*_SETBACKS):
            if self.view and self.client.seat:
                await self._send(cmd.LeaveSeat)

    async def hang_up(self):
        session, self._session, self.client = self._session, None, None
        if session:
            await session.close()

    async def _take_a_step(self):
        if self._session is None or self._session.listeners.ending:
            await self._connect()
        elif self.view is None:
            await self._go_somewhere()
        elif self._habits.restless and self._chance(0.25):
            await self._fidget()
        elif self.client.seat:
            await self._decide()
        elif self.view.rules.bet_behind and any(self.view.seats) and self._chance(0.7):
            await self._make(choices.move_behind(self.view, self.mirror.last_backing, self._random))
        else:
            await self._find_a_seat()

    async def _connect(self):
        await self.hang_up()
        token = self._twin._token if self._twin else self._token
        if self._twin and token is None:
            return
        session = Session(self._url, self._habits.timing)
        session.mirror = WitnessMirror(self._evidence)
        hello = cmd.Hello(id="hello", protocol=PROTOCOL_VERSION, token=token, features=[*FEATURES])
        try:
            await session.open(hello)
        except Refusal as refusal:
            if refusal.code == "unknown_token":
                self._token = None
                self._evidence.counts["tokens lost"] += 1
            raise
        self._session, self.client = session, Client(session)
        self._token = session.mirror.welcome.token

    async def _go_somewhere(self):
        pick, rooms = self._random.choice, self._evidence.rooms
        if not self._habits.restless or self._chance(0.15):
            table = (await self._send(cmd.FindTable, kind=pick(_HOUSE_KINDS))).table
        elif self._chance(0.3):
            table = f"{pick(_HOUSE_KINDS).upper()}1"
        elif len(rooms) < _MOST_ROOMS_IN_USE or self._chance(0.1):
            table = await self._open_a_room()
        else:
            table = pick(rooms[-_MOST_ROOMS_IN_USE:])
        try:
            await self._send(cmd.Join, table=table)
        except Refusal:
            with contextlib.suppress(ValueError):
                rooms.remove(table)
            raise

    async def _open_a_room(self):
        random = self._random
        settings = choices.any_settings(random, self._habits.clock_seconds)
        bots = min(random.choice([0, 0, 1, 2]), settings.seats)
        reply = await self._send(
            cmd.CreateTable, rules=choices.any_rules(random), settings=settings, bots=bots
        )
        self._evidence.rooms.append(reply.table)
        return reply.table

    async def _find_a_seat(self):
        table = self.view
        if any(player.id == self.client.me.id for player in table.queue):
            return
        try:
            await self._send(cmd.Sit if None in table.seats or self._chance(0.3) else cmd.JoinQueue)
        except Refusal as refusal:
            if refusal.code == "already_seated":
                await self._send(cmd.Join, table=(await self._send(cmd.FindTable)).table)

    async def _decide(self):
        table, me = self.view, self.client.me.id
        seats = sum(seat.player.id == me for seat in table.seats if seat)
        may_spread = seats < table.rules.seats_per_player and None in table.seats
        if table.paused and table.host == me:
            await self._send(cmd.Resume)
        elif may_spread and self._habits.restless and self._chance(0.2):
            await self._send(cmd.Sit)
        else:
            await self._make(choices.move_in_a_seat(table, me, self._random))

    async def _make(self, move):
        if move:
            await self._send(move[0], **move[1])

    async def _fidget(self):
        if self.view.host == self.client.me.id and self._chance(0.7):
            await self._use_a_hosts_power()
            return
        whims = {
            lambda: self._send(cmd.Say, text=f"Line {self._sent}"): 5,
            self._move_on: 4,
            self._walk_away: 1,
            lambda: self._send(cmd.LeaveSeat): 2,
            lambda: self._send(cmd.LeaveSeat, seat=self._random.randrange(3)): 2,
            lambda: self._send(cmd.SitOut): 1,
            lambda: self._send(cmd.ComeBack): 1,
            lambda: self._send(cmd.LeaveQueue): 1,
            lambda: self._send(cmd.Sit, seat=self._random.randrange(2)): 2,
            lambda: self._send(cmd.SetName, name=f"{self.name} {self._sent}"): 1,
            lambda: self._send(cmd.Rebuy): 1,
            self._read_the_ledger: 1,
        }
        await self._random.choices(list(whims), list(whims.values()))[0]()

    async def _use_a_hosts_power(self):
        random, table = self._random, self.view
        seated = [seat.player.id for seat in table.seats if seat]
        someone = random.choice([*seated, *seated, random.choice(list(self._evidence.players))])
        powers = [
            (12, cmd.GrantChips, {"player": someone, "amount": random.randint(1, 50) * DOLLAR}),
            (3, cmd.TakeBackChips, {"player": someone, "amount": random.randint(1, 20) * DOLLAR}),
            (3, cmd.DealNow, {"round": table.round}),
            (2, cmd.SitPlayerOut, {"player": someone}),
            (2, cmd.Shuffle, {}),
            (2, cmd.Pause, {}),
            (2, cmd.Resume, {}),
            (2, cmd.AddBot, {}),
            (2, cmd.RemovePlayer, {"player": someone}),
            (1, cmd.BanPlayer, {"player": someone, "banned": self._chance(0.5)}),
            (1, cmd.MutePlayer, {"player": someone, "muted": self._chance(0.5)}),
            (1, cmd.LockTable, {"locked": self._chance(0.3)}),
            (2, cmd.HandOver, {"player": someone}),
            (2, cmd.ChangeTable, {"rules": choices.any_rules(random)}),
            (1, cmd.ChangeTable, {"settings": SettingsChoice(seats=random.randint(2, 4))}),
            (4, cmd.EndNight, {}),
            (2, cmd.NewSeason, {}),
            (0.5, cmd.CloseTable, {}),
        ]
        _, power, fields = random.choices(powers, [weight for weight, *_ in powers])[0]
        await self._send(power, **fields)

    async def _move_on(self):
        if self._chance(0.8):
            await self.get_up()
        await self._go_somewhere()

    async def _walk_away(self):
        await self.hang_up()
        await asyncio.sleep(self._random.uniform(0, 2 * self._habits.clock_seconds))

    async def _read_the_ledger(self):
        for row in (await self._send(cmd.GetLedger)).rows:
            if row.stack + row.on_felt != row.handed_out + row.net:
                self._evidence.report("chips", f"{self.name} was shown the ledger row {row}")

    async def _send(self, kind, /, **fields):
        table = self.client.table.id if issubclass(kind, TableCommand) else None
        if table and self._chance(0.7):
            fields["table"] = table
        self._sent += 1
        command = kind(id=f"{self.name}-{self._sent}", **fields)
        if kind in _READS:
            return await self._session.request(command)
        attempt = self._evidence.attempts[command.id] = Attempt(command, self.client.me.id, table)
        try:
            attempt.reply = await self._session.request(command)
        except Refusal as refusal:
            attempt.outcome = refusal.code
            raise
        except Disconnected:
            attempt.outcome = "not_sent"
            raise
        attempt.outcome = "ok"
        return attempt.reply

    def _chance(self, probability):
        return self._random.random() < probability
