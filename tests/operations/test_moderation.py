"""The operator's commands for players, rooms and reports, beside running servers."""

import asyncio
import contextlib
import json
import time

import pytest
from typer.testing import CliRunner

from holecard.cli.main import app
from holecard.node.storage import keys
from holecard.store.interface import Commit, Put
from holecard.web.limits import Limits, Rate
from holecard_protocol.features import FEATURES
from tests.backups.sites import rows_of
from tests.support.served import served


@pytest.fixture(autouse=True)
def _log_level_is_put_back(caplog):
    caplog.set_level("NOTSET", "holecard")


class Site:
    """Two nodes on Redis; on SQLite both names are the one node."""

    def __init__(self, store, first, second):
        self.store, self.first, self.second = store, first, second

    async def run(self, *arguments):
        return await asyncio.to_thread(
            CliRunner().invoke, app, [*arguments, "--store", self.store], catch_exceptions=False
        )

    async def json(self, *arguments):
        ended = await self.run(*arguments, "--json")
        assert ended.exit_code == 0, ended.output
        return [*map(json.loads, ended.stdout.splitlines())]


@pytest.fixture
async def site(store_url):
    async with contextlib.AsyncExitStack() as stack:
        first = second = await stack.enter_async_context(served(store_url))
        if store_url.startswith("redis"):
            second = await stack.enter_async_context(served(store_url))
        yield Site(store_url, first, second)


def id_of(client):
    return client.welcome["player"]["id"]


async def hello_reason(clients, server, **fields):
    return (await (await clients.connect(server)).ask("hello", protocol=1, **fields)).get("reason")


async def at_the_house_table(site, clients):
    ada, troll = await clients.guest(site.first, name="Ada"), await clients.guest(site.second)
    await troll.do("set_name", name="=Troll \x1b")
    for each in (ada, troll):
        await each.join("ONLINE1")
    return ada, troll


async def test_a_report_keeps_the_lines_around_it_after_the_line_is_deleted(site, clients):
    ada, troll = await at_the_house_table(site, clients)
    for number in range(14):
        await troll.do("say", text=f"line {number}")
    line = (await ada.do("join", table="ONLINE1"))["chat"][7]
    for _ in range(2):
        await ada.do("report_player", id="r", player=id_of(troll), line=line["id"], note="Rude")
    await site.json("tables", "delete-line", "online1", line["id"])

    for each in (ada, troll):
        while (heard := await each.receive())["type"] not in ("chat_deleted", "snapshot"):
            pass
        assert heard.get("lines") == [line["id"]] or line not in heard["chat"]
    assert line not in (await ada.do("join", table="ONLINE1"))["chat"]
    assert len(await site.json("tables", "chat", "ONLINE1")) == 13
    (report,) = await site.json("reports", "list")
    assert (report["about"]["id"], report["note"]) == (id_of(troll), "Rude")
    assert [each["text"] for each in report["chat"]] == [f"line {n}" for n in range(2, 13)]
    (marked,) = [x for x in (await site.run("reports", "list")).stdout.splitlines() if ">" in x]
    assert marked.endswith("=Troll: line 7")
    await site.json("reports", "dismiss", report["id"].lower())
    assert await site.json("reports", "list") == []


async def test_a_report_names_a_person_who_is_there_and_is_rate_limited(clients):
    limits = Limits(reports=Rate(4, 3600))
    async with served(limits=limits) as server:
        ada, ben = await clients.guest(server), await clients.guest(server, features=list(FEATURES))
        assert await ada.result("report_player", player=id_of(ben)) == "not_joined"
        code = (await ben.do("create_tournament"))["tournament"]
        await ben.do("enter_tournament", tournament=code)
        await ada.join("ONLINE1")
        assert await ada.result("report_player", player=id_of(ada)) == "illegal_action"
        assert await ada.result("report_player", player=id_of(ben)) == "no_such_player"
        results = [
            await ada.result("report_player", player=id_of(ben), tournament=code) for _ in "abc"
        ]
        assert results == ["ok", "ok", "rate_limited"]


