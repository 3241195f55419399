import pytest

from holecard.tournament import decide
from holecard.tournament.opening import repeat_of
from holecard.tournament.progress import LATECOMERS_WAIT
from tests.table.room import refused
from tests.tournament.event import Event


def test_by_default_all_decide_at_once_with_no_coach_and_no_rebuys():
    seen = Event().seen_by("org")
    assert (seen.rules.turns, seen.settings.coach, seen.settings.rebuy) == ("at_once", False, False)
    assert (seen.name, seen.rounds, seen.final_rounds, seen.me) == (
        "Org's tournament",
        20,
        10,
        None,
    )


@pytest.mark.parametrize(
    "fields",
    [
        {"rules": {"seats_per_player": 2}},
        {"rules": {"bet_behind": True}},
        {"settings": {"rebuy": True}},
        {"settings": {"listed": True}},
        {"settings": {"rotate_rounds": 3}},
    ],
)
def test_what_a_tournament_cannot_have_is_named(fields):
    ((part, choice),) = fields.items()
    with refused("bad_message", f"^{part}.{next(iter(choice))}: "):
        Event(**fields)


@pytest.mark.parametrize(
    ("count", "sizes"),
    [(1, [1]), (7, [7]), (8, [4, 4]), (30, [6] * 5), (15, [5] * 3), (16, [6, 5, 5])],
)
def test_entrants_are_drawn_onto_the_fewest_tables_evenly(count, sizes):
    names = [f"p{number:02}" for number in range(count)]
    event = Event(*names)
    event.start()
    drawn = [table.order for table in event.tables.values()]
    assert [*map(len, drawn)] == sizes
    assert sorted(sum(drawn, [])) == names  # noqa: RUF017
    assert count < 15 or drawn[0] not in (names[: sizes[0]], names[:: len(sizes)])


def test_entering_twice_or_when_it_is_full_is_refused(monkeypatch):
    monkeypatch.setattr(decide, "MAX_ENTRANTS", 2)
    event = Event("ann")
    with refused("already_entered"):
        event.do("ann", "enter_tournament")
    with refused("table_full"):
        event.do("org", "enter_bots", count=2)


def test_an_entry_can_be_taken_back_only_before_the_start():
    event = Event("ann", "bob")
    event.do("bob", "leave_tournament")
    with refused("no_such_player"):
        event.do("bob", "leave_tournament")
    event.start()
    with refused("too_late", "has started"):
        event.do("ann", "leave_tournament")


def test_a_start_needs_an_organiser_and_an_entrant():
    with refused("illegal_action", "Nobody has entered"):
        Event().start()
    with refused("forbidden"):
        Event("ann").do("ann", "start_tournament")


def test_latecomers_share_a_new_table_until_some_table_is_half_way():
    event = Event("ann", rounds=4)
    first = event.start()
    first.play()
    event.do("bob", "enter_tournament")
    event.do("cat", "enter_tournament")
    assert event.seen_by("bob").my_table is None
    event.now += LATECOMERS_WAIT
    assert (sorted(event.table_of("bob").order), event.table_of("bob").view.round) == (
        ["bob", "cat"],
        1,
    )
    first.play()
    assert not event.seen_by("dan").may_enter
    with refused("too_late", "too late"):
        event.do("dan", "enter_tournament")


def test_bots_get_names_of_their_own():
    event = Event()
    event.do("org", "enter_bots", count=8)
    event.do("org", "enter_bots", count=9)
    assert len({row.player.name for row in event.seen_by("org").standings if row.bot}) == 17


def test_only_the_creator_names_co_organisers(monkeypatch):
    monkeypatch.setattr(decide, "MAX_ORGANISERS", 2)
    event = Event("ann", "bob")
    event.do("org", "name_organiser", player="ann")
    event.do("ann", "rename_entrant", player="ann", name="Annie")
    assert [each.name for each in event.seen_by("bob").organisers] == ["Org", "Annie"]
    for who, player, code in [
        ("ann", "bob", "forbidden"),
        ("org", "org", "illegal_action"),
        ("org", "bob", "illegal_action"),
        ("org", "stranger", "no_such_player"),
    ]:
        with refused(code):
            event.do(who, "name_organiser", player=player)
    event.do("org", "name_organiser", player="ann", organiser=False)
    with refused("forbidden"):
        event.do("ann", "start_tournament")


def test_someone_who_is_removed_stays_out_also_of_a_repeat(monkeypatch):
    monkeypatch.setattr(decide, "MAX_REMOVED", 1)
    event = Event("ann", "bob", "org")
    for player in ("bob", "org"):
        event.do("org", "remove_entrant", player=player)
    with refused("illegal_action", "removes 1 people at most"):
        event.do("org", "remove_entrant", player="ann")
    event.do("org", "enter_tournament")
    with refused("illegal_action", "not over"):
        repeat_of(event.state, "UNEXT2")
    event.do("org", "end_tournament")
    for type, fields in {"remove_entrant": {"player": "ann"}, "enter_bots": {}}.items():
        with refused("too_late", "is over"):
            event.do("org", type, **fields)
    event.state = repeat_of(event.state, "UNEXT2")
    assert [each.id for each in event.seen_by("ann").arrivals] == ["org", "ann"]
    with refused("banned"):
        event.do("bob", "enter_tournament")
