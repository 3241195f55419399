"""A tournament among bots: python -m holecard_client.examples.contest SERVER BOTS ROUNDS"""

import asyncio
import sys
from itertools import cycle, islice

from holecard_client import Client, Refusal, connect
from holecard_protocol import commands
from holecard_protocol.units import dollars

FEATURES = ["tournaments", "at_once"]
# The total that each stands on, and the percentage of its stack that it bets.
STRATEGIES = {"Copycat": (17, 2), "Careful": (12, 2), "Steady": (15, 10), "Bold": (15, 40)}


async def decide(client: Client, decision: str, strategy: str) -> None:
    stand_on, percent = STRATEGIES[strategy]
    if decision == "bet" and (seat := client.seat):
        rules, wish = client.table.rules, (seat.stack + seat.bet) * percent // 100
        await client.bet(min(max(wish - wish % 100, rules.min_bet), rules.max_bet))
        await client.deal()
    elif decision == "offer":
        await client.answer_offer()
    else:
        await client.act("hit" if client.hand.total < stand_on else "stand")


async def compete(link: str, strategy: str, number: int) -> None:
    async with connect(link, name=f"{strategy} {number}", features=FEATURES) as client:
        async for decision in client.play_tournament():
            try:
                await decide(client, decision, strategy)
            except Refusal as refusal:
                # Too fast, or a clock or a pause came first. What is still open comes again.
                if refusal.code not in ("rate_limited", "stale", "not_your_turn", "paused"):
                    raise
                await asyncio.sleep((refusal.retry_after or 0) / 1000)


async def organise(server: str, bots: int, rounds: int) -> None:
    async with connect(server, name="Ada", features=FEATURES) as ada, asyncio.TaskGroup() as tasks:
        plan = {"rounds": rounds, "final_rounds": 3, "settings": {"pause_seconds": 0}}
        code = (await ada.request(commands.CreateTournament, **plan)).tournament
        link = (await ada.request(commands.GetTournamentInvite, tournament=code)).link
        print("Watch:", link, flush=True)
        for number, strategy in enumerate(islice(cycle(STRATEGIES), bots), 1):
            tasks.create_task(compete(link, strategy, number))

        async for news in ada.watch_tournament(code, rows=0):
            if news.entrants >= bots:
                break
        await ada.request(commands.StartTournament, tournament=code)
        async for news in ada.watch_tournament(code, rows=10):
            if news.stage == "over":
                for row in news.standings:
                    print(row.rank, row.player.name, dollars(row.stack))


if __name__ == "__main__":
    asyncio.run(organise(sys.argv[1], int(sys.argv[2]), int(sys.argv[3])))
