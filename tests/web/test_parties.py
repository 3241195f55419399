"""A tournament behind one address, under the limits as they ship and with no time to refill."""

import asyncio

from holecard.web.limits import Limits
from tests.support.clock import ManualClock
from tests.support.raw_client import figure
from tests.support.served import served

FEATURES = ["tournaments", "at_once"]
FIELD = 200


async def test_two_hundred_phones_with_second_tabs_and_typos_are_seated(clients, quick_hashes):
    async def come():
        phone = await clients.guest(server, features=FEATURES)
        assert (await phone.ask("join", table=code))["reason"] == "is_a_tournament"
        door = {"tournament": code, "password": "wrong"}
        assert await phone.result("get_tournament", **door) == "wrong_password"
        door["password"] = "right"
        await phone.do("get_tournament", rows=0, watch=True, **door)
        await phone.do("enter_tournament", **door)
        return phone, await clients.guest(server, token=phone.welcome["token"], features=FEATURES)

    async def go_to_table(tab):
        await tab.join((await tab.do("get_tournament", tournament=code, rows=0))["my_table"])

    async with served(limits=Limits(), clock=ManualClock()) as server:
        organiser = await clients.guest(server, features=FEATURES)
        created = await organiser.do("create_tournament", settings={"password": "right"})
        code = created["tournament"]
        guests = await asyncio.gather(*(come() for _ in range(FIELD)))
        await organiser.do("start_tournament", tournament=code)
        await asyncio.gather(*(go_to_table(tab) for tabs in guests for tab in tabs))
        assert await figure(server, "connections") == 2 * FIELD + 1
        assert await figure(server, "commands_total", result="rate_limited") == 0
