"""One bot's connection.

The Python client would hide a lost connection by mending it, and would build the whole table for
every seat. This takes only the client's link, and reads only the head of an update.
"""

import asyncio
import time
from collections.abc import Callable
from typing import Any

import msgspec

from holecard.cli.load_testing.plan import Plan
from holecard_client import Timing
from holecard_client.composing import compose
from holecard_client.link import Link, LinkLost
from holecard_protocol import PROTOCOL_VERSION
from holecard_protocol.commands import Hello
from holecard_protocol.commands.base import BaseCommand
from holecard_protocol.errors import Refusal
from holecard_protocol.messages import Error, ServerMessage, Snapshot
from holecard_protocol.parsing import parse_server_message

PATIENCE_SECONDS = 15
# Pings would be load that nobody asked for.
_TIMING = Timing(silence=PATIENCE_SECONDS, ping_every=24 * 3600)


class _Head(msgspec.Struct):
    type: str
    reply_to: str | None = None
    seq: int | None = None


_read_head = msgspec.json.Decoder(_Head).decode


class Guest:
    """`on_news` gets each update, snapshot and `detached`, and None when the link is lost."""

    def __init__(self, plan: Plan, on_news: Callable[["Guest", bytes | None], None]) -> None:
        self.link: Link | None = None
        self.seq = -1
        self.heard_at = 0.0
        """When it reached `seq`."""
        self._plan = plan
        self._on_news = on_news
        self._token: str | None = None

    async def connect(self) -> None:
        """As the same player, if it has connected before."""
        await self.close()
        self.link = await Link.open(self._plan.url, lambda *_: None, _TIMING, parse=self._parse)
        self.link.when_lost(lambda: self._on_news(self, None))
        hello = {"protocol": PROTOCOL_VERSION, "features": self._plan.features}
        self._token = (await self.ask(Hello, token=self._token, **hello)).token

    async def ask(self, command: type[BaseCommand], **fields: object) -> Any:
        """Raises `Refusal` or `LinkLost`."""
        assert self.link
        timer = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self.give_up, "answer")
        try:
            reply = await self.link.ask(compose(command, **fields))
        finally:
            timer.cancel()
        if isinstance(reply, Error):
            raise Refusal(reply.code, reply.message)
        return reply

    def give_up(self, awaited: str) -> None:
        assert self.link
        self.link.end(LinkLost(f"no {awaited} in {PATIENCE_SECONDS} s"))

    async def close(self) -> None:
        if self.link:
            await asyncio.gather(self.link.close(), return_exceptions=True)

    def _parse(self, frame: bytes) -> ServerMessage | None:
        head = _read_head(frame)
        message = parse_server_message(frame) if head.reply_to or head.type == "snapshot" else None
        if head.type in ("update", "snapshot", "detached"):
            seq = message.table.seq if isinstance(message, Snapshot) else head.seq
            self.seq, self.heard_at = self.seq if seq is None else seq, time.monotonic()
            self._on_news(self, frame)
        return message