async def test_the_people_of_a_tournament_are_found_before_it_starts(site, clients):
    ada = await clients.guest(site.first, name="Ada Organiser")
    ben = await clients.guest(site.second, name="Ben Entrant", features=list(FEATURES))
    code = (await ada.do("create_tournament"))["tournament"]
    await ben.do("enter_tournament", tournament=code)
    for text, who in ("organ", ada), ("entrant", ben):
        assert [each["id"] for each in await site.json("players", "find", text)] == [id_of(who)]


async def test_someone_who_was_reported_is_found_after_they_have_left(site, clients):
    ada, troll = await at_the_house_table(site, clients)
    await troll.do("say", text="boo")
    (line,) = (await ada.do("join", table="ONLINE1"))["chat"]
    await ada.do("report_player", player=id_of(troll))
    await troll.do("leave")
    await site.json("tables", "delete-line", "ONLINE1", line["id"])
    assert [each["id"] for each in await site.json("players", "find", "troll")] == [id_of(troll)]


async def test_a_mute_holds_at_every_table_until_it_is_lifted(site, clients):
    _, troll = await at_the_house_table(site, clients)
    await troll.do("say", text="boo")
    (found,) = await site.json("players", "find", "TROLL")
    assert (found["id"], found["tables"]) == (id_of(troll), ["ONLINE1"])
    (muted,) = await site.json("players", "mute", found["id"], "--for", "2 hours")
    assert muted["muted_until"] - muted["seen_at"] == pytest.approx(7_200_000, abs=100_000)
    await troll.receive(type="profile_changed")
    assert (await troll.ask("say", text="boo"))["reason"] == "muted_on_site"
    await troll.host()
    assert await troll.result("say", text="boo") == "muted"
    await site.json("players", "mute", found["id"], "--lift")
    await troll.receive(type="profile_changed")
    await troll.do("say", text="sorry")


async def test_a_muted_player_cannot_speak_through_a_name(site, clients):
    troll = await clients.guest(site.second, name="Lamb", features=list(FEATURES))
    await troll.host("Friday")
    code = (await troll.do("create_tournament"))["tournament"]
    await troll.do("enter_tournament", tournament=code)
    await site.json("players", "mute", id_of(troll))
    await troll.receive(type="profile_changed")
    for command, fields in {
        "set_name": {},
        "change_table": {},
        "create_table": {},
        "create_tournament": {},
        "rename_entrant": {"tournament": code, "player": id_of(troll)},
    }.items():
        assert (await troll.ask(command, name="Foul", **fields)).get("reason") == "muted_on_site"
    again = await clients.guest(site.first, token=troll.welcome["token"], name="Foul")
    assert again.welcome["player"]["name"] == "Lamb"
    await troll.do("change_table", name="Friday", settings={"seats": 3})
    await troll.do("create_tournament")


async def test_a_ban_frees_the_seat_and_keeps_out_a_private_window_but_no_regular(site, clients):
    ada, troll = await at_the_house_table(site, clients)
    await troll.do("sit")
    key = (await troll.do("create_recovery_key"))["key"]
    await site.json("players", "ban", id_of(troll), "--address-for", "1h")
    assert await troll.close_code() == 4011
    assert not any((await ada.view())["seats"])
    assert (
        await hello_reason(clients, site.first, token=troll.welcome["token"]) == "banned_from_site"
    )
    assert await hello_reason(clients, site.first, recovery_key=key) == "banned_from_site"
    assert await hello_reason(clients, site.second) == "address_banned"
    assert await hello_reason(clients, site.second, token=ada.welcome["token"]) is None

    await site.json("players", "ban", id_of(troll), "--lift")
    assert await hello_reason(clients, site.second) is None
    back = await clients.guest(site.first, token=troll.welcome["token"])
    assert back.welcome["bankroll"] == 100_000
    acts = [(act["action"], act["subject"], act["detail"]) for act in await site.json("log")]
    who = id_of(troll)
    assert sorted(acts) == [("ban", who, None), ("ban_address", who, "60m"), ("unban", who, None)]


