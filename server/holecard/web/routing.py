"""Passes a new WebSocket to the worker that serves its table, so that a table's seats meet there.

`/ws?table=CODE` is only a hint. Any worker can serve any table, so a socket that cannot be passed
on stays where it is.
"""

import asyncio
import contextlib
import socket
import zlib
from collections.abc import Callable, Sequence
from urllib.parse import parse_qs

from holecard.web.http import MAX_REQUEST_BYTES, HttpConnection, Request
from holecard_protocol.text import plain_code

_LONGEST_MESSAGE = 2 * MAX_REQUEST_BYTES


def worker_of(table: str, workers: int) -> int:
    return zlib.crc32(plain_code(table).encode()) % workers


class Siblings:
    """Each worker has an inbox, a Unix socket that outlives it and waits for its replacement."""

    def __init__(
        self, own_number: int, inbox: socket.socket, others: Sequence[socket.socket]
    ) -> None:
        """`others` has the sending end of every worker's inbox, by number."""
        self._own_number = own_number
        self._inbox = inbox
        self._others = others
        for each in (inbox, *others):
            each.setblocking(False)
            each.set_inheritable(False)

    def start(self, adopt: Callable[[socket.socket, bytes], None]) -> None:
        def on_readable() -> None:
            with contextlib.suppress(BlockingIOError):
                head, descriptors, _, _ = socket.recv_fds(self._inbox, _LONGEST_MESSAGE, 1)
                for descriptor in descriptors:
                    client = socket.socket(fileno=descriptor)
                    client.set_inheritable(False)
                    adopt(client, head)

        asyncio.get_running_loop().add_reader(self._inbox, on_readable)

    def stop(self) -> None:
        asyncio.get_running_loop().remove_reader(self._inbox)

    def pass_on(self, http: HttpConnection, request: Request) -> bool:
        """False if the connection is this worker's to serve."""
        table = parse_qs(request.query).get("table")
        number = worker_of(table[0], len(self._others)) if table else self._own_number
        if number == self._own_number or http.transport.get_write_buffer_size():
            return False
        # Without its query, it is not passed on again.
        lines = [f"GET {request.path} HTTP/1.1", *map(": ".join, request.headers.raw_items())]
        head = "\r\n".join([*lines, "", ""]).encode("latin-1") + request.body + http.unread()
        descriptor = http.transport.get_extra_info("socket").fileno()
        try:
            if len(head) > _LONGEST_MESSAGE:
                return False
            socket.send_fds(self._others[number], [head], [descriptor])
        except OSError:
            return False  # Its inbox is full.
        http.transport.abort()
        return True
