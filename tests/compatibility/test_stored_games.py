"""A store that an earlier release left in mid-play opens whole and plays on."""

import contextlib
import json
import sqlite3

import pytest
from typer.testing import CliRunner

from holecard.cli.main import app
from holecard.node import keys
from holecard.store.interface import Commit, Put, StoreSetupError
from holecard.store.redis.keys import FORMAT
from tests.compatibility.conversation import Likeness
from tests.compatibility.dumps import dump_redis, load_redis, load_sqlite
from tests.compatibility.then import ClockOfThen
from tests.operations.commands import refusal
from tests.support.served import served


@pytest.fixture
def known(release, store_url, tmp_path, request):
    """Loads the store, and gives what its players knew."""
    kind = store_url.partition(":")[0]
    if kind == "sqlite":
        load_sqlite(tmp_path / "holecard.db", (release / "sqlite.sql").read_text())
    else:
        load_redis(request.getfixturevalue("_shared_redis"), (release / "redis.jsonl").read_text())
    return json.loads((release / f"{kind}.json").read_text())


@pytest.fixture
async def server(known, store_url):
    async with served(store_url, clock=ClockOfThen()) as server:
        yield server


@pytest.fixture
async def players(known, server, clients):
    return [await clients.guest(server, token=token) for token in known["tokens"].values()]


async def test_everything_reads_as_it_did(known, players):
    ada, _, cy, di = players
    likeness = Likeness(known, same_random_values=True)

    async def check(recorded, client, type, **fields):
        likeness.check(recorded, await client.do(type, id=recorded["reply_to"], **fields), type)

    for player, profile in zip(players, known["profiles"], strict=True):
        await check(profile, player, "get_profile")
    await check(known["lobby"], cy, "list_tables")
    await check(known["room"], ada, "join", table=known["room"]["table"]["id"])
    await check(known["ledger"], ada, "get_ledger")
    await check(known["history"], ada, "get_history")
    await check(known["house"], di, "join", table="CASINO1")


async def test_the_room_plays_on_and_every_round_verifies(known, players, tmp_path):
    ada, bo, *_ = players
    room = known["room"]["table"]["id"]
    await ada.join(room)
    await ada.do("say", id="said-once", text="One more")
    assert (await ada.do("join", table=room))["chat"] == known["room"]["chat"]

    await ada.act("stand")
    await ada.do("change_table", rules={"decks": 4})  # Retires the shoe, which reveals its seed.
    rounds = (await ada.do("get_history"))["rounds"][::-1]
    assert len(rounds) == len(known["history"]["rounds"]) + 1
    (file := tmp_path / "rounds.jsonl").write_text("\n".join(map(json.dumps, rounds)))
    verdict = CliRunner().invoke(app, ["verify", str(file)])
    assert verdict.output == f"{len(rounds)} rounds: {len(rounds)} verified.\n"

    assert await bo.result("join", table=room, password="wrong") == "wrong_password"
    await bo.join(room, password=known["password"])
    await bo.do("sit", seat=6)
    (row,) = [row for row in known["ledger"]["rows"] if row["player"]["name"] == "Bo"]
    assert (await bo.view())["seats"][6]["stack"] == row["stack"] != 100_000


async def test_a_wallet_and_a_house_seat_keep_their_chips(players):
    *_, cy, di = players
    await di.join("CASINO1")
    await di.do("leave_seat")
    assert (await di.do("get_profile"))["bankroll"] == 100_000
    await cy.join("CASINO1")
    await cy.do("sit", seat=0)
    assert (await cy.view())["seats"][0]["stack"] == 101_500


async def test_values_of_a_newer_format_are_refused_and_left_alone(known, server, players, clients):
    ada, bo, cy, _ = players
    store, room = server.node.services.store, known["room"]["table"]["id"]
    bo_id, cy_id = (player.welcome["player"]["id"] for player in (bo, cy))
    newer = [keys.state(room), keys.profile(bo_id), keys.wallet(cy_id)]
    for key, document in zip(newer, server.call(store.read(*newer)), strict=True):
        value = bytes([document.value[0] + 100]) + document.value[1:]
        server.call(store.commit(Commit(puts=[Put(key, document.version, value)])))
    before = server.call(store.read(*newer))

    await cy.join("ONLINE1")
    for reply in (
        await ada.ask("join", table=room),
        await bo.ask("hello", protocol=1, token=bo.welcome["token"]),
        await bo.ask("set_name", name="Other"),
        await cy.ask("sit"),
    ):
        assert reply["code"] == "internal_error" and "later release" in reply["message"]
    assert server.call(store.read(*newer)) == before


async def test_a_newer_redis_is_refused_and_left_alone(release, redis_url, _shared_redis):
    load_redis(_shared_redis, (release / "redis.jsonl").read_text())
    _shared_redis.command("SET", FORMAT, 100)

    def contents():
        return [line for line in dump_redis(_shared_redis).splitlines() if "PEXPIRE" not in line]

    before = contents()
    with pytest.raises(StoreSetupError, match="upgrade Holecard"):
        async with served(redis_url):
            pass
    assert contents() == before


def test_a_newer_sqlite_file_is_refused_and_left_alone(release, tmp_path):
    path = tmp_path / "holecard.db"
    load_sqlite(path, (release / "sqlite.sql").read_text())
    with contextlib.closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 100")
    before = path.read_bytes()
    for command in (["serve", "--port", "0"], ["tables", "close", "CASINO1"]):
        assert "upgrade Holecard" in refusal(*command, "--store", f"sqlite:///{path}")
    assert path.read_bytes() == before
