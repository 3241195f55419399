"""Passwords, TLS, and the servers that are refused or warned about."""

import asyncio
import re
import subprocess
import sys
from pathlib import Path

import pytest

from holecard.store.interface import Append, Commit, Put, Score
from holecard.store.redis.checks import check_server_info
from holecard.store.redis.link import LinkError
from holecard.store.urls import parse_store_url
from tests.store.observing import listen, refusal, until, value_of, write
from tests.support.redis import Certificate, RedisServer

SAFE = ["appendonly yes", "appendfsync always"]


@pytest.fixture
def certificate(tmp_path):
    return Certificate(tmp_path)


async def assert_works(opened, url):
    store, inbox = await opened(url), await listen(await opened(url), "table")
    await store.commit(
        Commit(
            "table",
            puts=[Put("table", "v1", b"state")],
            appends=[Append("table:log", 1, b"round", 5)],
            scores=[Score("table:index", "open", 1)],
            message=b"dealt",
        )
    )
    await until(lambda: inbox.messages == [b"dealt"])
    assert await value_of(store, "table") == b"state"
    assert await store.read_index("table:index", 0, 1, 1) == [(1, "open")]


async def test_a_closed_port_is_named_without_the_password():
    with RedisServer(password="hunter2") as server:
        server.kill()
        assert await refusal(server.url) == (
            f"Cannot use Redis at redis://127.0.0.1:{server.port}: the connection was refused."
        )


async def test_a_server_that_never_answers_is_given_up(server):
    server.pause()
    assert "does not answer" in await refusal(server.url)


async def test_a_web_server_is_not_taken_for_redis():
    def reject(_, writer):
        writer.write(b"HTTP/1.1 400 Bad Request\r\n\r\n")
        writers.append(writer)

    writers = []
    async with await asyncio.start_server(reject, "127.0.0.1", 0) as web:
        line = await refusal(f"redis://127.0.0.1:{web.sockets[0].getsockname()[1]}")
        writers[0].close()
    assert "not Redis" in line


async def test_a_password_with_punctuation_works(opened):
    with RedisServer(password="p@ss/w#rd?%") as server:
        await assert_works(opened, server.url)


@pytest.mark.parametrize("credentials", ["", ":hunter2@", "nobody:hunter2@"])
async def test_a_wrong_or_missing_password_is_refused(credentials):
    with RedisServer(password="right") as server:
        line = await refusal(f"redis://{credentials}127.0.0.1:{server.port}")
    assert "password is wrong or missing" in line
    assert "hunter2" not in line


async def test_the_documented_user_is_enough_and_is_warned_without_config(opened, caplog):
    manual = (Path(__file__).parents[2] / "docs/stores.md").read_text()
    user = re.search(r"user holecard on [^`\n]+", manual)[0]
    config = (user, "appendonly yes", "maxmemory-policy volatile-lru")
    with RedisServer(*config, password="admin") as server:
        await assert_works(opened, f"redis://holecard:PASSWORD@127.0.0.1:{server.port}")
        eviction, syncing = dict.fromkeys(caplog.messages)
    assert "volatile-lru" in eviction and "check its appendfsync" in syncing


async def test_a_user_without_our_channels_is_refused_at_the_start():
    with RedisServer("user holecard on >hunter2 ~* resetchannels +@all") as server:
        assert "PUBLISH" in await refusal(f"redis://holecard:hunter2@127.0.0.1:{server.port}")


async def test_tls_works_with_a_named_ca(opened, certificate):
    with RedisServer(password="hunter2", certificate=certificate) as server:
        await assert_works(opened, server.url)


async def test_a_client_certificate_is_presented(opened, certificate):
    with RedisServer(certificate=certificate) as server:
        server.command("CONFIG", "SET", "tls-auth-clients", "yes")
        assert "Cannot use Redis" in await refusal(server.url)
        own = f"&ssl_certfile={certificate.file}&ssl_keyfile={certificate.key_file}"
        await assert_works(opened, server.url + own)


async def test_a_certificate_from_an_unknown_ca_is_refused(certificate):
    with RedisServer(certificate=certificate) as server:
        assert "certificate is not trusted" in await refusal(f"rediss://127.0.0.1:{server.port}")


