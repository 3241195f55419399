"""The set-up of compose.yaml as real processes: nginx, two nodes and Redis."""

import asyncio
import contextlib
import json
import re
import shutil
import ssl
import subprocess
import sys
from types import SimpleNamespace

import pytest

from holecard.cli.serving.settings import ServeSettings
from holecard_protocol.errors import CloseCode
from tests.operations.nginx import DEPLOY, nginx
from tests.support.process import ServerProcess
from tests.support.raw_client import LOOPBACK, figure, http, is_listening
from tests.support.redis import Certificate, RedisServer, free_port
from tests.support.waiting import eventually

# Linux has all of 127/8 on loopback. On macOS: sudo ifconfig lo0 alias 127.0.0.2
ADDRESSES = [LOOPBACK, "127.0.0.2"]


@pytest.fixture(scope="module")
def nodes():
    with contextlib.ExitStack() as running:
        redis = running.enter_context(RedisServer("appendonly yes", "appendfsync always"))
        flags = ("--store", redis.url, "--trust-proxy", LOOPBACK, "--limit", "rooms=1/3600")
        first, second = (ServerProcess("--host", address, *flags) for address in ADDRESSES)
        second.port = running.enter_context(first).port
        running.enter_context(second)
        yield first, second


async def until_it_serves(port, **options):
    """nginx listens before it has looked the nodes up."""

    async def status():
        return is_listening(port) and (await http(port, "/edition", **options)).status

    await eventually(status, 200)


@pytest.fixture
async def proxy(nodes, tmp_path):
    with nginx(tmp_path, "listen.conf", ADDRESSES, nodes[0].port) as port:
        await until_it_serves(port)
        yield SimpleNamespace(
            port=port, url=f"http://{LOOPBACK}:{port}", ws_url=f"ws://{LOOPBACK}:{port}/ws"
        )


async def test_the_game_is_public_and_the_metrics_are_not(proxy, nodes):
    for path in ("/", "/t/K7M4QX", "/healthz", "/asyncapi.json"):
        assert (await http(proxy.port, path)).status == 200
    for path in ("/metrics", "/metrics?x", "//metrics", "/%6detrics", "/t/../metrics", "/metrics#"):
        reply = await http(proxy.port, path)
        assert reply.status == 404 and b"holecard_" not in reply.body, path
    assert (await http(nodes[0].port, "/metrics")).status == 200


async def test_a_post_gets_the_nodes_own_answer(proxy):
    reader, writer = await asyncio.open_connection(LOOPBACK, proxy.port)
    with contextlib.closing(writer):
        writer.write(b"POST / HTTP/1.0\r\nHost: a\r\nContent-Length: 3\r\n\r\nabc")
        assert (await reader.read()).endswith(b"Use GET.\n")


async def test_during_an_upgrade_a_page_gets_its_own_files_from_whichever_node_has_them(tmp_path):
    later = shutil.copytree(DEPLOY.parent / "client_demo", tmp_path / "later")
    (later / "holecard_client/static/app.js").write_text("// A later release.")
    first, second = (
        ServerProcess("--host", host, "--store", f"sqlite:///{tmp_path}/{host}", variables=extra)
        for host, extra in zip(ADDRESSES, [{"PYTHONPATH": str(later)}, {}], strict=True)
    )
    with first:
        second.port = first.port
        edition = (await http(first.port, "/edition")).body.decode()
        with second, nginx(tmp_path, "listen.conf", ADDRESSES, first.port) as port:
            await until_it_serves(port)
            for _ in range(16):  # nginx takes the nodes in turn.
                reply = await http(port, f"/static/~{edition}/app.js")
                assert reply.body == b"// A later release."


async def test_origins_are_checked_through_the_proxy(proxy, clients):
    await clients.guest(proxy, {"Origin": proxy.url})
    stranger = await clients.connect(proxy, {"Origin": "https://evil.test"})
    assert await stranger.close_code() == CloseCode.BAD_ORIGIN


