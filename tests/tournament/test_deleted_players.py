"""A renamed or deleted player's tournaments."""

from holecard.table.signals import Rename
from holecard.table.state import Person
from holecard.tournament.opening import repeat_of
from holecard.tournament.renaming import renamed, without_player
from tests.tournament.event import Event


def delete(event, who):
    state = renamed(event.state, Person(who, "Someone"), ())
    event.state = without_player(state, who, event.now)
    event.direct()


def test_only_an_organisers_name_changes_the_title():
    event = Event("ann", "bob", name="Ann, Bob and Org")
    event.do("org", "name_organiser", player="bob")
    for who in ("ann", "bob"):
        event.state = renamed(event.state, Person(who, "X"), ())
    assert event.state.name == "Ann, X and Org"
    assert renamed(event.state, Person("bob", "X"), ("Bob",)) is event.state


def test_before_the_start_an_entry_goes_and_nobody_can_start_without_an_organiser():
    event = Event("ann", "bob")
    for who in ("ann", "stranger"):
        delete(event, who)
    assert (list(event.state.entrants), event.state.removed) == (["bob"], ())
    delete(event, "org")
    assert (event.state.stage, event.state.name) == ("over", "Someone's tournament")


def test_a_co_organiser_takes_over_and_the_deleted_players_seat_is_freed():
    event = Event("org", "ann")
    event.do("org", "name_organiser", player="ann")
    table = event.start()
    delete(event, "org")
    table.signal(Rename(Person("org", "Someone"), True, tournament_name=event.state.name))
    assert [each.id for each in event.state.organisers] == list(table.state.players) == ["ann"]
    assert table.view.name == "Someone's tournament · Table 1"
    assert table.view.tournament.name == "Someone's tournament"


def test_a_pause_ends_with_the_last_organiser():
    event = Event("ann")
    table = event.start()
    event.do("org", "pause_tournament")
    delete(event, "org")
    assert not table.view.paused


def test_final_standings_keep_the_row_and_a_repeat_leaves_it_out():
    event = Event("ann", "bob", rounds=1, final_rounds=0)
    event.start().play(ann=("w", 500))
    event.direct()
    for _ in range(2):
        delete(event, "ann")
    assert event.ranks == [(1, "ann", 1500), (2, "bob", 1000)]
    assert event.state.removed == ("ann",)
    assert list(repeat_of(event.state, "UAGAIN").entrants) == ["bob"]
