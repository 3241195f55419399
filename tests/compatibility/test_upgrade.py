"""The first release fills a store and is killed in mid-hand. Today's code carries on.

It does so on the same store, and after a migration to the other kind. The tests share each upgrade,
so each changes only a part of the evening of its own.
"""

import asyncio
import contextlib
from types import SimpleNamespace

import pytest

from tests.backups.sites import migrate
from tests.compatibility.evening import (
    PASSWORD,
    look_at_everything,
    play_a_round,
    play_an_evening,
    without_additions,
)
from tests.compatibility.release import TODAY
from tests.support.raw_client import RawClients
from tests.support.redis import RedisServer


async def upgrade(release, store, new_store, running):
    async with RawClients() as clients:
        with release.server(store) as old:
            evening = await play_an_evening(old, clients)
            before = await look_at_everything(evening, old, clients)
        if new_store != store:
            await migrate(store, new_store)
        server = running.enter_context(TODAY.server(new_store))
        # At once, since an id is remembered for two minutes only.
        flo = await evening.player("Flo", server, clients, "locked")
        resent = [await flo.ask(**command) for command, _ in evening.sent]
        after = await look_at_everything(evening, server, clients)
    return SimpleNamespace(
        evening=evening, server=server, before=before, after=after, resent=resent
    )


@pytest.fixture(scope="module", params=["sqlite", "redis", "sqlite-redis", "redis-sqlite"])
def upgraded(request, release, tmp_path_factory):
    with contextlib.ExitStack() as running:
        stores = [
            running.enter_context(RedisServer()).url
            if kind == "redis"
            else f"sqlite:///{tmp_path_factory.mktemp('upgraded')}/holecard.db"
            for kind in request.param.split("-")
        ]
        with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
            outcome = runner.run(upgrade(release, stores[0], stores[-1], running))
        yield outcome


@pytest.fixture
def player(upgraded, clients):
    return lambda name, room=None: upgraded.evening.player(name, upgraded.server, clients, room)


def verdict_on(upgraded, room, host):
    link = f"{upgraded.server.url}/t/{upgraded.evening.rooms[room]}"
    token = f"--token={upgraded.evening.tokens[host]}"
    records = TODAY.output("-m", "holecard", "history", link, token)
    return TODAY.output("-m", "holecard", "verify", "-", input=records)


def all_verified(count):
    return f"{count} {'round' if count == 1 else 'rounds'}: {count} verified.\n"


def test_everything_reads_as_it_did(upgraded):
    before = upgraded.before
    assert before["open"]["table"]["turn"]
    assert "Friday 🌙" in [table["name"] for table in before["lobby"]["tables"]]
    # The first release left an undealt bet out of the player's balance.
    di = before["Di"] | {"seated_stack": before["Di"]["seated_stack"] + 2500}
    assert without_additions(upgraded.after, before) == before | {"Di": di}


def test_a_resend_gets_its_first_reply_and_has_no_second_effect(upgraded):
    replies = [reply for _, reply in upgraded.evening.sent]
    assert without_additions(upgraded.resent, replies) == replies
    room = upgraded.after["locked"]
    seat = room["table"]["seats"][0]
    assert (seat["stack"], seat["sitting_out"]) == (100_700, False)
    assert [line["text"] for line in room["chat"]] == ["One more"]


async def test_the_hand_is_played_out_and_every_round_verifies(upgraded, player):
    ada = await player("Ada", "open")
    await ada.act("stand")
    assert (await ada.view())["rules"]["decks"] == 4
    await play_a_round(ada)
    await ada.do("change_table", rules={"decks": 6})  # Retires the shoe, which reveals its seed.
    played = len((await ada.do("get_history"))["rounds"])
    assert played >= len(upgraded.before["open history"]["rounds"]) + 2
    assert verdict_on(upgraded, "open", "Ada") == all_verified(played)


async def test_a_departed_player_needs_the_password_and_finds_their_chips(upgraded, player):
    bo, room = await player("Bo"), upgraded.evening.rooms["open"]
    assert await bo.result("join", table=room, password="wrong") == "wrong_password"
    await bo.join(room, password=PASSWORD)
    await bo.do("sit", seat=6)
    [row] = [r for r in upgraded.before["open ledger"]["rows"] if r["player"]["name"] == "Bo"]
    assert (await bo.view())["seats"][6]["stack"] == row["stack"] != 100_000
    await bo.do("leave_seat")


async def test_a_ban_a_mute_and_a_lock_hold(upgraded, player):
    ed, gus, rooms = await player("Ed"), await player("Gus"), upgraded.evening.rooms
    assert await ed.result("join", table=rooms["open"], password=PASSWORD) == "banned"
    assert await ed.result("join", table=rooms["locked"]) == "locked"
    assert await gus.result("join", table=rooms["locked"]) == "ok"
    await gus.join(rooms["open"], password=PASSWORD)
    assert await gus.result("say", text="Hello?") == "muted"


async def test_a_closed_room_stays_closed_and_shows_its_results(upgraded, player):
    hal, room = await player("Hal"), upgraded.evening.rooms["closed"]
    assert await hal.result("join", table=room) == "no_such_table"
    assert (await hal.join(room, review=True))["hosting"]["closed_at"]
    [then], [now] = upgraded.evening.final_ledger, (await hal.do("get_ledger"))["rows"]
    assert (now["player"], now["net"]) == (then["player"], then["net"])
    assert verdict_on(upgraded, "closed", "Hal") == all_verified(then["rounds"])


async def test_a_bankroll_comes_back_from_a_house_seat_once(player):
    di = await player("Di", "ONLINE1")
    assert await di.result("sit") == "already_seated"
    await di.join("CASINO1")
    await di.do("leave_seat")
    for _ in range(2):
        profile = await di.do("get_profile")
        assert (profile["bankroll"], profile["seated_at"]) == (100_000, None)
        await di.do("sit")
        await di.do("leave_seat")


async def test_a_transfer_code_works_once_and_brings_the_bankroll(upgraded, clients):
    code = upgraded.evening.transfer_code
    phone = await clients.guest(upgraded.server, transfer_code=code)
    assert phone.welcome["player"] == upgraded.before["Cy"]["player"]
    await phone.join("ONLINE1")
    await phone.do("sit", seat=0)
    assert (await phone.view())["seats"][0]["stack"] == upgraded.before["Cy"]["bankroll"] != 100_000
    other = await clients.connect(upgraded.server)
    assert await other.result("hello", protocol=1, transfer_code=code) == "unknown_token"
