"""`holecard serve` as a process: starting, refusing to, and stopping."""

import asyncio
import signal
import socket

import pytest

from holecard.web.running import CannotListen, listen
from holecard_protocol.errors import CloseCode
from tests.operations.commands import refusal
from tests.support.process import ServerProcess
from tests.support.raw_client import LOOPBACK, figure, is_listening
from tests.support.redis import free_port
from tests.support.served import served


def test_a_busy_port_gets_one_line(sqlite_url):
    with socket.create_server((LOOPBACK, 0)) as holder:
        port = holder.getsockname()[1]
        line = refusal("serve", "--port", str(port), "--store", sqlite_url)
    assert line == f"holecard: Port {port} is in use. Free it, or choose another --port."


@pytest.mark.parametrize(
    ("host", "cause"), [("203.0.113.1", "not an address of this machine"), ("a..b", "known name")]
)
def test_a_host_that_cannot_be_bound_is_named(host, cause):
    with pytest.raises(CannotListen, match=cause):
        listen(host, 0)


@pytest.mark.parametrize("workers", ["1", "2"])
def test_an_unreachable_redis_gets_one_line_without_its_password(workers):
    place = f"{LOOPBACK}:{free_port()}"
    line = refusal(
        "serve", "--port", "0", "--workers", workers, HOLECARD_STORE=f"redis://:secret@{place}"
    )
    assert f"Cannot use Redis at redis://{place}" in line
    assert "secret" not in line


def test_a_bad_store_url_gets_one_line():
    assert "sqlite:///" in refusal("serve", "--port", "0", "--store", "postgres://db")


async def test_the_flags_reach_the_server(clients, sqlite_url):
    flags = "--no-limits --history-rounds 2 --house-tables 0 --public-url https://cards.test/"
    with ServerProcess("--store", sqlite_url, *flags.split()) as server:
        host = await clients.guest(server, {"Origin": "https://cards.test"})
        assert (await host.do("list_tables"))["tables"] == []
        code = await host.host()
        assert (await host.do("get_invite"))["link"] == f"https://cards.test/t/{code}"

        await host.do("sit")
        for _ in range(3):
            last = (await host.deal_until_my_turn())["round"]
            await host.act("stand")
        history = await host.do("get_history")
        assert [record["round"] for record in history["rounds"]] == [last, last - 1]

        for _ in range(100):
            await host.do("say", text="No limit on this")
        await host.socket.send(" " * 8193)
        assert await host.close_code() == CloseCode.TOO_BIG


async def test_a_node_takes_no_more_connections_than_it_has_files_for(
    clients, sqlite_url, tmp_path
):
    (tmp_path / "sitecustomize.py").write_text(
        "import resource\nresource.setrlimit(resource.RLIMIT_NOFILE, (100, 202))\n"
    )
    with ServerProcess("--store", sqlite_url, variables={"PYTHONPATH": str(tmp_path)}) as server:
        for _ in range(2):
            await clients.guest(server)
        assert await (await clients.connect(server)).close_code() == CloseCode.NODE_FULL
        assert await figure(server, "connections") == 2


async def test_a_signal_says_come_back_and_the_hand_is_there_afterwards(clients, sqlite_url):
    with ServerProcess("--store", sqlite_url) as server:
        player = await clients.guest(server)
        code = await player.host()
        await player.do("sit")
        before = await player.deal_until_my_turn()
        with socket.create_connection((LOOPBACK, server.port)) as idler:
            idler.sendall(b"GET / HT")
            assert await asyncio.to_thread(server.stop, signal.SIGTERM) == 0
        assert await player.close_code() == CloseCode.RESTARTING

        server.start()
        player = await clients.guest(server, token=player.welcome["token"])
        assert await player.join(code) == before
        await player.act("stand")
        assert await asyncio.to_thread(server.stop, signal.SIGINT) == 0
        assert await player.close_code() == CloseCode.RESTARTING
        assert server.log == ""


async def test_the_command_in_hand_is_answered_before_the_close(clients):
    class SlowToSeat:
        """The real store, which holds the commit that seats someone until the draining starts."""

        def __init__(self, store):
            self._store = store

        def __getattr__(self, name):
            return getattr(self._store, name)

        def submit(self, commit, done):
            if b"seat_taken" not in commit.message:
                self._store.submit(commit, done)
            elif is_listening(server.port):
                loop.call_soon_threadsafe(in_hand.set)
                asyncio.get_running_loop().call_later(0.01, self.submit, commit, done)
            else:
                self._store.submit(commit, done)

    loop, in_hand = asyncio.get_running_loop(), asyncio.Event()
    async with served(wrap_store=SlowToSeat) as server:
        player = await clients.guest(server)
        await player.host()
        sitting = await player.send("sit")
        await in_hand.wait()
    assert (await player.receive(reply_to=sitting))["type"] == "ok"
    assert await player.close_code() == CloseCode.RESTARTING
