"""An evening that puts every kind of thing into a store, and a look at all of it, over the wire."""

from dataclasses import dataclass, field

from tests.support.waiting import eventually

PASSWORD = "open sesame"
NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
# These follow the clock or the connections, which a restart changes.
_PASSING = {"reply_to", "seq", "deadline", "audience", "house_edge_percent", "csv"}


@dataclass
class Evening:
    """What its players know."""

    tokens: dict = field(default_factory=dict)
    ids: dict = field(default_factory=dict)
    rooms: dict = field(default_factory=dict)
    sent: list = field(default_factory=list)
    """Commands of the locked room's host to send again, each with its reply."""
    transfer_code: str = ""
    final_ledger: list = field(default_factory=list)

    async def player(self, name, server, clients, room=None):
        client = await clients.guest(server, token=self.tokens[name])
        if room:
            await client.join(self.rooms.get(room, room))
        return client


async def play_an_evening(server, clients):
    """The shoes are real, so the cards differ at each run. It ends in mid-hand."""
    people = {name: await clients.guest(server, name=name) for name in NAMES}
    evening = Evening(
        tokens={name: client.welcome["token"] for name, client in people.items()},
        ids={name: client.welcome["player"]["id"] for name, client in people.items()},
    )
    ada, bo, cy, di, ed, flo, gus, hal = people.values()

    await _change_a_bankroll(cy)
    await di.join("CASINO1")
    await di.do("sit", seat=2)
    await di.do("bet", round=1, amount=2500)

    evening.rooms["closed"] = await hal.host("Thursday")
    await hal.do("change_table", rules={"preset": "casino"})
    await hal.do("sit")
    await play_a_round(hal)
    evening.final_ledger = (await hal.do("get_ledger"))["rows"]
    await hal.do("close_table")

    evening.rooms["locked"] = await flo.host("Private")
    await gus.join(flo.table)
    await flo.do("lock_table")
    await gus.do("leave")
    await flo.do("sit")

    room = evening.rooms["open"] = await ada.host("Friday 🌙", password=PASSWORD, listed=True)
    for guest in (bo, ed, gus):
        await guest.join(room, password=PASSWORD)
    await bo.do("sit")
    await play_a_round(bo)
    await ada.do("grant_chips", player=evening.ids["Bo"], amount=5001)
    await bo.do("leave_seat")
    await bo.do("say", text="Gute Nacht 🌙")
    await ada.do("ban_player", player=evening.ids["Ed"])
    await ada.do("mute_player", player=evening.ids["Gus"])
    await ada.do("change_table", rules={"preset": "casino", "decks": 2})
    await ada.do("sit")
    await play_a_round(ada)
    await ada.deal_until_my_turn()
    await ada.do("change_table", rules={"decks": 4})

    evening.transfer_code = (await cy.do("create_transfer_code"))["code"]
    for id, command in {
        "granted-once": {"type": "grant_chips", "player": evening.ids["Flo"], "amount": 700},
        "named-its-table": {"type": "sit_out", "table": flo.table},
        "said-once": {"type": "say", "text": "One more"},
        "opened-once": {"type": "create_table", "name": "Saturday"},
    }.items():
        command["id"] = id
        evening.sent.append((command, await flo.do(**command)))
    await flo.do("come_back")
    return evening


async def play_a_round(client):
    await client.deal_until_my_turn()
    await client.act("stand")


async def _change_a_bankroll(client):
    async def look(part):
        return (await client.view())[part]

    await client.join("ONLINE1")
    await client.do("sit", seat=0)
    while True:
        await eventually(lambda: look("phase"), "betting")
        await client.deal()
        if await look("offers"):
            await client.do("answer_offer", round=await look("round"))
        if await look("turn"):
            await client.act("surrender")
        if (await look("seats"))[0]["stack"] != 100_000:
            break
    await client.do("leave_seat")
    # The pause after the round must end, or the table would still be changing.
    await eventually(lambda: look("phase"), "betting")


async def look_at_everything(evening, server, clients):
    """All that the store holds and a player may read."""
    seen = {}
    for name in evening.tokens:
        client = await evening.player(name, server, clients)
        seen[name] = await client.do("get_profile")
    seen["lobby"] = await client.do("list_tables")
    for name, room in (("Ada", "open"), ("Flo", "locked"), ("Di", "CASINO1"), ("Cy", "ONLINE1")):
        client = await evening.player(name, server, clients)
        seen[room] = await client.do("join", table=evening.rooms.get(room, room))
        seen[f"{room} history"] = await client.do("get_history")
        if room in evening.rooms:
            seen[f"{room} ledger"] = await client.do("get_ledger")
    return lasting(seen)


def lasting(value):
    if isinstance(value, dict):
        return {name: lasting(inner) for name, inner in value.items() if name not in _PASSING}
    return [lasting(each) for each in value] if isinstance(value, list) else value


def without_additions(now, then):
    """`now`, less the fields that `then` did not have."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: without_additions(now[name], then[name]) for name in then if name in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_additions, now, then))
    return now
