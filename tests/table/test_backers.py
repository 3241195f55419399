import pytest

from holecard.game.replay import replay
from holecard.table import backers
from holecard.table.holdings import MAX_LEDGER_ROWS, PAGE_ROWS
from holecard.table.seating import next_in_line
from holecard.table.view import backers_view, backing_view
from tests.table.room import Room, refused

BEHIND = {"bet_behind": True}
WIN, LOSS = "TS 9H KD 9C", "TS 9H 7D TC"


@pytest.fixture
def room():
    return Room("ann", rules=BEHIND, starting_stack=2000)


def back(room, who="fan", amount=500, seat=0):
    return room.do(who, "bet_behind", round=room.view.round, seat=seat, amount=amount)


def tally(room):
    return [(each.seat, each.count, each.total) for each in backers_view(room.state).seats]


def chips(room, who="fan"):
    (row,) = [row for row in room.ledger.rows if row.player.id == who]
    return row.stack, row.on_felt


def test_a_bet_behind_makes_no_update_and_is_replaced_or_taken_back(room):
    room.do("bob", "sit")
    assert back(room) == []
    back(room, "other", 300)
    assert (tally(room), chips(room)) == ([(0, 2, 800)], (1500, 500))
    back(room, amount=2000, seat=1)
    assert (tally(room), chips(room)) == ([(0, 1, 300), (1, 1, 2000)], (0, 2000))
    back(room, amount=0)
    assert (tally(room), chips(room)) == ([(0, 1, 300)], (2000, 0))


def test_a_turn_touches_no_backer_and_the_rounds_end_settles_them(room):
    back(room)
    back(room, "short", 1500)
    holdings = room.holdings
    room.deal("8H 8S 8D TC 9H AD", "ann")
    room.act("ann", "split")
    room.act("ann", "stand")
    assert room.holdings is holdings
    room.act("ann", "stand")
    assert (chips(room), chips(room, "short")) == ((2000, 0), (500, 0))
    told = backing_view(room.state, room.holdings["fan"])
    assert (told.round, told.seat, told.amount, told.wager, told.net) == (1, 0, 500, 1000, 0)
    (record,) = room.records
    assert [(b.player, b.stack, b.net) for b in record.seats[0].behind] == [
        ("fan", 2000, 0),
        ("short", 2000, -1500),
    ]
    assert replay(record).backers == [[(1000, 0), (1500, -1500)]]
    assert room.state.house_net == 1500


@pytest.mark.parametrize(
    ("who", "fields", "code", "words"),
    [
        ("ann", {}, "already_seated", "You have a seat"),
        ("fan", {"seat": 1}, "invalid_bet", "empty"),
        ("fan", {"amount": 50_100}, "invalid_bet", r"\$1 to \$500"),
        ("fan", {"amount": 2100}, "insufficient_chips", r"holds \$20"),
    ],
)
def test_a_bad_bet_behind_is_refused(room, who, fields, code, words):
    with refused(code, words):
        back(room, who, **fields)


def test_a_table_without_the_option_or_in_a_round_takes_none(room):
    with refused("invalid_bet", "no bets behind"):
        back(Room("ann"))
    back(room)
    room.deal(WIN, "ann")
    with refused("stale"):
        back(room, amount=0)


def test_a_table_takes_so_many_backers_who_may_still_change_their_bets(room, monkeypatch):
    monkeypatch.setattr(backers, "MAX_BACKERS", 1)
    back(room)
    with refused("table_full", "have bet behind"):
        back(room, "late")
    back(room, amount=600)


@pytest.mark.parametrize(
    "happening",
    [
        lambda room: (room.do("ann", "sit_out"), room.deal(WIN, "bob")),
        lambda room: room.do("ann", "leave_seat"),
        lambda room: room.do("host", "change_table", rules={"decks": 2}),
        lambda room: room.do("host", "ban_player", player="fan"),
        lambda room: room.do("host", "close_table"),
    ],
    ids=["not dealt in", "seat left", "new rules", "banned", "closed"],
)
def test_a_bet_that_is_not_dealt_returns(room, happening):
    room.do("bob", "sit")
    room.present["fan"] = "Fan"
    back(room)
    happening(room)
    assert (tally(room), chips(room)) == ([], (2000, 0))


def test_sitting_down_withdraws_an_undealt_bet_and_keeps_the_stack(room):
    back(room)
    room.deal(WIN, "ann")
    room.act("ann", "stand")
    room.wait()
    back(room)
    room.do("fan", "sit")
    assert (room.seat("fan").stack, tally(room), len(room.ledger.rows)) == (2500, [], 2)


def test_sitting_down_waits_out_a_dealt_bet(room):
    back(room)
    room.deal(WIN, "ann")
    assert room.do("fan", "sit", seat=4) == ["queue_changed"]
    assert next_in_line(room.state) is None
    room.act("ann", "stand")
    room.wait()
    assert (room.view.seats[4].player.id, room.view.seats[4].stack) == ("fan", 2500)


def test_a_backer_rebuys_as_a_seat_does(room):
    with refused("illegal_action", "under the minimum"):
        room.do("fan", "rebuy")
    back(room, amount=2000)
    with refused("illegal_action", "nothing on the felt"):
        room.do("fan", "rebuy")
    room.deal(LOSS, "ann")
    room.act("ann", "stand")
    room.do("fan", "rebuy")
    assert (chips(room), room.holdings["fan"].account.rebuys) == ((2000, 0), 1)


def test_a_host_gives_a_backer_chips_except_while_their_bet_is_in_play(room):
    back(room)
    room.do("host", "grant_chips", player="fan", amount=700)
    assert chips(room) == (2200, 500)
    room.deal(WIN, "ann")
    with refused("illegal_action", "in play"):
        room.do("host", "take_back_chips", player="fan", amount=700)


def test_one_bet_changes_one_page_however_many_people_have_chips(room):
    for number in range(2 * PAGE_ROWS + 1):
        back(room, f"fan{number}", 100)
    before = room.holdings
    back(room, f"fan{PAGE_ROWS}", 200)
    changed = room.holdings.pages_changed_since(before)
    assert (list(changed), len(before.pages)) == ([1], 3)
    assert list(room.holdings.players_changed_since(before)) == [f"fan{PAGE_ROWS}"]
    assert before.with_pages(changed) == room.holdings


def test_new_backers_leave_the_ledgers_last_rows_to_the_seats(room, monkeypatch):
    monkeypatch.setattr(backers, "ROWS_KEPT_FOR_SEATS", MAX_LEDGER_ROWS - 2)
    back(room)
    with refused("table_full", "ledger is full"):
        back(room, "late")
    back(room, amount=600)
    room.do("late", "sit")


def test_a_round_leaves_alone_those_who_have_chips_but_no_bet_behind():
    room = Room("ann", "bob", rules={"bet_behind": True})
    room.do("bob", "leave_seat")
    room.do("cat", "bet_behind", round=1, seat=0, amount=1000)
    room.deal("TS 9H KD 8C", "ann")
    room.act("ann", "stand")
    assert [room.holdings[who].account.net for who in ("bob", "cat")] == [0, 1000]