async def test_two_bans_on_one_address_each_run_their_own_time(site, clients):
    first, second = map(id_of, [await clients.guest(site.first) for _ in "ab"])
    await site.json("players", "ban", first, "--address-for", "7d")
    await site.json("players", "ban", second, "--address-for", "1m")
    (ban,) = [row for row in await rows_of(site.store) if row.key.startswith(keys.address_ban(""))]
    assert ban.expires_at > (time.time() + 6 * 86_400) * 1000
    await site.json("players", "ban", second, "--lift")
    assert await hello_reason(clients, site.first) == "address_banned"
    await site.json("players", "ban", first, "--lift")
    assert await hello_reason(clients, site.first) is None


async def test_a_ban_on_the_address_of_a_deleted_player_is_lifted_and_logged(site, clients):
    ada, troll = await at_the_house_table(site, clients)
    await troll.do("say", text="boo")
    await ada.do("report_player", player=id_of(troll))
    await troll.do("delete_me")
    await site.json("players", "ban", id_of(troll), "--address-for", "1h")
    assert await hello_reason(clients, site.first) == "address_banned"
    await site.json("players", "ban", id_of(troll), "--lift")
    assert await hello_reason(clients, site.first) is None
    assert [act["action"] for act in await site.json("log")] == ["ban_address", "unban"]


async def test_a_new_name_shows_at_the_table(site, clients):
    ada, troll = await at_the_house_table(site, clients)
    await troll.do("sit", seat=0)
    await site.json("players", "rename", id_of(troll).upper(), "Lamb")
    await troll.receive(type="profile_changed")
    assert (await ada.view())["seats"][0]["player"]["name"] == "Lamb"


async def test_a_room_is_unlisted_renamed_and_given_away(site, clients):
    old, new = await clients.guest(site.first), await clients.guest(site.second, name="Ada")
    code = await old.host("Something foul", listed=True)
    await site.json("tables", "unlist", code)
    assert code not in [table["id"] for table in (await new.do("list_tables"))["tables"]]
    assert (await old.ask("change_table", settings={"listed": True}))["reason"] == "kept_unlisted"
    await site.json("tables", "rename", code, "Friday")
    (given,) = await site.json("tables", "give", code, id_of(new))
    assert (given["name"], given["host"]) == ("Friday", "Ada")
    assert [(r["id"], r["own"]) for r in (await new.do("get_rooms"))["rooms"]] == [(code, True)]
    assert await old.result("pause") == "forbidden"
    await new.join(code)
    await new.do("pause")


async def test_an_announcement_reaches_everyone_and_latecomers(site, clients):
    here = [await clients.guest(node) for node in (site.first, site.second)]
    (made,) = await site.json("announce", "Back in a minute", "--restart-in", "5m")
    for each in here:
        assert (await each.receive(type="announcement"))["announcement"] == made
    assert (await clients.guest(site.second)).welcome["announcement"] == made
    await site.json("announce", "--clear")
    assert (await here[1].receive(type="announcement"))["announcement"] is None


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("players ban nobody", "There is no player nobody"),
        ("players ban x --for soon", "such as 30m"),
        ("players ban x --for 5ms", "such as 30m"),
        ("players mute x --for 400d", "such as 30m"),
        ("players mute x --for 1h --lift", "--lift takes no time"),
        (f"players rename x {'n' * 33}", "at most 32"),
        ("tables unlist ONLINE1", "not a hosted room"),
        ("tables delete-line ONLINE1 abc", "no longer in the chat"),
        ("reports dismiss abc", "There is no report ABC"),
        ("announce", "give a text"),
    ],
)
async def test_a_mistake_is_named_and_nothing_is_done(sqlite_url, arguments, cause):
    async with served(sqlite_url) as server:
        site = Site(sqlite_url, server, server)
        ended = await site.run(*arguments.split())
        assert ended.exit_code != 0 and cause in ended.output
        assert await site.json("log") == []


async def test_a_damaged_report_hides_no_other(sqlite_url, clients, caplog):
    async with served(sqlite_url) as server:
        site = Site(sqlite_url, server, server)
        ada, troll = await at_the_house_table(site, clients)
        for _ in range(2):
            await ada.do("report_player", player=id_of(troll))
        first, second = await site.json("reports", "list")
        damage = Commit(keys.REPORTS, puts=[Put(keys.report(first["id"]), "v", b"\1junk")])
        server.call(server.node.services.store.commit(damage))
        assert await site.json("reports", "list") == [second]
        assert f"Report {first['id']}: A report about a player is damaged" in caplog.text