async def test_a_ca_from_plain_openssl_is_refused_with_the_option_that_accepts_it(opened, tmp_path):
    key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes"
    leaf = "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE"
    for command in (
        f"openssl req -x509 {key} -subj /CN=ca -keyout ca.key -out ca.crt",
        f"openssl req -x509 {key} -subj /CN=redis -keyout redis.key -out redis.crt {leaf} "
        "-CA ca.crt -CAkey ca.key",
    ):
        await asyncio.to_thread(subprocess.run, command.split(), cwd=tmp_path, check=True)
    with RedisServer(certificate=Certificate(tmp_path)) as server:
        files = "tls-cert-file", f"{tmp_path}/redis.crt", "tls-key-file", f"{tmp_path}/redis.key"
        server.command("CONFIG", "SET", *files)
        url = f"rediss://127.0.0.1:{server.port}?ssl_ca_certs={tmp_path}/ca.crt"
        strict = url if sys.version_info >= (3, 13) else f"{url}&ssl_strict=yes"
        assert "add the URL option ssl_strict=no" in await refusal(strict)
        await assert_works(opened, f"{url}&ssl_strict=no")
        unknown_ca = await refusal(f"rediss://127.0.0.1:{server.port}?ssl_strict=no")
    assert "not trusted" in unknown_ca and "ssl_strict" not in unknown_ca


async def test_a_certificate_for_another_host_is_refused(opened, certificate, tmp_path):
    other = Certificate(tmp_path, "127.0.0.2")
    with RedisServer(certificate=certificate) as server:
        server.command(
            "CONFIG", "SET", "tls-cert-file", str(other.file), "tls-key-file", str(other.key_file)
        )
        line = await refusal(f"rediss://127.0.0.1:{server.port}?ssl_ca_certs={other.file}")
    assert "mismatch" in line


async def test_a_plain_url_for_a_tls_port_gets_a_hint(certificate):
    with RedisServer(certificate=certificate) as server:
        assert "rediss://" in await refusal(f"redis://127.0.0.1:{server.port}")


@pytest.mark.parametrize(("text", "why"), [(None, "No such file"), ("junk", "not usable PEM")])
async def test_a_bad_ca_file_is_named(server, tmp_path, text, why):
    if text is not None:
        (tmp_path / "ca.pem").write_text(text)
    line = await refusal(f"rediss://127.0.0.1:{server.port}?ssl_ca_certs={tmp_path}/ca.pem")
    assert "ssl_ca_certs" in line
    assert why in line


async def test_a_replica_is_refused(server):
    with server.replica() as replica:
        assert "is a replica" in await refusal(replica.url)


async def test_a_database_out_of_range_is_refused(server):
    assert "out of range" in await refusal(f"{server.url}/99")


async def test_a_negative_number_of_replicas_is_refused(server):
    assert "negative" in await refusal(server.url, wait_replicas=-1)


def test_an_old_redis_is_refused():
    info = b"redis_version:6.2.14\r\nredis_mode:standalone\r\nrole:master\r\n"
    with pytest.raises(LinkError, match=r"6.2.14.* 7.0"):
        check_server_info(info, parse_store_url("redis://localhost"))


@pytest.mark.parametrize(
    ("config", "warnings"),
    [
        (SAFE, []),
        ([*SAFE, "maxmemory-policy volatile-lru"], ["maxmemory-policy is volatile-lru"]),
        ([*SAFE, "no-appendfsync-on-rewrite yes"], ["has no-appendfsync-on-rewrite yes"]),
        (["appendonly yes"], ["has appendfsync everysec"]),
        (["save 60 1"], ["since its last snapshot"]),
        (["maxmemory-policy allkeys-lru"], ["allkeys-lru", "would start empty"]),
    ],
)
async def test_obeying_the_warnings_ends_them_and_keeps_the_data(opened, caplog, config, warnings):
    with RedisServer(*config) as server:
        store = await opened(server.url)
        await store.commit(write())
        await store.close()
        for warning, message in zip(warnings, caplog.messages, strict=True):
            assert warning in message
            for command in re.search(r"Run (.+?), then (.+?)\.", message).groups():
                server.command(*command.split())
        await until(lambda: not server.command("INFO")["aof_rewrite_in_progress"])
        server.restart()
        caplog.clear()
        assert await value_of(await opened(server.url)) == b"state"
        assert caplog.messages == []


async def test_without_config_a_server_that_keeps_nothing_is_still_warned_of(opened, caplog):
    with RedisServer('rename-command CONFIG ""') as server:
        await opened(server.url)
        assert "appendonly yes" in caplog.text
