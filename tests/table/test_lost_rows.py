"""A host gives a lost player's row to their new self."""

from unittest.mock import patch

import pytest

from holecard.table.nights import as_given
from holecard.table.state import GivenRow, Night, NightResult
from tests.table.room import Room, person, refused

WIN, LOSS = "TS 9H TD 9C", "TS TH 8D TC"


def play(room, who, cards, amount):
    room.deck.stack(cards)
    room.ready(who, amount)
    room.act(who, "stand")


def rows(room):
    return {r.player.id: (r.stack, r.handed_out, r.net, r.rounds) for r in room.ledger.rows}


def after_a_lost_phone(cards=WIN, amount=20_000, **options):
    """Old has played a round and still has the seat. New has come in."""
    room = Room("old", pause_seconds=0, **options)
    play(room, "old", cards, amount)
    del room.present["old"]
    room.present["new"] = "New"
    return room


def test_the_row_moves_with_its_chips_and_the_seat_is_freed():
    room = after_a_lost_phone()
    room.bet("old", 5000)
    room.do("host", "give_row", player="old", to="new")
    acts = [(e.action, e.player.id, e.amount) for e in room.events if e.type == "host_acted"]
    assert acts == [("give_row", "old", None), ("got_row", "new", 120_000)]
    assert rows(room) == {"new": (120_000, 100_000, 20_000, 1)}
    assert room.seat("old") is None
    room.do("new", "sit")
    assert room.seat("new").stack == 120_000


def test_a_new_self_who_has_played_keeps_both_results_and_one_starting_stack():
    room = after_a_lost_phone()
    room.do("old", "sit_out")
    room.do("new", "sit")
    play(room, "new", LOSS, 3000)
    room.bet("new", 1000)
    room.do("host", "give_row", player="old", to="new")
    assert rows(room) == {"new": (116_000, 100_000, 17_000, 2)}
    assert (room.event("chips_added").amount, room.seat("new").bet) == (20_000, 1000)


def test_what_was_lost_of_the_second_starting_stack_stays_handed_out():
    room = after_a_lost_phone(LOSS, 4000, starting_stack=5000)
    room.do("old", "sit_out")
    room.do("new", "sit")
    play(room, "new", LOSS, 3000)
    room.do("host", "give_row", player="old", to="new")
    assert rows(room) == {"new": (0, 7000, -7000, 2)}


@pytest.mark.parametrize("in_play", ["old", "new"])
@pytest.mark.parametrize("how", ["seat", "behind"])
def test_it_waits_for_a_bet_in_play(in_play, how):
    room = after_a_lost_phone(rules={"bet_behind": True})
    room.do("old", "leave_seat")
    room.do(bettor := in_play if how == "seat" else "host", "sit")
    if how == "behind":
        room.do(in_play, "bet_behind", round=room.view.round, seat=0, amount=1000)
    room.deal(WIN, bettor)
    with refused("illegal_action", "bet in play"):
        room.do("host", "give_row", player="old", to="new")


def test_only_a_person_who_has_gone_gives_and_only_one_who_is_here_gets():
    room = after_a_lost_phone()
    room.do("host", "add_bot")
    for lost, to in ("nobody", "new"), (list(room.state.players)[-1], "new"), ("old", "nobody"):
        with refused("no_such_player"):
            room.do("host", "give_row", player=lost, to=to)
    room.present["old"] = "Old"
    with refused("illegal_action", "still in the room"):
        room.do("host", "give_row", player="old", to="new")


def test_a_co_host_needs_full_powers_and_takes_no_row_for_themselves_nor_the_owners():
    room = after_a_lost_phone(stand_in="limited")
    room.present["cat"] = "Cat"
    room.do("host", "sit")
    room.do("host", "name_co_host", player="cat")
    with refused("forbidden"):
        room.do("cat", "give_row", player="old", to="new")
    room.do("host", "change_table", settings={"stand_in": "full"})
    del room.present["host"]
    for lost, to in ("old", "cat"), ("host", "new"):
        with refused("forbidden"):
            room.do("cat", "give_row", player=lost, to=to)
    room.do("cat", "give_row", player="old", to="new")


def test_a_room_gives_only_so_many_rows():
    room = after_a_lost_phone()
    with patch("holecard.table.lost_rows.MAX_GIVEN_ROWS", 0), refused("illegal_action", "at most"):
        room.do("host", "give_row", player="old", to="new")


def test_past_nights_follow_a_chain_of_rows_and_later_nights_do_not():
    def results(season, number):
        played = tuple(NightResult(person(who), False, net, 2) for who, net in nets.items())
        night = as_given(Night(season, number, 0, played), given)
        return {each.person.id: (each.net, each.rounds) for each in night.results}

    nets = {"old": 500, "new": -200, "bob": 100}
    given = [GivenRow(lost, person(to), 2, 3) for lost, to in [("old", "new"), ("new", "newer")]]
    given.append(GivenRow("absent", person("bob"), 2, 3))
    assert results(1, 9) == results(2, 3) == {"newer": (300, 4), "bob": (100, 2)}
    assert results(2, 4) == {who: (net, 2) for who, net in nets.items()}
