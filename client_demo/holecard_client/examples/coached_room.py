"""Hosts a room, and plays a round by the coach. Takes a server's address."""

import asyncio
import sys

from holecard_client import connect
from holecard_protocol import commands
from holecard_protocol.units import dollars


async def host(server: str) -> None:
    async with connect(server, name="Ada") as client:
        room = await client.request(commands.CreateTable, rules={"preset": "casino"})
        await client.join(room.table)
        print("Invite:", (await client.request(commands.GetInvite)).link)

        await client.sit()
        await client.bet(25_00)
        await client.deal()
        while await client.next_decision() != "bet":
            if turn := client.turn:
                advice = await client.request(commands.GetAdvice, turn=turn.turn)
                print(*client.hand.cards, advice.best)
                await client.act(advice.best)
            else:
                await client.answer_offer()

        for row in (await client.request(commands.GetLedger)).rows:
            print(row.player.name, dollars(row.net))
        await client.request(commands.CloseTable)


if __name__ == "__main__":
    asyncio.run(host(sys.argv[1]))
