import pytest

from holecard.table.signals import Tick
from holecard.table.timeouts import next_due
from tests.table.room import Room

TWO_NINETEENS = "TS TH 9H 9D 9C 9S"


def test_someone_alone_is_never_hurried():
    room = Room("ann")
    room.bet("ann")
    assert room.view.deadline is None


def test_the_betting_clock_starts_at_the_first_deal_and_deals_the_bets_in_the_circles():
    room = Room("ann", "bob", "cat")
    room.bet("bob", 500)
    room.ready("ann")
    assert room.view.deadline == room.now + 15_000
    room.wait()
    assert [(bet.seat, bet.amount) for bet in room.event("round_started").bets] == [
        (0, 1000),
        (1, 500),
    ]


def test_the_betting_clock_stops_when_the_only_ready_person_leaves():
    room = Room("ann", "bob")
    room.ready("ann")
    room.do("ann", "leave_seat")
    assert room.view.deadline is None


def test_a_bots_deal_starts_no_clock():
    room = Room("ann", bots=1)
    room.ready(room.view.seats[0].player.id)
    assert room.view.deadline is None


def test_a_deadline_includes_the_time_to_show_the_cards():
    room = Room("ann", "bob")
    room.deal(TWO_NINETEENS, "ann", "bob")
    assert room.view.deadline == room.now + 20_000 + 6 * 120 + 280


def test_nothing_happens_before_the_deadline():
    room = Room("ann")
    room.deal("TS 9H 9D 9C", "ann")
    room.now = room.view.deadline - 1
    assert room.signal(Tick()) == []


def test_a_time_out_declines_an_offer_and_stands_a_hand():
    room = Room("ann")
    room.deal("TS AH 9D 7C", "ann")
    room.wait()
    assert (room.event("offer_answered").auto, room.event("offer_answered").insurance) == (True, 0)
    room.wait()
    assert (room.event("action_taken").auto, room.event("action_taken").action) == (True, "stand")
    assert room.records[0].seats[0].actions == ["stand"]


def test_two_missed_clocks_in_a_row_sit_a_seat_out_until_its_next_bet():
    room = Room("ann", "bob", pause_seconds=0)
    for _ in range(2):
        room.deal("AS 9H KD 7C", "ann")
        room.wait()
    assert room.seat("bob").sitting_out
    assert "round_started" in room.deal("AS 9H KD 7C", "ann")
    room.bet("bob")
    assert not room.seat("bob").sitting_out


def test_a_decision_between_two_missed_clocks_clears_the_count():
    room = Room("ann")
    room.deal("8S AH 8D 7C 2S 3S", "ann")
    room.wait()
    room.act("ann", "split")
    room.wait()
    assert not room.seat("ann").sitting_out


def test_a_seat_that_has_missed_two_clocks_is_not_waited_for_on_its_other_hands():
    room = Room("ann", rules={"max_hands": 4})
    room.deal("8S 7H 8D TC 8H 2S 3S 4S", "ann")
    room.act("ann", "split")
    room.act("ann", "split")
    room.wait()
    kinds = room.wait()
    assert (kinds.count("turn_started"), kinds.count("action_taken")) == (1, 2)
    assert room.view.phase == "settled"


def test_no_timer_shows_no_deadline_and_times_out_after_ten_minutes():
    room = Room("ann", turn_seconds=0)
    room.deal("TS 9H 9D 9C", "ann")
    began = room.now
    assert room.view.deadline is None
    assert "round_ended" in room.wait()
    assert 600_000 <= room.now - began < 602_000


def test_a_deadline_long_overdue_starts_again_in_full_each_time():
    room = Room("ann")
    room.deal("TS 9H 9D 9C", "ann")
    for late_by in (5001, 60_000):
        assert room.wait(late_by) == ["deadline_changed"]
        assert room.view.deadline == room.now + 20_000
    assert "action_taken" in room.wait()


@pytest.mark.parametrize("cards", ["TS 9H 9D 9C", "TS AH 9D 7C"], ids=["turn", "offer"])
def test_each_outage_gives_one_full_clock_however_much_was_left(cards):
    room = Room("ann")
    room.deal(cards, "ann")
    for _ in range(2):
        room.outage_at = room.now = room.now + 14_000
        assert room.signal(Tick()) == ["deadline_changed"]
        assert room.view.deadline == room.now + 20_000
        room.now += 1
        assert room.signal(Tick()) == []


def test_an_outage_does_not_lengthen_the_pause_between_rounds():
    room = Room("ann")
    room.deal("AS 9H KD 7C", "ann")
    room.outage_at = room.now + 1
    assert "betting_opened" in room.wait()


def test_a_pause_is_not_ended_before_its_hour():
    room = Room("ann")
    room.do("host", "pause")
    assert room.signal(Tick()) == []


def test_a_deadline_five_seconds_overdue_is_no_outage():
    room = Room("ann")
    room.deal("TS 9H 9D 9C", "ann")
    assert "action_taken" in room.wait(late_by=5000)


def test_betting_opens_after_the_pause():
    room = Room("ann")
    room.deal("AS 9H KD 7C", "ann")
    assert room.view.phase == "settled"
    room.wait()
    assert (room.view.phase, room.view.round, room.view.deadline) == ("betting", 2, None)


def test_a_seat_idle_for_ten_minutes_is_freed_and_loses_no_chips():
    room = Room("ann")
    room.bet("ann")
    assert next_due(room.state) == room.now + 600_000
    room.wait()
    assert room.event("seat_left").reason == "idle"
    assert room.holdings["ann"].stack == 100_000


def test_a_listed_room_that_nobody_uses_leaves_the_lobby_unless_someone_is_there():
    room = Room(listed=True)
    room.wait()
    assert not room.state.dormant
    room.present.clear()
    room.wait()
    assert room.state.dormant


def test_the_longest_pause_between_rounds_frees_no_seat():
    room = Room("ann", pause_seconds=600)
    room.deal("AS 9H KD 7C", "ann")
    room.wait()
    assert (room.view.phase, room.seat("ann").stack) == ("betting", 101_500)


def test_a_player_who_chose_to_sit_out_is_not_told_that_the_clock_did_it():
    room = Room("ann", turn_seconds=20)
    room.deal("TS AH 7D 8C", "ann")
    room.do("ann", "sit_out")
    room.wait()
    room.wait()
    assert (room.state.players["ann"].missed_clocks, room.told) == (2, {"ann": "timed_out"})
