"""The files in deploy/ for a home server, with the real programs."""

import asyncio
import contextlib
import json
import shlex
import ssl
import subprocess
import sys
import urllib.request
from pathlib import Path
from types import SimpleNamespace

import pytest

from holecard_client import connect
from holecard_protocol import commands as cmd
from tests.operations.home_proxies import caddy_site, nginx_site
from tests.operations.nginx import DEPLOY, copy_changed
from tests.support.process import ServerProcess
from tests.support.raw_client import LOOPBACK, http, is_listening
from tests.support.redis import Certificate, free_port
from tests.support.waiting import eventually


@pytest.fixture(params=[nginx_site, caddy_site])
def home_server(request, tmp_path, sqlite_url, monkeypatch):
    """deploy/holecard.toml behind each proxy."""

    @contextlib.asynccontextmanager
    async def start(path):
        port, certificate = free_port(), Certificate(tmp_path)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate.file))
        url = f"https://{LOOPBACK}:{port}{path}"
        flags = ("--store", sqlite_url, "--public-url", url, "--limit", "rooms=1/3600")
        with (
            ServerProcess("--config", str(DEPLOY / "holecard.toml"), *flags) as node,
            request.param(tmp_path, certificate, port, node.port, has_whole_name=not path),
        ):
            await eventually(lambda: is_listening(port))
            ws_url, tls = f"wss://{LOOPBACK}:{port}{path}/ws", ssl.create_default_context()
            yield SimpleNamespace(port=port, url=url, ws_url=ws_url, tls=tls)

    return start


def cookie_for(site, token):
    body, headers = json.dumps({"token": token}).encode(), {"Content-Type": "application/json"}
    direct = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=site.tls)
    )
    with direct.open(urllib.request.Request(f"{site.url}/session", body, headers)) as reply:
        return reply.headers["Set-Cookie"]


@pytest.mark.parametrize("path", ["/club", ""])
async def test_people_play_through_the_proxy_and_cannot_read_the_metrics(
    home_server, clients, path
):
    async with home_server(path) as site:
        assert b"<title>The Aces Club" in (await http(site.port, f"{path}/", ssl=site.tls)).body
        for hidden in ("/metrics", "/healthz", f"{path}/metrics", "/club/../metrics"):
            assert (await http(site.port, hidden, ssl=site.tls)).status == 404, hidden

        host = await clients.connect(site, {"X-Forwarded-For": "203.0.113.1"}, ssl=site.tls)
        await host.hello()
        code = await host.host()
        link = (await host.do("get_invite"))["link"]
        assert link == f"{site.url}/t/{code}"
        cookie = await asyncio.to_thread(cookie_for, site, host.welcome["token"])
        assert f"; Path={path}/session;" in cookie and cookie.endswith("; Secure")

        async with connect(link, name="Ben") as ben:
            await ben.sit()
            assert ben.table.id == code
            transfer = await ben.request(cmd.CreateTransferCode)
            assert transfer.link.startswith(f"{site.url}/#transfer=")
            async with connect(transfer.link) as other_device:
                assert other_device.me == ben.me

        other = await clients.connect(site, {"X-Forwarded-For": "203.0.113.2"}, ssl=site.tls)
        await other.hello()
        assert await other.result("create_table") == "rate_limited", "they share one address"


def test_systemd_accepts_the_unit_and_its_command_serves(tmp_path, sqlite_url):
    unit = tmp_path / "holecard.service"
    paths = {"/opt/holecard/bin": str(Path(sys.executable).parent), "/etc/holecard": str(DEPLOY)}
    copy_changed(unit.name, unit, paths)
    verified = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert verified.returncode == 0 and unit.name not in verified.stderr, verified.stderr

    _, serve, *flags = shlex.split(unit.read_text().partition("ExecStart=")[2].splitlines()[0])
    with ServerProcess(*flags, "--store", sqlite_url) as server:
        assert (serve, server.stop()) == ("serve", 0)
