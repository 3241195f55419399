import pytest

from holecard.game.replay import replay
from holecard.table.signals import Arrival, OperatorCloses, OperatorRemoves
from holecard.table.timeouts import DAY, LONGEST_PAUSE, next_due
from holecard.tournament.standings import standings_csv
from holecard.tournament.view import TournamentView
from tests.table.room import person, refused
from tests.tournament.event import Event


def run_out(table):
    """Nobody does anything until the table is over."""
    while not table.view.tournament.over:
        table.wait()


@pytest.mark.parametrize("type", ["sit", "leave_seat", "sit_out", "rebuy", "join_queue", "pause"])
def test_seats_and_chips_are_not_the_players_to_change(type):
    table = Event("ann").start()
    with refused("forbidden", "tournament"):
        table.do("ann", type)


def test_whoever_has_not_bet_by_the_deadline_bets_the_minimum():
    table = Event("ann", "bob").start()
    assert table.view.deadline == table.now + 15_000
    table.bet("ann", 300)
    table.wait()
    assert sorted(bet.amount for bet in table.event("round_started").bets) == [100, 300]


def test_an_absent_player_is_not_waited_for_and_plays_on_when_they_return():
    table = Event("ann", "bob").start()
    table.deck.stack(*["TS TH 9H 8D 8S 9C"] * 2)
    table.ready("ann", 100)
    table.wait()
    table.act("ann", "stand")
    table.wait()
    assert table.seat("bob").sitting_out
    assert "round_started" in table.ready("ann", 100)
    assert "round_ended" in table.act("ann", "stand")
    assert table.seat("bob").sitting_out
    table.signal(Arrival(person("stranger")))
    table.signal(Arrival(person("bob")))
    assert "round_started" not in table.ready("ann", 100)


def test_a_tournament_that_everyone_has_left_lets_each_betting_clock_run_and_ends():
    event = Event("ann", "bob", rounds=5, final_rounds=3, settings={"starting_stack": 10_000})
    table = event.start()
    run_out(table)
    assert (len(table.records), table.now - event.now >= 5 * 15_000) == (5, True)
    final = event.table_of("ann")
    run_out(final)
    assert (len(final.records), final.now - event.now >= 6 * 15_000) == (3, True)
    assert (event.seen_by("ann").stage, event.seen_by("ann").my_table) == ("over", None)
    assert next_due(final.state) > final.now + 365 * DAY


def test_ranks_go_by_stack_and_then_by_the_rounds_that_those_who_are_out_lasted():
    event = Event("ann", "bob", "cat", "dan", "eve", rounds=3, final_rounds=0)
    table = event.start()
    table.play(dan=("l", 1000), bob=("w", 500), cat=("w", 500))
    assert (table.told["dan"], event.seen_by("dan").my_table) == ("out", None)
    table.play(eve=("l", 1000))
    table.play()
    assert event.ranks == [
        (1, "bob", 1500),
        (1, "cat", 1500),
        (3, "ann", 1000),
        (4, "eve", 0),
        (5, "dan", 0),
    ]
    assert (event.state.stage, table.view.tournament.over) == ("over", True)
    with refused("stale", "last round"):
        table.bet("ann")
    table.do("ann", "say", text="Well played")


def test_the_best_seven_meet_in_the_final_and_a_tie_goes_to_the_earlier_entrant():
    names = [f"p{number}" for number in range(9)]
    event = Event(*names, rounds=1, final_rounds=1)
    event.start()
    event.table_of("p8").play(p8=("w", 200))
    seen = event.seen_by("p6")
    assert (seen.final_line, seen.me.rank, seen.me.finalist, seen.tables_playing) == (
        1000,
        2,
        False,
        1,
    )
    next(table for table in event.tables.values() if not table.report.over).play()

    final = event.table_of("p8")
    assert final.order == ["p8", *names[:6]]
    assert {seat.stack for seat in final.view.seats} == {1000}
    final.play(p8=("l", 1000), p3=("w", 100))
    assert event.ranks[0] == (1, "p3", 1100)
    assert event.ranks[-3:] == [(7, "p8", 0), (8, "p6", 1000), (8, "p7", 1000)]
    assert event.seen_by("org").tables == ["UABCDET1", "UABCDET2", "UABCDEFINAL"]


def test_with_fewer_than_two_left_there_is_no_final():
    event = Event("ann", "bob", rounds=1)
    event.start().play(bob=("l", 1000))
    assert (event.seen_by("ann").stage, event.seen_by("ann").final_table) == ("over", None)


