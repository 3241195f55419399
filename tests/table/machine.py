"""A state machine: any commands and signals from anyone, in any order, under any rules.

`invariants.py` has what must hold after each step. At the end everyone walks away: no round may
stick, and each record must verify.
"""

import re
from collections import Counter
from contextlib import suppress
from functools import partial
from itertools import pairwise
from random import Random

from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
)

from holecard.game.verification import check_round
from holecard.node.storage import formats
from holecard.table import signals
from holecard.table.decide import GUEST_COMMANDS, HOST_COMMANDS
from holecard.table.timeouts import DAY, next_due
from holecard_protocol.errors import Refusal
from holecard_protocol.features import features_of
from holecard_protocol.rules import RuleChoice
from holecard_protocol.settings import Settings
from tests.table import any_input as given
from tests.table.any_input import PEOPLE
from tests.table.invariants import Audit
from tests.table.room import COMMANDS, HouseTable, Room

seeds = st.integers(0, 999_999)


class Table(RuleBasedStateMachine):
    def __init__(self, tally, **opening):
        super().__init__()
        self.tally, self.opening, self.room = tally, opening, None
        # Hypothesis repeats small numbers, and the tables would then play the same few rounds.
        self.salt = repr(opening.get("features"))

    def begin(self, room, seed):
        self.room, self.audit = room, Audit(room)
        for who in PEOPLE[:2]:
            self.attempt(who, "sit")
        self.play_a_round(seed)

    def step(self, take, sender=None):
        """Nothing is changed in place, so a refusal changes nothing."""
        room = self.room
        draft, held = room.draft, (room.state, room.holdings)
        before = stored(*held)
        with suppress(Refusal):
            take()
        assert stored(*held) == before
        if room.draft is not draft:
            self.audit.check(sender)
        return room.draft is not draft

    def attempt(self, who, kind, **fields):
        state, who = self.room.state, self.named(who)
        own = (turn.number for turn in state.turns if turn.seat in state.seats_of(who))
        known = {"round": state.round, "turn": next(own, state.turn)}
        fields |= {name: known[name] for name in known.keys() & COMMANDS[kind].model_fields}
        if "player" in fields:
            fields["player"] = self.named(fields["player"])
        sender = who if COMMANDS[kind] in GUEST_COMMANDS else None
        return self.step(lambda: self.room.do(who, kind, **fields), sender)

    def named(self, who):
        seats = self.room.state.seats
        if isinstance(who, str):
            return who
        return seat.player if (seat := seats[who % len(seats)]) else "nobody"

    @rule(who=given.anyone, command=given.commands(GUEST_COMMANDS))
    def guest_command(self, who, command):
        self.attempt(who, command[0], **command[1])

    @rule(command=given.commands(HOST_COMMANDS))
    def host_command(self, command):
        self.attempt(self.room.view.host or "host", command[0], **command[1])

    @rule(signal=given.any_signal)
    def signal(self, signal):
        if isinstance(signal, signals.Delivered):
            signal = signals.Delivered(self.room.state.outbox[:1])
        # Nothing happens at a closed table, so closing comes late.
        may_close = isinstance(signal, signals.OperatorCloses) or (
            isinstance(signal, signals.Rename) and signal.person.id == self.room.state.room.owner
        )
        if len(self.room.records) > 4 or not may_close:
            self.step(lambda: self.room.signal(signal))

    @precondition(lambda self: len(self.room.records) > 8)
    @rule(who=given.people)
    def close(self, who):
        self.attempt(who, "close_table")

    @rule(who=given.people, is_here=st.booleans(), as_screen=st.booleans())
    def come_or_go(self, who, is_here, as_screen):
        names = self.room.screens if as_screen else self.room.present
        names.update({who: who.title()}) if is_here else names.pop(who, None)

    @precondition(lambda self: next_due(self.room.state) < self.room.now + DAY)
    @rule(late_by=st.sampled_from([0, 2000, 6000]))
    def let_time_pass(self, late_by):
        self.step(lambda: self.room.wait(late_by))

    @rule(seed=seeds, moves=st.integers(0, 1))
    def have_an_outage(self, seed, moves):
        """A move may come before the node has restarted the clocks."""
        self.room.outage_at = self.room.now = self.room.now + 1
        for _ in range(moves):
            self.make_a_likely_move(self.dice(seed))
        if next_due(self.room.state) < self.room.now + DAY:
            self.let_time_pass(2000)

    @rule(seed=seeds)
    def play_on(self, seed):
        random = self.dice(seed)
        for _ in range(random.randint(1, 6)):
            self.make_a_likely_move(random)

    @rule(seed=seeds)
    def play_a_round(self, seed):
        random, played = self.dice(seed), len(self.room.records)
        for _ in range(40):
            if len(self.room.records) == played and not self.room.state.closed:
                self.make_a_likely_move(random)

    def dice(self, seed):
        return Random(f"{self.salt} {seed} {self.room.state.seq}")

    def make_a_likely_move(self, random):
        room, view = self.room, self.room.view
        waiting = [index for index, seat in enumerate(view.seats) if seat and not seat.ready]
        # So that each open decision has a deadline of its own.
        room.now += random.randrange(500)
        if view.paused:
            self.attempt(view.host, "resume")
        elif random.random() < 0.2:
            self.change_places(random)
        elif view.turns:
            turn = random.choice(view.turns)
            action = random.choice(turn.actions + ["split"] * 5 * ("split" in turn.actions))
            assert self.attempt(turn.seat, "act", action=action) or self.is_banned(turn.seat)
        elif view.offers:
            self.answer(random.choice(view.offers), random)
        elif view.phase == "settled" or next_due(room.state) <= room.now:
            self.step(room.wait)
        elif waiting:
            self.bet_behind(random)
            self.bet(view.seats[random.choice(waiting)].player.id, random)
        else:
            self.attempt(random.choice(PEOPLE), "sit")

    def is_banned(self, seat):
        return self.named(seat) in [person.id for person in self.room.state.room.banned]

    def change_places(self, random):
        seat, who = random.randrange(len(self.room.view.seats)), random.choice(PEOPLE)
        random.choice(
            [
                partial(self.attempt, seat, "sit"),
                partial(self.attempt, who, "sit", seat=seat),
                partial(self.attempt, who, "join_queue"),
                partial(self.attempt, seat, "leave_seat", seat=seat),
                partial(self.leave_a_seat_and_be_asked_for_the_rest, seat, who),
            ]
        )()

    def leave_a_seat_and_be_asked_for_the_rest(self, seat, newcomer):
        first, *rest = self.room.state.seats_of(self.named(seat)) or [seat]
        if rest and self.attempt(first, "leave_seat", seat=first):
            self.attempt(newcomer, "sit", seat=rest[-1])

    def answer(self, offer, random):
        even_money = offer.even_money and random.random() < 0.5
        answer = {
            "insurance": 0 if even_money else random.choice([0, offer.insurance_max]),
            "even_money": even_money,
            "surrender": offer.surrender and random.random() < 0.3,
        }
        self.attempt(offer.seat, "answer_offer", seat=offer.seat, **answer)

    def bet(self, who, random):
        rules = self.room.view.rules
        self.attempt(who, "rebuy")
        if rules.seats_per_player > 1 and random.random() < 0.4:
            self.attempt(who, "sit")
        own = self.room.state.seats_of(who)
        for seat in own if random.random() < 0.6 else own[:1]:
            beside = {kind: 100 for kind in rules.side_bets if random.random() < 0.6}
            amount = random.choice([rules.min_bet, 500, 1000])
            if not self.attempt(who, "bet", seat=seat, amount=amount, side_bets=beside):
                self.attempt(who, "bet", seat=seat, amount=rules.min_bet)
        if not self.attempt(who, "deal"):
            self.attempt(who, "leave_seat")

    def bet_behind(self, random):
        state = self.room.state
        for who in random.sample(PEOPLE, 3) if state.rules.bet_behind else ():
            if who not in state.players:
                seat, amount = random.choice(list(state.occupied()))[0], random.choice([500, 1500])
                self.attempt(who, "rebuy")
                self.attempt(who, "bet_behind", seat=seat, amount=amount)

    def teardown(self):
        """Everyone walks away. Time alone must end the round and free their seats."""
        if (room := self.room) is None:
            return
        room.present.clear()
        for _ in range(100):
            if next_due(room.state) - room.now < DAY and not room.state.closed:
                self.step(room.wait)
        assert not room.state.round_in_play
        assert all(seat is None or seat.bot for seat in room.view.seats)

        self.step(lambda: room.signal(signals.OperatorCloses()))
        assert not any(row.on_felt for row in room.ledger.rows)
        events = self.audit.events
        assert_each_turn_is_taken_once(events)
        seeds = {e.commitment: e.seed for e in events if e.type == "shoe_retired"}
        for record in room.records:
            seed = seeds[record.shoe.commitment]
            check_round(record, record.shoe.model_copy(update={"seed": seed}))
        self.tally.update(what_happened(room.records, events))
        self.tally.update(f"a night of season {night.season}" for night in room.nights)


