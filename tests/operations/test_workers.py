"""`--workers`: several processes on one port."""

import asyncio
import os
import signal
import subprocess
from types import SimpleNamespace

import pytest

from holecard_client import Timing, connect
from holecard_protocol import commands as cmd
from holecard_protocol.errors import CloseCode
from tests.operations.commands import refusal
from tests.support.process import ServerProcess
from tests.support.raw_client import figure, is_listening
from tests.support.waiting import eventually


@pytest.fixture
def server(redis_url):
    with ServerProcess("--workers", "2", "--store", redis_url) as server:
        yield server


def processes():
    """The parent of each living process."""
    listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,stat="], text=True)
    rows = map(str.split, listing.splitlines())
    return {int(pid): int(parent) for pid, parent, state in rows if not state.startswith("Z")}


def workers_of(server):
    return [pid for pid, parent in processes().items() if parent == server.process.pid]


async def one_guest_on_each_worker(clients, server):
    """While one of the two is stopped, the other takes the connection."""
    guests = []
    for other in reversed(workers := workers_of(server)):
        os.kill(other, signal.SIGSTOP)
        try:
            guests.append(await clients.guest(server))
        finally:
            os.kill(other, signal.SIGCONT)
    return workers, guests


async def test_workers_share_tables_and_figures_and_one_that_dies_is_replaced(clients, server):
    (doomed, _), (host, guest) = await one_guest_on_each_worker(clients, server)
    await guest.join(await host.host())
    await host.do("say", text="Across")
    assert (await guest.receive(type="chat"))["line"]["text"] == "Across"
    assert [await figure(server, name) for name in ("workers", "connections")] == [2, 2]
    await eventually(lambda: figure(server, "commands_total"), 6)

    os.kill(doomed, signal.SIGKILL)
    assert await host.close_code() == 1006
    await eventually(lambda: figure(server, "connections"), 1)
    assert await figure(server, "commands_total") == 6
    await guest.do("sit")

    await eventually(lambda: figure(server, "workers"), 2)
    await one_guest_on_each_worker(clients, server)
    assert await figure(server, "connections") == 3
    await eventually(lambda: figure(server, "commands_total"), 9)
    assert f"Worker {doomed} ended with status -9" in server.log


async def test_the_port_is_theirs_alone_until_sigterm_drains_them_all(clients, server, redis_url):
    flags = ("--port", str(server.port), "--workers", "2", "--store", redis_url)
    assert "is in use" in refusal("serve", *flags)

    workers, guests = await one_guest_on_each_worker(clients, server)
    assert await asyncio.to_thread(server.stop) == 0
    assert [await guest.close_code() for guest in guests] == [CloseCode.RESTARTING] * 2
    assert not processes().keys() & workers
    assert not is_listening(server.port)
    assert "Worker" not in server.log and "Traceback" not in server.log


def test_workers_that_cannot_start_end_the_command_with_one_line(redis_url):
    flags = ("--port", "0", "--workers", "2", "--store", f"{redis_url}/99")
    assert "out of range" in refusal("serve", *flags)


async def test_workers_and_their_children_end_with_a_killed_parent(clients, server):
    workers, guests = await one_guest_on_each_worker(clients, server)
    await guests[0].do("list_tables")  # Starts a process that works out the odds.
    await eventually(lambda: workers[0] in processes().values())
    family = {pid for pid, parent in processes().items() if {pid, parent} & set(workers)}

    server.kill()
    assert [await guest.close_code() for guest in guests] == [CloseCode.RESTARTING] * 2
    await eventually(lambda: processes().keys() & family, set())
    assert not is_listening(server.port)


async def test_sockets_that_name_a_table_meet_on_one_worker_and_its_replacement(clients, server):
    hinted = [SimpleNamespace(ws_url=f"{server.ws_url}?table={code}") for code in ("A1", "a-1")]
    workers, unhinted = await one_guest_on_each_worker(clients, server)
    party = [await clients.guest(hinted[number % 2]) for number in range(12)]
    for worker, witness in zip(workers, unhinted, strict=True):
        os.kill(worker, signal.SIGKILL)
        await witness.close_code()
        # It waits for the replacement, if that is the table's worker.
        await clients.guest(hinted[0])
        pings = await asyncio.gather(*(each.do("ping") for each in party), return_exceptions=True)
        assert len({isinstance(each, Exception) for each in pings}) == 1
    assert all(isinstance(each, Exception) for each in pings)


async def test_a_client_gets_past_a_frozen_worker(server):
    async with connect(server.url) as host:
        link = f"{server.url}/t/{(await host.request(cmd.CreateTable)).table}"
    for worker in workers_of(server):
        os.kill(worker, signal.SIGSTOP)
        try:
            async with connect(link, timing=Timing(silence=2)) as guest:
                await guest.sit()
        finally:
            os.kill(worker, signal.SIGCONT)
