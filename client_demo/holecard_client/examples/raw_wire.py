"""One round in a new room, with no client library. Takes a ws://HOST:PORT/ws address."""

import json
import secrets
import sys
from collections import deque
from typing import Any

from websockets.sync.client import connect


def play(url: str) -> None:
    events: deque[Any] = deque()

    def receive() -> Any:
        message = json.loads(socket.recv())
        if message["type"] == "update":
            events.extend(message["events"])
        return message

    def ask(command: str, **fields: object) -> Any:
        command_id = secrets.token_hex(8)
        socket.send(json.dumps({"type": command, "id": command_id, **fields}))
        while (message := receive()).get("reply_to") != command_id:
            pass
        if message["type"] == "error":
            sys.exit(f"{message['code']}: {message['message']}")
        return message

    def next_event() -> Any:
        while not events:
            receive()
        return events.popleft()

    with connect(url) as socket:
        ask("hello", protocol=1, name="Raw")
        table = ask("join", table=ask("create_table")["table"])["table"]
        ask("sit")
        ask("bet", round=table["round"], amount=500, entropy=secrets.token_hex(16))
        ask("deal", round=table["round"])

        while (event := next_event())["type"] != "round_ended":
            if event["type"] == "offers_opened":
                ask("answer_offer", round=event["round"])
            elif event["type"] == "turn_started":
                ask("act", turn=event["turn"], action="stand")
            elif event["type"] == "hand_settled":
                print(event["outcome"], event["net"])
        ask("close_table")


if __name__ == "__main__":
    play(sys.argv[1])
