"""House tables from the site's settings, and what a restart with other settings does to them."""

import pytest
from msgspec.structs import replace

from holecard.node.lobby.house import House
from holecard.node.site import Site
from holecard.table.house import USUAL_KINDS, Kind
from holecard_protocol.features import FEATURES
from holecard_protocol.refusals import Reason
from holecard_protocol.rules import RuleChoice
from tests.support.clock import ManualClock
from tests.support.server import serving
from tests.support.waiting import eventually

ONLINE, CASINO, PARTY = USUAL_KINDS.values()
HIGH = Kind("high", "High Rollers", 0, RuleChoice(preset="casino", min_bet=10_000).resolve())


def site_with(*kinds):
    return Site(house={kind.key: replace(kind, rank=rank) for rank, kind in enumerate(kinds)})


async def lobby(player):
    return [row.name for row in (await player.do("list_tables")).tables]


async def test_the_lobby_has_the_sites_kinds_in_its_order(guest):
    with serving(site=site_with(PARTY, HIGH, ONLINE)) as server:
        ann = await guest(server, features=list(FEATURES))
        assert await lobby(ann) == ["Party 1", "High Rollers 1", "Online 1"]
        row = (await ann.do("list_tables")).tables[1]
        assert (row.id, row.kind, row.rules) == ("HIGH1", "high", HIGH.rules)
        assert (await ann.do("find_table")).table == "PARTY1"
        assert (await ann.do("find_table", kind="high")).table == "HIGH1"
        assert await ann.reason("find_table", kind="casino") == "no_house_table"


@pytest.mark.parametrize(
    ("kinds", "preset", "found"),
    [
        ((PARTY, HIGH), None, "HIGH1"),
        ((PARTY, HIGH), "casino", "HIGH1"),
        ((HIGH, CASINO), "casino", "CASINO1"),
        ((ONLINE,), "casino", "no_such_table"),
        ((PARTY,), None, "unsupported_table"),
        ((), None, "no_such_table"),
    ],
)
async def test_a_client_of_the_first_release_is_sent_only_where_it_can_play(
    guest, kinds, preset, found
):
    with serving(site=site_with(*kinds)) as server:
        ann = await guest(server)
        reply = await ann.ask("find_table", preset=preset)
        assert (reply.code if reply.type == "error" else reply.table) == found
        assert ann.welcome.site.house_tables == bool(kinds)


async def leave_in_mid_hand(store_url, guest, clock):
    """With $10 on a 20 against 17."""
    with serving(store_url, clock=clock) as server:
        ann = await guest(server)
        await ann.sit_at("CASINO1")
        server.deck.stack("TS 9H KD 8C")
        await ann.ready()
        await ann.my_turn()
        await ann.close()
    return ann


async def test_a_changed_kind_takes_effect_after_the_hand_in_play(store_url, guest):
    ann = await leave_in_mid_hand(store_url, guest, clock := ManualClock())
    dearer = replace(HIGH, key="casino", name="Salon")
    with serving(store_url, clock=clock, site=site_with(dearer, ONLINE)) as server:
        ann = await guest(server, again=ann)
        assert await lobby(ann) == ["Salon 1", "Online 1"]
        await ann.do("join", table="CASINO1")
        assert ann.table.rules == CASINO.rules
        await ann.act("stand")
        clock.advance(5)
        await ann.until(lambda: ann.table.rules == HIGH.rules)
        assert ann.seat.stack == 101_000


async def test_a_dropped_kind_ends_its_hand_and_gives_the_bankroll_back(store_url, guest):
    ann = await leave_in_mid_hand(store_url, guest, clock := ManualClock())
    with serving(store_url, clock=clock, site=site_with(HIGH)) as server:
        ann = await guest(server, again=ann)
        assert await lobby(ann) == ["High Rollers 1"]
        await ann.do("join", table="CASINO1")
        await ann.act("stand")
        clock.advance(5)

        async def is_home():
            profile = await ann.do("get_profile")
            return (profile.seated_at, profile.bankroll) == (None, 101_000)

        await eventually(is_home)


async def test_a_dormant_table_of_a_dropped_kind_closes_when_a_link_wakes_it(store_url, guest):
    small = replace(ONLINE, settings=ONLINE.settings.model_copy(update={"seats": 1}))
    with serving(store_url, clock=(clock := ManualClock()), site=site_with(small)) as server:
        ann, ben = await guest(server), await guest(server)
        await ann.sit_at("ONLINE1")
        assert (await ben.do("find_table")).table == "ONLINE2"
        await ann.do("leave_seat")
        clock.advance(600)

        async def is_dormant():
            return await lobby(ben) == ["Online 1"]

        await eventually(is_dormant)
    with serving(store_url, clock=clock, site=site_with()) as server:
        ben = await guest(server, again=ben)
        await ben.do("join", table="ONLINE2")
        (detached,) = await ben.until(lambda: ben.received("detached"))
        assert detached.reason == "closed"


async def test_in_a_rolling_restart_nodes_do_not_undo_each_other(redis_url, guest):
    clock, renamed = ManualClock(), replace(ONLINE, name="Lounge")
    with serving(redis_url, clock=clock, site=site_with(ONLINE)) as old:
        clock.advance(1)
        with serving(redis_url, clock=clock, site=site_with(renamed, HIGH)) as new:
            for server in (old, new, old):
                server.call(server.node.house.supply())
            assert await lobby(await guest(old)) == ["Lounge 1", "High Rollers 1"]


async def test_a_node_starts_though_a_house_table_vanishes_under_it(guest, monkeypatch):
    faults, supply = [Reason.NO_SUCH_TABLE()], House.supply

    async def failing_once(house):
        if faults:
            raise faults.pop()
        await supply(house)

    monkeypatch.setattr(House, "supply", failing_once)
    with serving(site=site_with(ONLINE)) as server:
        assert (await (await guest(server)).do("find_table")).table == "ONLINE1"
