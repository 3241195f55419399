"""The downloads that are under way on this node, a page at a time.

A connection keeps its own place. A cursor that said where that is would name others' rooms.
"""

import asyncio
from typing import NamedTuple

from holecard import wire
from holecard.node.privacy.export import Item, Items
from holecard.node.session import Session
from holecard_protocol.refusals import Reason

_PAGE_BYTES = 200_000
_READS_A_PAGE = 300


class _Download(NamedTuple):
    cursor: str
    rest: Items


class Downloads:
    def __init__(self) -> None:
        self._open: dict[Session, _Download | None] = {}
        self._reading = asyncio.Lock()

    def take(self, session: Session, cursor: str) -> Items:
        download = self._open.pop(session, None)
        if download is None or download.cursor != cursor:
            raise Reason.DOWNLOAD_BROKEN_OFF()
        return download.rest

    async def page(self, session: Session, rest: Items, cursor: str) -> tuple[list[Item], bool]:
        """And whether more may follow, under that cursor."""
        items, size, reads = [], 0, 0
        self._open[session] = None
        # One page at a time, so that many downloads take no more from the players than one does.
        async with self._reading:
            async for item in rest:
                if item:
                    items.append(item)
                    size += len(wire.to_json(item))
                reads += item is None
                if size >= _PAGE_BYTES or reads >= _READS_A_PAGE:
                    # Unless the connection has gone meanwhile.
                    if session in self._open:
                        self._open[session] = _Download(cursor, rest)
                    return items, True
        return items, False

    def discard(self, session: Session) -> None:
        self._open.pop(session, None)
