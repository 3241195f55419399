"""A house table: bankrolls, reservations, and the signals of the node's own upkeep."""

from holecard.table.seating import RESERVATION, unreserved_seats
from holecard.table.signals import (
    Arrival,
    Delivered,
    OperatorCloses,
    ReserveSeat,
    Rest,
    SeatNextInLine,
    Tick,
)
from holecard.table.timeouts import DAY, NEVER, next_due
from tests.table.room import HouseTable, refused


def test_a_bankroll_leaves_through_the_outbox_until_it_is_delivered():
    table = HouseTable("ann", bankroll=2500)
    table.do("ann", "sit")
    table.deal("AS 9H KD 7C", "ann")
    table.do("ann", "leave_seat")
    assert [(each.player, each.amount) for each in table.state.outbox] == [("ann", 4000)]
    table.signal(Delivered(table.state.outbox))
    assert (table.state.outbox, table.holdings) == ((), {})


def test_a_bankroll_that_is_elsewhere_gets_no_seat_and_loses_its_place():
    table = HouseTable("ann")
    with refused("already_seated", "another house table"):
        table.do("bob", "sit")
    table.do("ann", "join_queue")
    assert table.signal(SeatNextInLine("bob")) == []
    table.wallets.clear()
    table.wait()
    assert (table.view.queue, table.seat("ann"), table.told) == ([], None, {"ann": "lost_place"})


def test_a_reservation_counts_once_and_until_its_holder_sits_or_ten_seconds_pass():
    table = HouseTable("p0")
    for number in (0, *range(7)):
        table.signal(ReserveSeat(f"p{number}"))
    with refused("table_full"):
        table.signal(ReserveSeat("late"))
    table.do("p0", "sit")
    assert unreserved_seats(table.state, table.now + RESERVATION - 1) == 0
    assert unreserved_seats(table.state, table.now + RESERVATION) == 6


def test_a_table_rests_until_something_changes():
    table = HouseTable("ann")
    table.signal(Rest())
    table.signal(Tick())
    table.signal(Arrival(None))
    assert table.state.resting
    table.now += DAY + 1
    table.signal(Arrival(None))
    assert (table.state.resting, table.state.used_at) == (False, table.now)


def test_a_house_table_has_no_host_and_expires_only_once_closed():
    table = HouseTable("ann")
    with refused("forbidden", "no host"):
        table.do("ann", "close_table")
    assert next_due(table.state) == NEVER
    table.signal(OperatorCloses())
    assert table.signal(OperatorCloses()) == []
    assert next_due(table.state) == table.now + 60_000
