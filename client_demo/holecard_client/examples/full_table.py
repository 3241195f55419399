"""Plays a round on two seats of a Party table, with a side bet. Takes a server's address."""

import asyncio
import sys

from holecard_client import connect
from holecard_protocol import commands
from holecard_protocol.units import dollars


async def play(server: str) -> None:
    features = ["side_bets", "several_seats", "at_once"]
    async with connect(server, name="Ada", features=features) as client:
        await client.join((await client.request(commands.FindTable, kind="party")).table)
        await client.sit()
        await client.sit()
        await client.next_decision()
        before = (await client.request(commands.GetProfile)).seated_stack or 0
        for seat in client.seat_indexes:
            await client.bet(10_00, seat=seat, side_bets={"21+3": 1_00})
        await client.deal()

        while (decision := await client.next_decision()) != "bet":
            if decision == "offer":
                await client.answer_offer()
            else:
                await client.act("hit" if client.hand.total < 17 else "stand")

        after = (await client.request(commands.GetProfile)).seated_stack or 0
        print("Net:", dollars(after - before))
        await client.request(commands.LeaveSeat)


if __name__ == "__main__":
    asyncio.run(play(sys.argv[1]))