class HostedRoom(Table):
    @initialize(data=st.data(), bots=st.integers(0, 1), seed=seeds)
    def open(self, data, bots, seed):
        narrower = dict(self.opening)
        rules = data.draw(given.rules_with(narrower.pop("features")))
        chosen = data.draw(given.settings_with(**narrower))
        self.begin(Room(rules=rules, bots=bots, seed=f"{self.salt} {seed}", **chosen), seed)


class ChangingRoom(HostedRoom):
    @rule(rules=given.any_rules, seed=seeds)
    def change_the_rules(self, rules, seed):
        self.play_on(seed)
        self.attempt(self.room.view.host, "change_table", rules=rules)
        self.play_a_round(seed)


class WeeklyRoom(HostedRoom):
    @rule(seed=seeds, with_the_season=st.booleans())
    def end_the_night(self, seed, with_the_season):
        self.play_on(seed)
        self.attempt(self.room.view.host, "end_night")
        if with_the_season:
            self.attempt(self.room.view.host, "new_season")
        self.play_a_round(seed)

    @rule(seed=seeds, lost=given.people, to=given.people)
    def lose_a_phone(self, seed, lost, to):
        self.play_on(seed)
        self.come_or_go(to, is_here=True, as_screen=False)
        self.come_or_go(lost, is_here=False, as_screen=False)
        had_played = any(row.player.id == lost and row.rounds for row in self.room.ledger.rows)
        if self.attempt(self.room.view.host, "give_row", player=lost, to=to):
            self.tally["a row given"] += had_played


