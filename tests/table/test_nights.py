import pytest

from holecard.table import nights
from tests.table.room import Room, refused


def play(room, cards="TS TH 9H KD 7D 9C"):
    """Ann wins $10, and Bob loses $10."""
    room.deal(cards, "ann", "bob")
    for who in ("ann", "bob"):
        room.act(who, "stand")


@pytest.fixture
def room():
    return Room("ann", "bob", "cat", pause_seconds=0)


def test_a_nights_end_keeps_the_result_and_starts_afresh(room):
    room.do("cat", "sit_out")
    play(room)
    room.do("bob", "leave_seat")
    room.bet("ann")
    room.do("host", "end_night")
    night = room.event("night_ended").night
    assert (night.season, night.number, night.at, night.winners[0].id) == (1, 1, room.now, "ann")
    assert [(row.rank, row.player.id, row.net) for row in night.rows] == [
        (1, "ann", 1000),
        (2, "bob", -1000),
    ]
    assert [(row.stack, row.net, row.rounds) for row in room.ledger.rows] == [(100_000, 0, 0)] * 2
    assert nights.night_csv(night).splitlines()[2] == "2,Bob,bob,person,1,-10.00"
    with refused("illegal_action", "Nobody has played"):
        room.do("host", "end_night")


@pytest.mark.parametrize("closing", [False, True])
def test_it_waits_for_the_round_in_play(closing):
    room = Room("ann", pause_seconds=0)
    room.deal("TS 9H KD 9C", "ann")
    room.do("host", "end_night")
    assert (room.view.hosting.ending_night, room.nights) == (True, [])
    if closing:
        room.do("host", "close_table")
    room.act("ann", "stand")
    assert [result.net for result in room.nights[0].results] == [1000]
    assert room.ledger.rows[0].net == (1000 if closing else 0)


def test_in_the_pause_after_a_round_it_is_at_once():
    room = Room("ann")
    room.deal("AS 9H KD 9C", "ann")
    assert "night_ended" in room.do("host", "end_night")
    assert (room.view.phase, room.seat("ann").stack) == ("settled", 100_000)


def test_a_season_adds_up_its_nights_and_equals_share_a_win():
    room = Room("ann", "bob", pause_seconds=0)
    for cards in ("TS TH 9H KD 7D 9C", "TS TH 9H KD KS 9C"):
        play(room, cards)
        room.do("host", "end_night")
    rows = nights.season_rows(room.nights[::-1])
    assert [(r.rank, r.player.id, r.net, r.nights, r.wins) for r in rows] == [
        (1, "ann", 2000, 2, 2),
        (2, "bob", 0, 2, 1),
    ]
    assert nights.season_csv(rows).splitlines()[1] == "1,Ann,ann,2,2,2,20.00"


def test_a_bot_is_ranked_but_wins_no_night_and_is_in_no_season():
    room = Room("ann", bots=1, pause_seconds=0)
    bot = room.view.seats[0].player.id
    room.deal("AS TH 9H KD 7D 9C", bot, "ann")
    room.act("ann", "stand")
    room.do("host", "end_night")
    night = room.event("night_ended").night
    assert (night.rows[0].bot, [each.id for each in night.winners]) == (True, ["ann"])
    assert [row.player.id for row in nights.season_rows(room.nights)] == ["ann"]


def test_a_full_season_asks_for_a_new_one(monkeypatch):
    monkeypatch.setattr(nights, "MAX_NIGHTS", 1)
    room = Room("ann", "bob", pause_seconds=0)
    with refused("illegal_action", "no night yet"):
        room.do("host", "new_season")
    play(room)
    room.do("host", "end_night")
    play(room)
    with refused("illegal_action", "Start a new season"):
        room.do("host", "end_night")
    room.do("host", "new_season")
    room.do("host", "end_night")
    assert [(night.season, night.number) for night in room.nights] == [(1, 1), (2, 1)]
