"""A house table whose kind has changed in the site's settings."""

from msgspec.structs import replace

from holecard.table.house import USUAL_KINDS, fitting_of
from holecard_protocol.rules import RuleChoice
from tests.table.room import HouseTable

ONLINE = USUAL_KINDS["online"]
DEARER = replace(ONLINE, rules=RuleChoice(min_bet=5000).resolve()).fitting(1)


def with_seats(seats):
    return replace(ONLINE, settings=ONLINE.settings.model_copy(update={"seats": seats})).fitting(1)


def test_a_table_that_is_in_line_is_left_alone():
    table = HouseTable("ann")
    before = table.state
    table.signal(ONLINE.fitting(1))
    assert table.state == before


def test_new_limits_return_a_bet_that_is_not_dealt():
    table = HouseTable("ann")
    table.do("ann", "sit")
    table.do("ann", "bet", round=table.state.round, amount=1000)
    table.signal(DEARER)
    assert (table.state.rules.min_bet, table.state.players["ann"].stack) == (5000, 100_000)


def test_the_round_in_play_keeps_its_rules_and_a_change_can_be_taken_back():
    table = HouseTable("ann")
    table.do("ann", "sit")
    table.deal("TS 9H 6D 7C", "ann")
    table.signal(DEARER)
    assert (table.state.rules, fitting_of(table.state)) == (ONLINE.rules, DEARER)
    table.signal(ONLINE.fitting(1))
    assert table.state.room.next_rules is None


def test_seats_go_only_once_nobody_sits_in_them():
    table = HouseTable("ann")
    table.do("ann", "sit", seat=4)
    table.signal(with_seats(2))
    assert len(table.state.seats) == table.state.settings.seats == 5
    table.do("ann", "leave_seat")
    table.signal(with_seats(2))
    assert fitting_of(table.state) == with_seats(2)
