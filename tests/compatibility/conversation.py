"""Holding a server to a recorded conversation.

A server may add fields, events and messages. It may not drop, rename or change any.
"""

import json
import re

from tests.support.raw_client import RawClient

# These follow a timer, not a command.
_UNORDERED = {"audience", "store_status"}
# Only their types are promised: wording, pacing, drawing, and what is worked out in the background.
_ANY_VALUE = {"message", "deadline", "expires_at", "qr", "csv", "values"}
_NOT_COMPARED = {"audience", "house_edge_percent"}
# Ids, tokens, seeds and commitments; room codes; transfer codes. They differ at each run.
_RANDOM = re.compile(r"[0-9a-f]{11,}(?:\.[0-9a-f]+)?|\b[ACFHJKMQRTWXY234679]{6}(?:\w\w)?\b")


async def exchange(clients: dict[str, RawClient], who, command):
    """Sends a command, and gives all that each client heard because of it."""
    for client in clients.values():
        client.heard.clear()
    await clients[who].socket.send(json.dumps(command))
    await clients[who].receive(reply_to=command["id"])
    heard = {}
    for name, client in clients.items():
        await client.ask("ping")
        if messages := [m for m in client.heard[:-1] if m["type"] not in _UNORDERED]:
            heard[name] = messages
    return heard


class Likeness:
    """Compares today's messages with recorded ones, and learns which random value is which."""

    def __init__(self, recording):
        self._today = {}
        self._known_types = set(re.findall(r'"type": "(\w+)"', json.dumps(recording)))

    def for_today(self, command):
        return json.loads(_RANDOM.sub(lambda m: self._today.get(m[0], m[0]), json.dumps(command)))

    def check(self, recorded, found, where):
        assert type(found) is type(recorded), f"{where}: {found!r} was {recorded!r}"
        if isinstance(recorded, dict):
            self._check_fields(recorded, found, where)
        elif isinstance(recorded, list):
            found = [item for item in found if not self._is_new(item)]
            assert len(found) == len(recorded), f"{where}: {found!r} was {recorded!r}"
            for index, pair in enumerate(zip(recorded, found, strict=True)):
                self.check(*pair, f"{where}[{index}]")
        else:
            if isinstance(recorded, str):
                for old, new in zip(*map(_RANDOM.findall, (recorded, found)), strict=False):
                    self._today.setdefault(old, new)
                recorded = self.for_today(recorded)
            assert found == recorded, f"{where}: {found!r} was {recorded!r}"

    def _check_fields(self, recorded, found, where):
        for name, value in recorded.items():
            assert name in found, f"{where}.{name} is gone"
            if name in _ANY_VALUE:
                assert type(found[name]) is type(value), f"{where}.{name} has another type"
            elif name not in _NOT_COMPARED:
                self.check(value, found[name], f"{where}.{name}")

    def _is_new(self, item):
        return isinstance(item, dict) and "type" in item and item["type"] not in self._known_types
