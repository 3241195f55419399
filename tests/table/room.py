"""A table without a node. Every step checks what must always hold."""

import random

import pytest

from holecard.node.codec import encode
from holecard.node.live.notices import read_state
from holecard.table.decide import decide, react
from holecard.table.draft import Context
from holecard.table.ledger import after_moves, ledger_of
from holecard.table.opening import open_room
from holecard.table.seating import next_in_line
from holecard.table.signals import SeatNextInLine, Tick
from holecard.table.state import Person
from holecard.table.timeouts import next_due
from holecard.table.view import table_view
from holecard_client.view import apply_update
from holecard_protocol.commands import Command, CreateTable
from holecard_protocol.errors import Refusal
from holecard_protocol.messages import Update
from holecard_protocol.parsing import models_by_type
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
        self.departed = {}
        self.events = []
        """Of the last step."""
        self.records = []
        self.draft = None
        self._random = random.Random(seed)
        command = CreateTable(id="1", rules=rules, settings=settings, bots=bots)
        self.state = open_room("ROOM", person("host"), command, self._context())
        self.view = table_view(self.state)
        for name in seated:
            self.do(name, "sit")

    def do(self, who, type, **fields):
        command = COMMANDS[type](id="1", **fields)
        self._take(decide(self.state, person(who), command, self._context(who)))
        return self.kinds

    def signal(self, signal, purse_of=None):
        self.events = []
        if draft := react(self.state, signal, self._context(purse_of)):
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
        return self.do(who, "act", turn=self.state.turn, action=action)

    def answer(self, who, **choices):
        return self.do(who, "answer_offer", round=self.view.round, **choices)

    def wait(self, late_by=0):
        """Lets time pass until the next thing is due, and does it."""
        self.now = max(self.now, next_due(self.state)) + late_by
        if waiting := next_in_line(self.state):
            return self.signal(SeatNextInLine(waiting.id), waiting.id)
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
        return ledger_of(self.state, self.departed)

    def _context(self, who=None):
        return Context(
            self.now,
            lambda: self._random.randbytes(32),
            self.deck,
            self.present,
            {},
            {},
            self.departed.get(who),
        )

    def _take(self, draft):
        assert draft.state.seq == self.state.seq + bool(draft.events)
        self.draft, self.events = draft, draft.events
        self.state = read_state(encode(draft.state))
        assert self.state == draft.state
        self.departed = after_moves(self.departed, draft.arrival, draft.departures)
        self.records += [draft.record] if draft.record else []

        if draft.events:
            update = Update(table="ROOM", seq=self.state.seq, at=self.now, events=draft.events)
            self.view = apply_update(self.view, update)
        assert self.view == table_view(self.state)
        for row in self.ledger.rows:
            assert row.stack >= 0
            assert row.stack + row.on_felt == row.handed_out + row.net