class House(Table):
    @initialize(seed=seeds)
    def open(self, seed):
        kind = self.opening["kind"]
        self.begin(HouseTable(*PEOPLE, preset=kind, number=2, bankroll=2500, seed=seed), seed)


class RefittedHouse(House):
    @rule(rules=given.any_rules, seats=st.integers(1, 7))
    def the_sites_settings_change(self, rules, seats):
        rules = rules | {"bet_behind": False}  # The settings file refuses it for a house table.
        settings = Settings(listed=True, seats=seats)
        self.signal(signals.Refit("Refitted", 0, RuleChoice(**rules).resolve(), settings))


def stored(state, holdings):
    return formats.STATE.encode(state), [*map(formats.HOLDINGS.encode, holdings.pages)]


def assert_each_turn_is_taken_once(events):
    marks = {"turn_started": "(", "action_taken": ")"}
    for seat in range(7):
        own = (marks[e.type] for e in events if e.type in marks and e.seat == seat)
        assert re.fullmatch(r"(\(\))*", "".join(own))
    turns = [event.turn for event in events if event.type == "turn_started"]
    assert turns == sorted(set(turns))


def what_happened(records, events):
    """A feature is named for a round in which it made a difference."""
    seen = Counter(event.reason for event in events if event.type == "seat_left")
    features = [features_of(record.rules.resolve()) for record in records]
    seen["rounds"] = len(records)
    for before, after in pairwise(features):
        seen.update(f"{feature} turned on" for feature in after - before)
        seen.update(f"{feature} turned off" for feature in before - after)
    for record in records:
        seats = record.seats
        seen["format 1"] += record.format == 1
        seen["side_bets"] += any(seat.side_bets for seat in seats)
        seen["several_seats"] += len({seat.player for seat in seats}) < len(seats)
        seen["bet_behind"] += any(seat.behind for seat in seats)
        seen["at_once"] += bool(record.order) and record.order != sorted(record.order)
    return seen
