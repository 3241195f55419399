"""What holds after every step at a table, whatever its rules.

`Room` itself checks that every ledger row adds up, and that the events lead a client from one
snapshot to the next.
"""

import json
import re
from collections import Counter

from holecard import wire
from holecard.node.storage import formats
from holecard.table.holdings import Holdings
from holecard.table.state import Night
from holecard.table.view import backers_view, backing_view
from holecard_protocol.features import features_of
from tests.faults.nights import results, results_of

_FORMAT_1_KEYS = {
    "record": "format table round at rules cards seats dealer shoe",
    "seat": "bet stack insurance even_money actions seat player name bot hands net",
    "rules": "preset decks penetration dealer_hits_soft_17 blackjack_pays peek double_on "
    "double_after_split max_hands split_tens resplit_aces hit_split_aces surrender insurance "
    "min_bet max_bet",
}


class Audit:
    """Follows one room. `check` it after each step that was taken."""

    def __init__(self, room):
        self.events = []
        self._room = room
        self._state, self._holdings, self._view = room.state, room.holdings, room.view
        self._stored = Holdings()
        self._bankrolls = sum(room.wallets.values())
        self._paid_out = 0
        self._seated = []
        self._tonight, self._ledger = {}, room.ledger

    def check(self, sender=None):
        room = self._room
        if room.state.room.given_rows[len(self._state.room.given_rows) :]:
            self._check_given_row(room.state.room.given_rows[-1])
        for entry in room.draft.entries:
            if isinstance(entry, wire.RoundRecord):
                self._check_record(room.records[-1], json.loads(wire.to_json(entry)))
            elif isinstance(entry, Night):
                self._check_night(entry)
        self._chips_are_conserved()
        self._players_and_seats_agree()
        self._tallies_are_the_live_bets()
        self._changed_holdings_are_stored_and_told()
        self._nobody_waits_without_a_clock()
        self._each_player_has_one_turn_at_most()
        self._an_outage_costs_nobody_a_turn()
        self._no_secret_shows()
        self._only_the_longest_seated_gives_way()
        self._nobody_loses_their_last_seat_to_a_newcomer()
        if sender:
            self._other_players_turns_stand(sender)
        self.events += room.events
        self._ledger = room.ledger
        self._state, self._holdings, self._view = room.state, room.holdings, room.view

    def _check_record(self, record, stored):
        """Its replay is checked at the end, when its shoe's seed is known."""
        for player, (net, rounds) in results([record]).items():
            self._add_tonight(player, net, rounds)
        backers = [backer for seat in record.seats for backer in seat.behind]
        self._paid_out += sum(bettor.net for bettor in (*record.seats, *backers))
        bets = {h.person.id: (h.live_bet.seat, h.live_bet.amount) for h in _backers(self._holdings)}
        dealt = {seat.seat for seat in record.seats}
        assert {b.player: (seat.seat, b.bet) for seat in record.seats for b in seat.behind} == {
            player: bet for player, bet in bets.items() if bet[0] in dealt
        }
        # The night's end takes the backers' chips away with everyone else's.
        for backer in () if "night_ended" in self._room.kinds else backers:
            told = backing_view(self._room.state, self._room.holdings[backer.player])
            assert (told.round, told.amount, told.net) == (record.round, backer.bet, backer.net)
            assert told.stack == backer.stack + backer.net
            assert told.amount <= told.wager <= backer.stack

        assert record.format == (2 if features_of(record.rules.resolve()) else 1)
        if record.format == 1:
            parts = {"record": [stored], "seat": stored["seats"], "rules": [stored["rules"]]}
            for name, known in _FORMAT_1_KEYS.items():
                assert all(part.keys() <= set(known.split()) for part in parts[name])

    def _check_given_row(self, given):
        if given.lost in self._tonight:
            self._add_tonight(given.to.id, *self._tonight.pop(given.lost))
        assert all(row.player.id != given.lost for row in self._room.ledger.rows)

    def _add_tonight(self, player, net, rounds):
        so_far = self._tonight.get(player, (0, 0))
        self._tonight[player] = so_far[0] + net, so_far[1] + rounds

    def _check_night(self, night):
        room = self._room
        assert results_of(night) == self._tonight != {}
        if "round_ended" not in room.kinds:
            played = (row for row in self._ledger.rows if row.rounds)
            assert results_of(night) == {row.player.id: (row.net, row.rounds) for row in played}
        places = [(each.season, each.number) for each in room.nights]
        assert places == sorted(set(places))
        if not room.state.closed:
            self._tonight, self._paid_out = {}, 0
            stack = room.state.settings.starting_stack
            for row in room.ledger.rows:
                assert (row.stack, row.handed_out, row.rounds) == (stack, stack, 0)

    def _chips_are_conserved(self):
        room, state = self._room, self._room.state
        rows = room.ledger.rows
        held = sum(row.stack + row.on_felt for row in rows) + sum(room.wallets.values())
        in_this_round = sum(box.net for box in state.play.boxes) if state.round_in_play else 0
        if state.house:
            issued = self._bankrolls + state.rebought
        else:
            issued = sum(row.handed_out for row in rows)
        assert held + state.house_net - in_this_round == issued
        assert state.house_net == -self._paid_out

    def _players_and_seats_agree(self):
        state = self._room.state
        seats = Counter(seat.player for _, seat in state.occupied())
        assert seats.keys() == state.players.keys()
        assert max(seats.values(), default=0) <= state.rules.seats_per_player
        everyone = [*state.players, *self._room.holdings]
        assert len(everyone) == len(set(everyone))
        assert not any(person.id in state.players for person in state.queue)

    def _tallies_are_the_live_bets(self):
        state, counts, totals = self._room.state, Counter(), Counter()
        bets = [holding.live_bet for holding in _backers(self._room.holdings)]
        if state.phase == "settled":
            assert not bets
            return
        for bet in bets:
            assert state.rules.bet_behind
            assert bet.round == state.round
            assert state.play is None or state.is_in_a_hand(bet.seat)
            counts[bet.seat] += 1
            totals[bet.seat] += bet.amount
        tallies = {each.seat: (each.count, each.total) for each in backers_view(state).seats}
        assert tallies == {seat: (counts[seat], totals[seat]) for seat in counts}

    def _changed_holdings_are_stored_and_told(self):
        now, before, codec = self._room.holdings, self._holdings, formats.HOLDINGS
        pages = now.pages_changed_since(before).items()
        self._stored = self._stored.with_pages({n: codec.decode(codec.encode(p)) for n, p in pages})
        assert dict(self._stored) == dict(now)
        changed = {player for player in now if now[player] != before.get(player)}
        assert set(now.players_changed_since(before)) == changed

    def _nobody_waits_without_a_clock(self):
        state, view = self._room.state, self._room.view
        if state.paused or state.closed:
            return
        is_waiting = state.play or any(seat and seat.ready and not seat.bot for seat in view.seats)
        if state.tournament:
            is_waiting = not state.tournament.over
        assert bool(state.clock) == bool(is_waiting)
        assert len(view.turns) == len(state.play.decisions if state.play else ())

    def _each_player_has_one_turn_at_most(self):
        view = self._room.view
        deciding = [view.seats[turn.seat].player.id for turn in view.turns]
        assert len(deciding) == len(set(deciding))
        if view.rules.turns == "at_once":
            assert view.turn is None
        else:
            assert [turn.turn for turn in view.turns] == ([view.turn.turn] if view.turn else [])

    def _other_players_turns_stand(self, sender):
        for turn in self._view.turns:
            if self._view.seats[turn.seat].player.id != sender:
                assert turn in self._room.view.turns

    def _an_outage_costs_nobody_a_turn(self):
        before, players = self._state, self._room.state.players
        for turn in before.turns:
            id = before.seats[turn.seat].player
            if turn.clock.started_at < self._room.outage_at and id in players:
                assert players[id].missed_clocks <= before.players[id].missed_clocks

    def _no_secret_shows(self):
        room, state = self._room, self._room.state
        view = room.view.model_dump_json()
        text = view + "".join(sent.model_dump_json() for sent in (*room.events, *room.records[-1:]))
        assert state.shoe is None or state.shoe.seed.hex() not in text
        if state.round_in_play:
            hands = [hand for box in state.play.boxes for hand in box.hands]
            showing = [state.play.dealer[0], *(card for hand in hands for card in hand.cards)]
            assert sorted(re.findall(r'"([A2-9TJQK][SHDC])"', view)) == sorted(showing)
            assert "hole_revealed" not in room.kinds

    def _only_the_longest_seated_gives_way(self):
        state = self._room.state
        if gone := self._left_for("gave_way"):
            assert gone == self._seated[:1] == [state.queue[-1].id]
            assert state.settings.rotate_rounds
            assert state.phase == "betting"
            assert len(state.queue) > 1
        known = [player for player in self._seated if player in state.players]
        self._seated = known + [player for player in state.players if player not in known]

    def _nobody_loses_their_last_seat_to_a_newcomer(self):
        for player in self._left_for("made_room"):
            if not self._state.players[player].bot and self._state.is_staying(player):
                assert self._room.state.is_staying(player)

    def _left_for(self, reason):
        left = (e for e in self._room.events if e.type == "seat_left" and e.reason == reason)
        return [self._state.seats[event.seat].player for event in left]


def _backers(holdings):
    return [holding for holding in holdings.everyone() if holding.live_bet]
