import csv

import pytest

from holecard.table.ledger import MAX_REMEMBERED, Holding, after_moves, ledger_of
from holecard.table.state import Account, Person
from tests.table.room import Room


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
    departed = {"p": Holding(Person("p", name), False, 0, Account())}
    cells = rows_of(ledger_of(Room().state, departed), delimiter=delimiter)[1]
    assert not any(cell.startswith(tuple("=+-@\uff1d")) for cell in cells)


def test_the_oldest_are_merged_so_that_a_capped_ledger_still_adds_up():
    account = Account(starting=1000, net=-100, rounds=1)
    visitors = [Holding(Person(str(n), "Guest"), False, 900, account) for n in range(600)]
    rows = ledger_of(Room().state, after_moves({}, None, visitors)).rows
    assert len(rows) == MAX_REMEMBERED
    assert (sum(row.stack for row in rows), sum(row.net for row in rows)) == (540_000, -60_000)
