"""Plays like a dealer: python -m holecard_client.examples.bot INVITE_LINK ROUNDS"""

import asyncio
import sys

from holecard_client import connect
from holecard_protocol.commands import LeaveSeat


async def play(link: str, rounds: int) -> None:
    async with connect(link, name="Copycat") as client:
        await client.sit()
        while (decision := await client.next_decision()) != "bet" or rounds > 0:
            if decision == "bet":
                rounds -= 1
                await client.bet(client.table.rules.min_bet)
                await client.deal()
            elif decision == "offer":
                await client.answer_offer()
            else:
                await client.act("hit" if client.hand.total < 17 else "stand")
        await client.request(LeaveSeat)


if __name__ == "__main__":
    asyncio.run(play(sys.argv[1], int(sys.argv[2])))
