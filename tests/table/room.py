"""A table without a node. Every step checks what must always hold."""

import random

import pytest
from msgspec.structs import replace

from holecard import wire
from holecard.node.storage.formats import STATE
from holecard.table.decide import decide, react
from holecard.table.draft import Bankroll, Claimed, Context, DeletedLine, Draft, RenamedLine, Told
from holecard.table.holdings import Holdings
from holecard.table.house import USUAL_KINDS
from holecard.table.ledger import ledger_of
from holecard.table.opening import open_house_table, open_room
from holecard.table.seating import next_in_line
from holecard.table.signals import SeatNextInLine, Tick
from holecard.table.state import ChatLine, Night, Payout, Person, Report
from holecard.table.timeouts import next_due
from holecard.table.view import table_view
from holecard_client.view import apply_update
from holecard_protocol.commands import Command, CreateTable
from holecard_protocol.errors import Refusal
from holecard_protocol.parsing import models_by_type, parse_server_message
from holecard_protocol.records import RoundRecord
from holecard_protocol.views import TableView
from tests.support.deck import StackedDeck

COMMANDS = models_by_type(Command)


def person(name):
    return Person(name, name.title())


def refused(code, words=""):
    return pytest.raises(Refusal, match=words or None, check=lambda refusal: refusal.code == code)


class Room:
    """Players are named by their ids. "host" is the host, and `seated` sit from seat 0."""

    def __init__(self, *seated, rules=None, bots=0, seed=0, **settings):
        self.now = 1_000_000
        self.deck = StackedDeck()
        self.present = {name: name.title() for name in ("host", *seated)}
        self.screens = {}
        self.outage_at = 0
        self.wallets = {}
        """The bankrolls that no seat holds. Only a house table takes them."""
        self.holdings = Holdings()
        self.told = {}
        """The reason of each player's last notice."""
        self.events = []
        """Of the last step."""
        self.records, self.nights, self.report = [], [], None
        self.chat = []
        self.draft = None
        self._random = random.Random(seed)
        command = CreateTable(id="1", rules=rules, settings=settings, bots=bots)
        self.state = self._open(command)
        self.view = self.public_view
        for name in seated:
            self.do(name, "sit")

    def do(self, who, type, **fields):
        command = COMMANDS[type](id="1", **fields)
        decide(draft := self._draft(who), person(who), command)
        self._take(draft)
        return self.kinds

    def signal(self, signal):
        self.events = []
        if react(draft := self._draft(getattr(signal, "player", None)), signal):
            self._take(draft)
        return self.kinds

    def bet(self, who, amount=1000, **fields):
        return self.do(who, "bet", round=self.view.round, amount=amount, **fields)

    def ready(self, who, amount=1000):
        self.bet(who, amount)
        return self.do(who, "deal", round=self.view.round)

    def deal(self, cards, *players):
        self.deck.stack(cards)
        for who in players:
            self.ready(who)
        return self.kinds

    def act(self, who, action):
        own = (each.turn for each in self.view.turns if self.view.seats[each.seat].player.id == who)
        return self.do(who, "act", turn=next(own, self.state.turn), action=action)

    def answer(self, who, **choices):
        return self.do(who, "answer_offer", round=self.view.round, **choices)

    def wait(self, late_by=0):
        """Lets time pass until the next thing is due, and does it."""
        self.now = max(self.now, next_due(self.state)) + late_by
        if waiting := next_in_line(self.state):
            return self.signal(SeatNextInLine(waiting.id))
        return self.signal(Tick())

    def seat(self, who):
        return next((seat for seat in self.view.seats if seat and seat.player.id == who), None)

    def event(self, kind):
        (found,) = [event for event in self.events if event.type == kind]
        return found

    @property
    def kinds(self):
        return [event.type for event in self.events]

    @property
    def ledger(self):
        return ledger_of(self.state, self.holdings)

    @property
    def public_view(self):
        return TableView.model_validate_json(wire.to_json(table_view(self.state)))

    def _open(self, command):
        return open_room("ROOM", person("host"), command, self._context())

    def _context(self, who=None):
        bankroll = Bankroll(self.wallets[who], 1) if who in self.wallets else None
        seed, names = lambda: self._random.randbytes(32), (self.present, self.screens, {})
        return Context(self.now, seed, self.deck, *names, self.outage_at, bankroll, self.chat)

    def _draft(self, who):
        return Draft.of(self.state, self.holdings, self._context(who))

    def _take(self, draft):
        assert draft.state.seq == self.state.seq + bool(draft.events)
        self.draft, self.events, self.holdings = draft, [], draft.holdings
        self.state = STATE.decode(STATE.encode(draft.state))
        assert self.state == draft.state
        for entry in draft.entries:
            if isinstance(entry, wire.RoundRecord):
                self.records.append(RoundRecord.model_validate_json(wire.to_json(entry)))
            elif isinstance(entry, Night):
                self.nights.append(entry)
            elif isinstance(entry, ChatLine):
                self.chat.append(entry)
            elif isinstance(entry, DeletedLine):
                self.chat.remove(entry.line)
            elif isinstance(entry, RenamedLine):
                self.chat[self.chat.index(entry.line)] = replace(entry.line, player=entry.author)
            elif isinstance(entry, Report):
                self.report = entry
            elif isinstance(entry, Told):
                assert entry.notice.seq == self.state.seq
                self.told[entry.player] = entry.notice.reason
            elif isinstance(entry, Claimed):
                del self.wallets[entry.player]
            elif isinstance(entry, Payout):
                self.wallets[entry.player] = entry.amount

        if draft.events:
            sent = wire.Update(
                table=self.state.id, seq=self.state.seq, at=self.now, events=draft.events
            )
            update = parse_server_message(wire.to_json(sent))
            self.view, self.events = apply_update(self.view, update), update.events
        assert self.view == self.public_view
        for row in self.ledger.rows:
            assert row.stack >= 0
            assert row.stack + row.on_felt == row.handed_out + row.net


class HouseTable(Room):
    """Everyone who is named has a bankroll, and has not sat down."""

    def __init__(self, *people, preset="online", number=1, bankroll=100_000, seed=0):
        self._place = USUAL_KINDS[preset], number
        super().__init__(seed=seed)
        self.wallets = dict.fromkeys(people, bankroll)

    def _open(self, _):
        return open_house_table(*self._place, self._context())
