"""`--workers`: several processes on one port."""

import asyncio
import os
import signal
import subprocess

import pytest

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