def test_in_the_final_bets_cards_and_records_go_from_a_button_that_moves():
    event = Event("ann", "bob", "cat", rounds=1, final_rounds=4)
    event.start().play()
    final = event.table_of("ann")
    with refused("not_your_turn", "Seat 2 is to bet"):
        final.bet("bob", 100)
    for _ in range(4):
        final.play(ann=("w", 100))
    assert [record.seats[0].player for record in final.records] == ["ann", "bob", "cat", "ann"]
    assert [seat.player for seat in final.records[1].seats] == ["bob", "cat", "ann"]
    assert [box.net for box in replay(final.records[1]).round.boxes] == [0, 0, 100]


def test_nobody_goes_first_twice_when_the_seat_with_the_button_is_removed():
    event = Event("ann", "bob", "cat", rounds=1, final_rounds=2)
    event.start().play()
    final = event.table_of("bob")
    event.do("org", "remove_entrant", player="ann")
    for _ in range(2):
        final.play()
    assert [record.seats[0].player for record in final.records] == ["bob", "cat"]


def test_no_round_starts_after_the_minutes_and_a_pause_does_not_count():
    event = Event("ann", minutes=1, final_rounds=0)
    table = event.start()
    event.do("org", "pause_tournament")
    assert (table.view.paused, table.view.deadline) == (True, None)
    event.now += 600_000
    event.do("org", "pause_tournament", paused=False)
    table.play()
    table.now = event.now = event.now + 60_000
    assert not event.seen_by("bob").may_enter
    table.bet("ann", 500)
    assert (event.ranks, len(table.records)) == ([(1, "ann", 1000)], 1)
    assert (event.state.stage, table.seat("ann").stack) == ("over", 1000)


def test_a_pause_ends_after_an_hour_by_the_tournaments_clock_alone():
    event = Event("ann")
    with refused("illegal_action", "not started"):
        event.do("org", "pause_tournament")
    table = event.start()
    event.do("org", "pause_tournament")
    assert next_due(table.state) > table.now + LONGEST_PAUSE
    event.now += LONGEST_PAUSE
    assert (event.seen_by("ann").paused_at, table.view.paused) == (None, False)


def test_a_table_leaves_a_pause_that_the_tournament_has_lost():
    event = Event("ann")
    table, before = event.start(), event.state
    event.do("org", "pause_tournament")
    event.state = before
    event.direct()
    assert not table.view.paused


@pytest.mark.parametrize(("play_final", "stage"), [(False, "over"), (True, "final")])
def test_ending_early_lets_the_round_in_play_finish(play_final, stage):
    event = Event("ann", "bob")
    table = event.start()
    table.deck.stack("TS TH 9H KD KS 9C")
    for who in table.order:
        table.ready(who, 100)
    for _ in range(2):
        event.do("org", "end_tournament", play_final=play_final)
    assert (event.seen_by("org").ending, event.seen_by("org").may_enter) == (True, False)
    for who in table.order:
        table.act(who, "stand")
    assert (event.seen_by("org").stage, table.report.scores["ann"].stack) == (stage, 1100)


def test_a_rename_and_a_removal_reach_the_table():
    event = Event("ann", "bob")
    table = event.start()
    event.do("org", "rename_entrant", player="ann", name="=Annie")
    event.do("org", "remove_entrant", player="bob")
    table.signal(Arrival(person("ann")))
    table.do("ann", "say", text="Hello")
    assert (table.draft.entries[0].player.name, table.order) == ("=Annie", ["ann"])
    rows = standings_csv(event.seen_by("org").standings).splitlines()
    assert rows[1:] == ["1,'=Annie,ann,person,no,0,10.00,UABCDET1"]


def test_someone_who_is_removed_in_a_hand_is_told_once():
    event = Event("ann", "bob")
    table = event.start()
    table.deck.stack("TS TH 9H KD KS 9C")
    for who in table.order:
        table.ready(who, 100)
    event.do("org", "remove_entrant", player="bob")
    assert table.told.pop("bob") == "removed"
    event.do("org", "rename_entrant", player="ann", name="Annie")
    assert table.told == {}


def test_a_table_that_the_operator_closes_does_not_hold_up_the_tournament():
    event = Event("ann", final_rounds=0)
    event.start().signal(OperatorCloses())
    assert event.seen_by("ann").stage == "over"


def test_the_standings_come_in_pages_whatever_clients_ask_for():
    event = Event()
    event.do("org", "enter_bots", count=130)
    first, second = event.seen_by("org"), event.seen_by("org", start=100)
    assert (len(first.standings), first.cursor, len(second.standings), second.cursor) == (
        100,
        "100",
        30,
        None,
    )
    shown = TournamentView(event.state, {}, 0)
    assert len({shown.page(start % 120, 1) for start in range(240)}) == 120
    assert shown.page(0, 1) is shown.page(0, 1)


def test_a_ban_from_the_site_frees_no_tournament_seat():
    table = Event("ann", "bob").start()
    assert table.signal(OperatorRemoves(person("ann"))) == []
    assert table.seat("ann")
