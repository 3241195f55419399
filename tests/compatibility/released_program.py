"""A program for the first release's Python client. Takes an invite link and the host's token.

It follows the table until someone says "done", then reads all that it can and prints what it saw.
"""

import asyncio
import json
import sys

from holecard_client import Refusal, connect
from holecard_protocol import commands as cmd


async def follow(link, token):
    async with connect(link, token=token) as client:
        messages, events = client.messages(), set()
        print("following", flush=True)
        async for message in messages:
            if message.type == "chat" and message.line.text == "done":
                break
            assert message.type != "snapshot" or message.reason != "join", "It had to reconnect"
            events.update(event.type for event in getattr(message, "events", []))

        followed = client.table
        assert followed == await client.join(followed.id)
        for command in (cmd.Ping, cmd.GetProfile, cmd.CreateTransferCode, cmd.FindTable):
            await client.request(command)
        history = await client.request(cmd.GetHistory)
        past = await client.request(cmd.GetRound, round=history.rounds[0].round)
        seen = {
            "events": sorted(events),
            "lobby": [table.id for table in (await client.request(cmd.ListTables)).tables],
            "past_round": past.events[-1].type,
            "chart": len((await client.request(cmd.GetOdds, rules={})).chart),
        }
        await client.request(cmd.CloseTable)
        try:
            await client.join(followed.id)
        except Refusal as refusal:
            seen["after_closing"] = refusal.code
        print(json.dumps(seen))


if __name__ == "__main__":
    asyncio.run(follow(*sys.argv[1:]))
