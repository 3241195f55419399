"""The table's state machine at a tournament's tables, with any orders from the organisers."""

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import initialize, precondition, rule

from holecard.table.signals import Orders
from holecard.table.state import Person
from tests.table import any_input as given
from tests.table.invariants import Audit
from tests.table.machine import Table, seeds
from tests.table.test_properties import run
from tests.tournament.event import Event

pytestmark = pytest.mark.no_cover

ROUNDS = 12


class TournamentTable(Table):
    @initialize(data=st.data(), bots=st.integers(0, 2), seed=seeds)
    def open(self, data, bots, seed):
        rules = data.draw(given.rules_with({"side_bets", "at_once"}))
        settings = data.draw(given.settings_with(seats=[7], rebuy=[False], listed=[False]))
        settings["rotate_rounds"] = 0
        event = Event(
            *given.PEOPLE[:4], rules=rules, settings=settings, rounds=ROUNDS, final_rounds=ROUNDS
        )
        if bots:
            event.do("org", "enter_bots", count=bots)
        self.room = event.start()
        if self.opening["stage"] == "final":
            event.do("org", "end_tournament", play_final=True)
            self.room = event.table_of("ann")
        self.audit = Audit(self.room)
        self.play_a_round(seed)

    @rule(paused=st.booleans(), removed=st.none() | given.people, name=st.sampled_from("AB"))
    def give_orders(self, paused, removed, name):
        self.order(paused=paused, removed=removed, name=name)

    @precondition(lambda self: len(self.room.records) > 6)
    @rule()
    def end_early(self):
        self.order(stop=True)

    def order(self, *, paused=False, stop=False, removed=None, name=""):
        state = self.room.state
        staying = (id for id in state.players if id != removed and state.is_staying(id))
        people = tuple(Person(id, f"{id}{name}") for id in staying)
        part = state.tournament
        orders = Orders(part.orders + 1, people, None, paused, stop or part.stopping)
        self.step(lambda: self.room.signal(orders))

    def make_a_likely_move(self, random):
        view = self.room.view
        if view.tournament.over:
            return
        if view.paused:
            self.order()
        elif view.phase == "betting" and random.random() < 0.2:
            self.step(self.room.wait)
        else:
            super().make_a_likely_move(random)

    def teardown(self):
        """Time alone must end it, and its last report must be what the records say."""
        if (room := self.room) is None:
            return
        self.order()
        for _ in range(30 * ROUNDS):
            if not room.view.tournament.over:
                self.step(room.wait)
        assert room.report.over
        assert not any(row.on_felt for row in room.ledger.rows)
        for id, score in room.report.scores.items():
            nets = [seat.net for each in room.records for seat in each.seats if seat.player == id]
            assert (score.stack, score.rounds) == (
                room.state.settings.starting_stack + sum(nets),
                len(nets),
            )
            assert id not in room.state.players or len(nets) == len(room.records)
        self.tally.update(e.reason for e in self.audit.events if e.type == "seat_left")
        self.tally["every round"] += len(room.records) == ROUNDS


@pytest.mark.parametrize("stage", ["qualifying", "final"])
def test_no_input_sticks_a_table_or_falsifies_its_report(stage):
    assert run(TournamentTable, 8, stage=stage).keys() >= {"out", "removed", "every round"}
