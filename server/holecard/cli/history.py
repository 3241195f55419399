"""`holecard history`."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial
from getpass import getpass
from itertools import islice
from pathlib import Path
from typing import Annotated, NoReturn, TypeVar

import typer

from holecard.cli.terminal import printable
from holecard_client import Client, Timing, connect
from holecard_client.address import parse_address
from holecard_protocol.commands import GetHistory, GetTournament
from holecard_protocol.errors import ErrorCode, Refusal
from holecard_protocol.features import FEATURES
from holecard_protocol.messages import History

_Result = TypeVar("_Result")

_TIMING = Timing(patience=20)
_PAGE = 50
_RATE_LIMITED_TRIES = 12


def history(
    table: Annotated[
        str, typer.Argument(metavar="TABLE", help="An invite link, or a code with --server.")
    ],
    server: Annotated[
        str | None, typer.Option(envvar="HOLECARD_SERVER", help="The server's address, for a code.")
    ] = None,
    password: Annotated[
        str | None,
        typer.Option(envvar="HOLECARD_PASSWORD", help="The room's. A terminal is asked for it."),
    ] = None,
    token: Annotated[
        str | None,
        typer.Option(envvar="HOLECARD_TOKEN", help="Join as this player, as a locked room needs."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write to this file, not standard output.")
    ] = None,
) -> None:
    """Download an open or closed table's rounds, oldest first, as records for replay and verify.

    A tournament's link or code gives the rounds of all of its tables, one table after another.
    """
    try:
        address, code = _locate(table, server)
        lines = _download_with_prompt(address, code, password, token)
    except (ValueError, ConnectionError, Refusal) as fault:
        _stop(str(fault))

    try:
        if output and str(output) != "-":
            with output.open("wb") as file:
                file.writelines(lines)
        else:
            sys.stdout.buffer.writelines(lines)
            sys.stdout.buffer.flush()
    except OSError as error:
        _stop(f"Cannot write {output or 'the output'}: {error.strerror}.")
    if not lines:
        print("No round has been played at this table yet.", file=sys.stderr)


def _locate(table: str, server: str | None) -> tuple[str, str]:
    """The server's WebSocket address and the table's code."""
    if "/" not in table and ":" not in table:
        if not server:
            raise ValueError("A code needs --server, such as --server http://localhost:8021.")
        return parse_address(server).socket_url, table
    link = parse_address(table)
    if not link.table:
        raise ValueError("That link names no table: an invite link ends in /t/CODE.")
    return link.socket_url, link.table


def _download_with_prompt(
    address: str, code: str, password: str | None, token: str | None
) -> list[bytes]:
    try:
        return asyncio.run(_download(address, code, password, token))
    except Refusal as refusal:
        if refusal.code != ErrorCode.WRONG_PASSWORD or password is not None:
            raise
    if not sys.stdin.isatty():
        raise ValueError("This room has a password. Give it in HOLECARD_PASSWORD or --password.")
    return asyncio.run(_download(address, code, getpass("Room password: "), token))


async def _download(
    address: str, code: str, password: str | None, token: str | None
) -> list[bytes]:
    async with AsyncExitStack() as stack:
        connecting = partial(connect, address, token=token, timing=_TIMING, features=FEATURES)
        client = await _retrying(lambda: stack.enter_async_context(connecting()))
        try:
            return await _rounds_of(client, code, password)
        except Refusal as refusal:
            if refusal.reason != "is_a_tournament":
                raise
        fields = {"tournament": code, "password": password, "rows": 0}
        tournament = await _retrying(lambda: client.request(GetTournament, **fields))
        return [
            line
            for table in tournament.tables
            for line in await _rounds_of(client, table, password)
        ]


async def _rounds_of(client: Client, code: str, password: str | None) -> list[bytes]:
    join = partial(client.join, code, password=password, display=True)
    try:
        await _retrying(join)
    except Refusal as refusal:
        # Only a server that gives this reason knows `review`.
        if refusal.reason != "table_closed":
            raise
        await _retrying(partial(join, review=True))
    newest_first: list[bytes] = []
    before = None
    while True:
        page = await _retrying(partial(_read_page, client, before))
        # Kept as lines: the models of a round with many backers take several times the memory.
        newest_first += (
            f"{record.model_dump_json(exclude_unset=True)}\n".encode() for record in page.rounds
        )
        if (before := page.before) is None:
            return newest_first[::-1]


async def _read_page(client: Client, before: int | None) -> History:
    return await client.request(GetHistory, before=before, limit=_PAGE)


async def _retrying(attempt: Callable[[], Awaitable[_Result]]) -> _Result:
    for delay in islice(_TIMING.retry_delays(), _RATE_LIMITED_TRIES):
        try:
            return await attempt()
        except Refusal as refusal:
            if refusal.code != ErrorCode.RATE_LIMITED:
                raise
            told = min((refusal.retry_after or 0) / 1000, _TIMING.patience)
        await asyncio.sleep(told or delay)
    return await attempt()


def _stop(reason: str) -> NoReturn:
    # The words may be a server's, so none of them may steer the terminal.
    print(printable(reason), file=sys.stderr)
    raise typer.Exit(1)