async def test_a_client_cannot_name_its_address_through_the_proxy(proxy, clients):
    """Each of the two nodes gives an address one room."""
    guests = [await clients.guest(proxy, {"X-Forwarded-For": f"203.0.113.{n}"}) for n in range(3)]
    assert "rate_limited" in [await guest.result("create_table") for guest in guests]


async def test_a_rolling_restart_interrupts_no_hand(proxy, nodes, clients):
    host = await clients.guest(nodes[0], {"X-Forwarded-For": "203.0.113.100"})
    code, token = await host.host(), host.welcome["token"]
    await host.do("sit")
    before = await host.deal_until_my_turn()

    for node in nodes:
        assert await asyncio.to_thread(node.stop) == 0
        assert await host.close_code() == CloseCode.RESTARTING
        for _ in range(8):  # nginx takes the nodes in turn.
            host = await clients.guest(proxy, token=token)
            assert await host.join(code) == before
        await asyncio.to_thread(node.start)
    await host.act("stand")
    assert (await host.do("get_invite"))["link"] == f"{proxy.url}/t/{code}"


async def test_with_tls_links_are_https_and_plain_requests_are_sent_there(nodes, clients, tmp_path):
    (folder := tmp_path / "certificates").mkdir()
    certificate = Certificate(folder)
    certificate.key_file.rename(folder / "privkey.pem")
    tls = ssl.create_default_context(cafile=certificate.file.rename(folder / "fullchain.pem"))
    with nginx(tmp_path, "listen-tls.conf", ADDRESSES, nodes[0].port) as port:
        await until_it_serves(port, ssl=tls)
        url, proxy = (
            f"https://{LOOPBACK}:{port}",
            SimpleNamespace(ws_url=f"wss://{LOOPBACK}:{port}/ws"),
        )
        bot = await clients.connect(proxy, ssl=tls)
        await bot.hello()
        await bot.join("ONLINE1")
        assert (await bot.do("get_invite"))["link"] == f"{url}/t/ONLINE1"
        await (await clients.connect(proxy, {"Origin": url}, ssl=tls)).hello()
        assert (await http(port, "/metrics", ssl=tls)).status == 404

        plain = await http(port, "/t/K7M4QX")
        assert (plain.status, plain.headers["location"]) == (301, "https://cards.test/t/K7M4QX")


def test_the_images_health_check_asks_the_node(nodes):
    dockerfile = (DEPLOY.parent / "Dockerfile").read_text()
    _, *arguments = json.loads(re.search(r"^HEALTHCHECK .*? CMD (.*)", dockerfile, re.MULTILINE)[1])
    for port, status in [(nodes[0].port, 0), (free_port(), 1)]:
        ended = subprocess.run([sys.executable, *arguments], env={"HOLECARD_PORT": str(port)})
        assert ended.returncode == status


@pytest.mark.parametrize("file", ["compose.yaml", "deploy/compose.cluster.yaml", "Dockerfile"])
def test_the_container_files_name_only_settings_that_exist(file):
    named = set(re.findall(r"HOLECARD_(\w+)", (DEPLOY.parent / file).read_text()))
    assert named and named <= {name.upper() for name in ServeSettings.model_fields}


async def test_sockets_that_name_a_table_meet_on_one_node(proxy, nodes, clients):
    async def on_the_first_node(queries):
        before = await figure(nodes[0], "connections")
        for query in queries:
            await clients.guest(SimpleNamespace(ws_url=proxy.ws_url + query))
        return await figure(nodes[0], "connections") - before

    await eventually(lambda: figure(nodes[0], "connections"), 0)
    assert await on_the_first_node(["?table=FRIDAY"] * 8) in (0, 8)
    assert 0 < await on_the_first_node(f"?table=ROOM{number}" for number in range(30)) < 30
    assert 0 < await on_the_first_node([""] * 8) < 8
