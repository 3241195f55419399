"""The floor: `websockets` broadcasts a ready-made update and answers, with no game and no store."""

import asyncio
from collections import defaultdict

import uvloop
from websockets.asyncio.server import ServerConnection, broadcast, serve

# About the mean size of Holecard's.
UPDATE = '{"type":"update","events":"%s"}' % ("x" * 400)
OK = '{"reply_to":"any","type":"ok"}'
PONG = '{"reply_to":"ping-any","type":"pong"}'

rooms: defaultdict[str, list[ServerConnection]] = defaultdict(list)


async def attend(connection: ServerConnection) -> None:
    assert connection.request
    room = rooms[connection.request.path]
    await connection.recv()
    room.append(connection)
    await connection.send(OK)
    async for command in connection:
        if str(command).startswith('{"type":"ping"'):
            await connection.send(PONG)
        else:
            broadcast(room, UPDATE)
            await connection.send(OK)


async def main() -> None:
    async with serve(
        attend, "127.0.0.1", 0, compression=None, ping_interval=None, backlog=4096
    ) as server:
        port = next(iter(server.sockets)).getsockname()[1]
        print(f"The floor is open at 127.0.0.1:{port}", flush=True)
        await asyncio.Future()


if __name__ == "__main__":
    uvloop.run(main())
