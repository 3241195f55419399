import csv

import pytest

from holecard import wire
from holecard.table.holdings import MAX_LEDGER_ROWS, Holding, Holdings
from holecard.table.ledger import ledger_of
from holecard.table.state import Account, Person
from holecard_protocol.text import MAX_NAME
from tests.table.room import Room, refused


def rows_of(ledger, **dialect):
    return list(csv.reader(ledger.csv.removeprefix("\ufeff").splitlines(), **dialect))


def test_the_ledger_counts_grants_rebuys_and_results_of_those_who_left_too():
    room = Room("ann", "bob", starting_stack=1000)
    room.deal("TS AH 9H 7D KC 9S", "ann", "bob")
    room.act("ann", "stand")
    room.do("ann", "rebuy")
    room.do("host", "grant_chips", player="bob", amount=250)
    room.do("bob", "leave_seat")
    assert [",".join(row) for row in rows_of(room.ledger)] == [
        "name,player,kind,seated,rounds,rebuys,handed_out,granted,rebought,stack,on_felt,net",
        "Bob,bob,person,no,1,0,12.50,2.50,0.00,27.50,0.00,15.00",
        "Ann,ann,person,yes,1,1,20.00,0.00,10.00,10.00,0.00,-10.00",
        "Total,,,,2,1,32.50,2.50,10.00,37.50,0.00,5.00",
    ]


@pytest.mark.parametrize("delimiter", [",", ";"])
@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "x;=1+1", 'x;"=1', "\uff1d1"])
def test_no_name_becomes_a_formula(name, delimiter):
    holdings = Holdings().with_holdings(Holding(Person("p", name), False, 0, Account()))
    cells = rows_of(ledger_of(Room().state, holdings), delimiter=delimiter)[1]
    assert not any(cell.startswith(tuple("=+-@\uff1d")) for cell in cells)


def room_that_many_have_left(count, name="Guest"):
    room = Room()
    account = Account(starting=1000, net=-100, rounds=1)
    people = [Person(f"{number:020}", name) for number in range(count)]
    room.holdings = Holdings().with_holdings(*(Holding(p, False, 900, account) for p in people))
    return room


def test_a_full_ledger_refuses_newcomers_and_forgets_nobody():
    room = room_that_many_have_left(MAX_LEDGER_ROWS - 1)
    room.do("ann", "join_queue")
    for who, command in [("bob", "sit"), ("bob", "join_queue"), ("host", "add_bot")]:
        with refused("table_full", "2,000 people have had chips"):
            room.do(who, command)
    room.wait()
    room.do(earliest := f"{0:020}", "sit")
    assert (room.seat(earliest).stack, len(room.ledger.rows)) == (900, MAX_LEDGER_ROWS)


def test_a_full_ledger_of_long_names_fits_the_mebibyte_that_websocket_libraries_take():
    room = room_that_many_have_left(MAX_LEDGER_ROWS, name="Ж" * MAX_NAME)
    assert len(wire.to_json(room.ledger)) < 2**20
