import pytest

from tests.table.room import Room, refused


@pytest.fixture
def room():
    """Both have a 5 against a 9, and the next cards are a 2 and a 3."""
    room = Room("ann", "bob", rules={"turns": "at_once"})
    room.deal("2S 2H 9H 3S 3H 9C 2D 3D", "ann", "bob")
    return room


def test_everyone_has_a_turn_and_the_table_has_none(room):
    assert [(turn.turn, turn.seat) for turn in room.view.turns] == [(1, 0), (2, 1)]
    assert (room.view.turn, room.view.deadline) == (None, None)


def test_the_first_to_decide_draws_first_and_leaves_the_others_turn_alone(room):
    anns = room.view.turns[0]
    room.now += 5000
    room.act("bob", "hit")
    assert (room.event("card_dealt").card, room.view.turns[0]) == ("2D", anns)
    assert room.view.turns[1].deadline > anns.deadline
    room.act("ann", "stand")
    assert "round_ended" in room.act("bob", "stand")
    assert room.records[0].order == [1, 0, 1]


def test_a_turn_that_is_over_or_someone_elses_is_refused(room):
    room.act("ann", "hit")
    with refused("stale"):
        room.do("ann", "act", turn=1, action="hit")
    with refused("not_your_turn", "seat 1"):
        room.do("ann", "act", turn=2, action="hit")


def test_only_the_clock_that_ran_out_stands_a_hand(room):
    room.now += 5000
    room.act("bob", "hit")
    room.wait()
    assert (room.event("action_taken").seat, room.told) == (0, {"ann": "timed_out"})
    assert [turn.seat for turn in room.view.turns] == [1]


def test_a_pause_stops_every_clock_and_they_all_start_again_under_the_same_turns(room):
    room.do("host", "pause")
    assert [turn.deadline for turn in room.view.turns] == [None, None]
    room.now += 60_000
    room.do("host", "resume")
    assert [(t.turn, t.deadline - room.now) for t in room.view.turns] == [(1, 20_000), (2, 20_000)]


def test_an_outage_restarts_every_open_decision(room):
    room.outage_at = room.now + 1
    assert room.wait() == ["turns_restarted"]
    assert [turn.deadline - room.now for turn in room.view.turns] == [20_000, 20_000]


def test_one_players_seats_go_in_order_around_anothers():
    room = Room("ann", "bob", "ann", rules={"turns": "at_once", "seats_per_player": 2})
    room.bet("ann", seat=2)
    room.deal("TS TH TD 9H 6S 6H 6D 9C", "ann", "bob")
    assert [turn.seat for turn in room.view.turns] == [0, 1]
    room.act("ann", "stand")
    assert [turn.seat for turn in room.view.turns] == [1, 2]


def test_an_outage_counts_though_a_clock_from_after_it_runs_out_first(room):
    room.outage_at, room.now = room.now + 100, room.now + 200
    room.act("bob", "hit")
    assert room.view.turns[1].deadline < room.view.turns[0].deadline
    assert room.wait() == ["turns_restarted"]
