"""The Python end of the load generator in driver/."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from benchmarks.speed.processes import LOAD_CORE, BenchmarkFailed, Process
from benchmarks.speed.servers import HERE, Server

SEATS = 7
_PATIENCE_SECONDS = 300


class Driver(Process):
    def __init__(self, server: Server, *, idle: bool = False, kind: str | None = None) -> None:
        """`kind` names another of driver/main.js's links than the server's usual one."""
        command = ["node", "--max-semi-space-size=64", str(HERE / "driver/main.js")]
        command.append(kind or server.kind)
        super().__init__("The driver", command, LOAD_CORE, idle=idle)
        self._server = server

    def order(self, order: str, **details: object) -> Any:
        """Waits until it is carried out. The orders are listed in driver/main.js."""
        self.write_line(json.dumps({"order": order, **details}))
        answer = json.loads(self.read_line(_PATIENCE_SECONDS))
        if "fault" in answer:
            raise BenchmarkFailed(f"{self._server.target}: {answer['fault']}")
        return answer["result"]

    def open(self, group: str, tables: int, seats: int = SEATS) -> list[str]:
        """Adds tables to the group, and returns all its rooms."""
        rooms: list[str] = self.order(
            "open", group=group, ports=self._server.ports, tables=tables, seats=seats
        )
        return rooms


@contextmanager
def seated(server: Server, tables: int, kind: str | None = None) -> Iterator[Driver]:
    """A driver whose group `all` has so many full tables, each at its own point of a round.

    It sends no pings until its turn.
    """
    with Driver(server, kind=kind) as driver:
        driver.open("all", tables)
        driver.order("scatter", group="all")
        driver.order("pings", on=False)
        yield driver
