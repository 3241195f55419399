"""Fills a table's history through the protocol, whatever the shoe deals."""

import asyncio


async def finish_round(player, round):
    """Declines and stands until betting opens again. The player is alone, with no pause."""
    async with asyncio.timeout(20):
        while True:
            await player.wait_for(lambda table: table.round > round or player.offer or player.turn)
            if player.table.round > round:
                return
            await (player.answer_offer() if player.offer else player.act("stand"))


async def play_rounds(player, count):
    for _ in range(count):
        round = player.table.round
        await player.bet(1000)
        await player.deal()
        await finish_round(player, round)
