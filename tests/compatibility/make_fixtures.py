"""Makes a set of fixtures with today's server.

    python -m tests.compatibility.make_fixtures NAME

Make one for each release that changes a format or the protocol, and never edit a released one.
"""

import asyncio
import json
import sys
import tempfile
from pathlib import Path

from tests.compatibility.conversation import exchange
from tests.compatibility.dumps import dump_redis, dump_sqlite
from tests.compatibility.then import FIXTURES, ClockOfThen
from tests.support.raw_client import RawClients
from tests.support.redis import RedisServer
from tests.support.served import served

PASSWORD = "open sesame"
PUBLIC_URL = "https://cards.example.org"
# Ada splits eights and doubles one, and Bo surrenders; then Ada's insurance meets a blackjack.
ROUNDS = ["8S TH 6D 8C 6H TC 3S 9D KH 7C", "9S AD 9H KC"]


async def play_an_evening(url):
    """Leaves a store in mid-play, and gives what its players know. The room's shoe is real."""
    async with served(url, clock=ClockOfThen()) as server, RawClients() as clients:
        ada, bo, cy, di = [await clients.guest(server, name=n) for n in ("Ada", "Bo", "Cy", "Di")]

        await cy.join("ONLINE1")
        await cy.do("sit")
        server.deck.stack("AS 9H KD 9C")
        await cy.deal()
        await cy.do("leave_seat")
        await di.join("CASINO1")
        await di.do("sit", seat=2)
        await di.do("bet", round=1, amount=2500)

        room = await ada.host("Friday night", password=PASSWORD, listed=True)
        await bo.join(room, password=PASSWORD)
        await bo.do("sit")
        await bo.deal_until_my_turn()
        await bo.act("stand")
        await ada.do("grant_chips", player=bo.welcome["player"]["id"], amount=5000)
        await bo.do("leave_seat")
        await bo.do("say", text="Gute Nacht 🌙")
        await ada.do("change_table", rules={"preset": "casino"})
        await ada.do("sit")
        await ada.deal_until_my_turn()
        await ada.act("stand")
        await ada.do("change_table", rules={"decks": 2})
        await ada.deal_until_my_turn()
        await ada.do("say", id="said-once", text="One more")

        return {
            "password": PASSWORD,
            "tokens": {c.welcome["player"]["name"]: c.welcome["token"] for c in (ada, bo, cy, di)},
            "profiles": [await client.do("get_profile") for client in (ada, bo, cy, di)],
            "room": await ada.do("join", table=room),
            "ledger": await ada.do("get_ledger"),
            "history": await ada.do("get_history"),
            "house": await di.do("join", table="CASINO1"),
            "lobby": await cy.do("list_tables"),
        }


async def record_a_conversation():
    steps = []

    async def say(who, type, **fields):
        command = {"type": type, "id": f"c{len(steps)}"} | fields
        heard = await exchange(people, who, command)
        steps.append({"who": who, "sends": command, "heard": heard})
        return next(message for message in heard[who] if message.get("reply_to") == command["id"])

    options = {"clock": ClockOfThen(), "public_url": PUBLIC_URL}
    async with served(**options) as server, RawClients() as clients:
        server.deck.stack(*ROUNDS)
        people = {name: await clients.connect(server) for name in ("ada", "bo", "phone")}
        await _converse(say)
    return {"rounds": ROUNDS, "public_url": PUBLIC_URL, "steps": steps}


async def _converse(say):
    await say("ada", "ping")
    await say("ada", "hello", protocol=999)
    ada = await say("ada", "hello", protocol=1, name="Ada")
    await say("bo", "hello", protocol=1, token="wrong")
    bo = (await say("bo", "hello", protocol=1, name="Bo"))["player"]["id"]
    await say("phone", "hello", protocol=1, token=ada["token"])
    transfer = await say("ada", "create_transfer_code")
    await say("phone", "hello", protocol=1, transfer_code=transfer["code"])
    await say("ada", "list_tables")
    await say("ada", "find_table", preset="casino")

    settings = {"password": PASSWORD, "pause_seconds": 0, "seats": 2}
    rules = {"preset": "casino", "surrender": "late"}
    room = (await say("ada", "create_table", name="Friday", rules=rules, settings=settings))[
        "table"
    ]
    await say("ada", "sit")
    await say("ada", "join", table=room)
    await say("bo", "join", table="nosuch")
    await say("bo", "join", table=room, password="wrong")
    await say("bo", "join", table=room, password=PASSWORD)
    await say("ada", "get_invite")
    await say("ada", "sit")
    await say("bo", "sit", seat=0)
    await say("bo", "sit", seat=1)
    await say("bo", "say", text="Good luck")

    await say("ada", "bet", round=1, amount="10")
    await say("ada", "bet", round=1, amount=1)
    for who in ("ada", "bo"):
        await say(who, "bet", round=1, amount=1000, entropy="ab" * 16)
        await say(who, "deal", round=1)
    await say("bo", "act", turn=1, action="hit")
    await say("ada", "act", turn=1, action="split", id="twice")
    await say("ada", "act", turn=1, action="split", id="twice")
    await say("ada", "act", turn=1, action="split")
    await say("bo", "join", table=room)
    await say("ada", "act", turn=2, action="double")
    await say("ada", "act", turn=3, action="stand")
    await say("bo", "act", turn=4, action="surrender")

    await say("bo", "sit_out")
    await say("ada", "bet", round=2, amount=2000)
    await say("ada", "deal", round=2)
    await say("ada", "answer_offer", round=2, insurance=1000)
    await say("bo", "come_back")
    await say("bo", "rebuy")
    await say("bo", "set_name", name="Bodil")
    await say("bo", "pause")
    for command in ("pause", "resume", "lock_table"):
        await say("ada", command)
    await say("ada", "grant_chips", player=bo, amount=500)
    await say("ada", "mute_player", player=bo)
    await say("ada", "change_table", name="Saturday", rules={"decks": 2})
    await say("bo", "get_history")
    await say("bo", "get_ledger")
    await say("bo", "leave_seat")
    await say("bo", "get_profile")
    await say("bo", "ping")
    await say("ada", "ban_player", player=bo)
    await say("ada", "close_table")


def _as_lines(fields):
    """JSON with a line for each field, and for each item of a list."""

    def text(value):
        if isinstance(value, list):
            return "[\n" + ",\n".join(map(json.dumps, value)) + "\n]"
        return json.dumps(value)

    return (
        "{\n" + ",\n".join(f'"{name}": {text(value)}' for name, value in fields.items()) + "\n}\n"
    )


async def make(folder):
    def write(name, content):
        (folder / name).write_text(content if isinstance(content, str) else _as_lines(content))

    with tempfile.TemporaryDirectory() as scratch:
        write("sqlite.json", await play_an_evening(f"sqlite:///{scratch}/store.db"))
        write("sqlite.sql", dump_sqlite(Path(scratch, "store.db")))
    with RedisServer() as redis:
        write("redis.json", await play_an_evening(redis.url))
        write("redis.jsonl", dump_redis(redis))
    write("conversation.json", await record_a_conversation())


if __name__ == "__main__":
    (name,) = sys.argv[1:]
    (FIXTURES / name).mkdir(parents=True)
    asyncio.run(make(FIXTURES / name))
