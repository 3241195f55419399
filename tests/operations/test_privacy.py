"""The operator renames, exports and deletes a player, beside running servers."""

import asyncio

import pytest

from holecard.node.privacy.renamings import LEASE
from holecard.node.storage.keys import PlayerKeys
from holecard.store.interface import Commit
from tests.operations.test_moderation import (  # noqa: F401
    Site,
    _log_level_is_put_back,
    hello_reason,
    id_of,
    site,
)
from tests.server.player import connected
from tests.server.test_deleting import on_one_store, traces
from tests.support.clock import ManualClock
from tests.support.served import served
from tests.support.waiting import eventually


@pytest.fixture
async def troll_and_ada(site):  # noqa: F811
    troll, ada = await connected(site.first), await connected(site.second)
    await troll.do("hello", protocol=1, name="Obscene")
    await ada.do("hello", protocol=1, name="Ada")
    await ada.do("join", table=await troll.host(pause_seconds=0))
    await troll.do("sit")
    await troll.do("say", text="Hello")
    site.first.deck.stack("AS 9H KD 9C")
    await troll.ready()
    await troll.do("end_night")
    yield troll, ada
    for player in (troll, ada):
        await player.close()


def names_left(store):
    return [key for key in traces(store, "Obscene") if not key.endswith(":renaming")]


async def test_a_new_name_reaches_the_past_and_those_who_watch(site, troll_and_ada):  # noqa: F811
    troll, ada = troll_and_ada
    await ada.do("get_season")
    await site.json("players", "rename", troll.id, "Guest 7")
    await eventually(lambda: names_left(site.store), [])

    def chat_shown():
        snapshots = (each for each in ada.received("snapshot") if each.reason != "changed")
        return [(line.player.name, line.text) for line in [*snapshots][-1].chat]

    await eventually(chat_shown, [("Guest 7", "Hello")])
    assert (ada.table.name, ada.table.seats[0].player.name) == ("Guest 7's table", "Guest 7")
    assert (await ada.do("get_season")).rows[0].player.name == "Guest 7"


async def test_a_player_whose_profile_has_expired_is_exported_and_deleted(site, troll_and_ada):  # noqa: F811
    troll, ada = troll_and_ada
    own = PlayerKeys(troll.id)
    expiry = site.first.node.services.store.commit(Commit(own.partition, deletes=[own.profile]))
    await asyncio.to_thread(site.first.call, expiry)
    items = await site.json("players", "export", f" {troll.id.upper()} ")
    assert {"table", "ledger", "chat", "night", "round"} <= {item["kind"] for item in items}
    assert await site.json("players", "delete", troll.id) == [{"id": troll.id, "deleted": True}]
    assert await troll.close_code() == 4010
    await ada.until(lambda: ada.table.name == "Deleted player's table")
    await eventually(lambda: names_left(site.store), [])
    assert [act["action"] for act in await site.json("log")] == ["export", "delete"]


@on_one_store
@pytest.mark.parametrize("command", ["export", "delete"])
async def test_an_id_that_nobody_has_is_refused(site, troll_and_ada, command):  # noqa: F811
    for id in ("0" * 20, troll_and_ada[0].id[:8], "a}:b"):
        ended = await site.run("players", command, id)
        assert ended.exit_code == 1
        assert ended.output.startswith("holecard: There is no player")


@on_one_store
@pytest.mark.parametrize("is_reported", [True, False])
async def test_only_someone_who_was_reported_leaves_an_address_to_ban(
    store_url, clients, is_reported
):
    async with served(store_url, clock=ManualClock()) as server:
        operator = Site(store_url, server, server)
        troll, ada = await clients.guest(server, name="Obscene"), await clients.guest(server)
        for each in (troll, ada):
            await each.join("ONLINE1")
        if is_reported:
            await ada.do("report_player", player=id_of(troll))
        await troll.do("delete_me")
        server.clock.advance(3 * LEASE / 1000)
        await eventually(lambda: traces(store_url, "Obscene"), [])
        ended = await operator.run("players", "ban", id_of(troll), "--address-for", "1h")
        assert (ended.exit_code == 0) == is_reported
        assert await hello_reason(clients, server) == ("address_banned" if is_reported else None)


@on_one_store
async def test_a_ban_on_an_address_outlasts_its_player(site, clients):  # noqa: F811
    troll = id_of(await clients.guest(site.first))
    await site.json("players", "ban", troll, "--address-for", "1h")
    await site.json("players", "delete", troll)
    assert await hello_reason(clients, site.first) == "address_banned"
