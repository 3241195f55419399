"""Logs: quiet, readable, JSON on request, and free of secrets."""

import asyncio
import json
import logging
import re
import time

import pytest

from holecard.cli.serving.logs import log_loop_error, set_up_logs
from holecard.node.storage.formats import STATE
from holecard.node.storage.keys import TableKeys
from holecard.store.opening import open_store
from holecard.store.redis.keys import DOCUMENT_PREFIX
from tests.support.process import ServerProcess
from tests.support.raw_client import http
from tests.support.redis import RedisServer
from tests.support.waiting import eventually

log = logging.getLogger("holecard.test")


@pytest.fixture
def logs(capsys):
    """Sets the logs up as the server does. Gives a function that reads the new lines."""
    root, ours = logging.getLogger(), logging.getLogger("holecard")
    before = root.handlers[:], root.level, ours.level
    root.handlers.clear()

    def set_up(level="info", as_json=False):
        set_up_logs(level, as_json=as_json)
        return lambda: capsys.readouterr().err.splitlines()

    yield set_up
    logging.captureWarnings(False)
    root.handlers[:] = before[0]
    root.setLevel(before[1])
    ours.setLevel(before[2])


def test_a_line_has_the_time_the_level_and_nothing_that_steers_a_terminal(logs):
    lines = logs()
    log.debug("Hidden")
    log.warning("Hello %s", "a\nb\x1b[2J")
    (line,) = lines()
    assert re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d WARNING Hello a\\nb\\x1b\[2J", line)


def test_json_is_one_object_a_line_with_the_traceback_inside(logs):
    lines = logs(as_json=True)
    try:
        "text".missing  # noqa: B018
    except AttributeError:
        log.exception("It failed")
    (entry,) = map(json.loads, lines())
    assert entry.keys() == {"time", "level", "logger", "pid", "message", "traceback"}
    assert (entry["level"], entry["message"]) == ("error", "It failed")
    assert entry["traceback"].endswith("'str' object has no attribute 'missing'")


def test_an_exception_that_quotes_a_secret_is_logged_without_it(logs):
    lines, secret = logs(), "".join(["hole", "card is the ace"])
    try:
        try:
            {}[secret]
        except KeyError as error:
            raise ValueError(secret) from error
    except ValueError:
        log.exception("It failed")
    text = "\n".join(lines())
    assert re.search(r"\nKeyError\nwhich led to:.*test_logs.py.*\nValueError$", text, re.DOTALL)
    assert secret not in text


async def test_a_failing_callback_is_logged_without_its_arguments(logs):
    lines, loop = logs(), asyncio.get_running_loop()
    loop.set_exception_handler(log_loop_error)
    loop.call_soon(int, "a-token")
    await asyncio.sleep(0)
    text = "\n".join(lines())
    assert "Exception in callback int" in text and "a-token" not in text


def test_a_repeated_error_is_told_once_a_minute_with_a_count(logs, monkeypatch):
    def fail():
        log.error("Table %s is damaged", "A")

    lines, make_record = logs(), logging.getLogRecordFactory()
    for _ in range(100):
        fail()
    assert len(lines()) == 1

    def a_minute_on(*arguments):
        record = make_record(*arguments)
        record.created = time.time() + 61
        return record

    monkeypatch.setattr(logging, "_logRecordFactory", a_minute_on)
    fail()
    assert lines()[0].endswith("Table A is damaged (99 like it left out)")


def test_many_different_errors_from_one_place_crowd_out_no_others(logs):
    lines = logs()
    for table in range(100):
        log.error("Table %d is damaged", table)
    log.error("Something else")
    assert len(lines()) == 11


async def test_at_debug_level_an_evening_with_faults_logs_little_and_no_secret(clients):
    with (
        RedisServer("appendonly yes", password="redis-password") as redis,
        ServerProcess(
            *("--log-level", "debug", "--log-json", "--no-limits"),
            variables={"HOLECARD_STORE": redis.url},
        ) as server,
    ):
        lines_at_start = server.log.count("\n")
        host, guest = await clients.guest(server), await clients.guest(server)
        code = await host.host(password="room-password")
        assert await guest.result("join", table=code, password="near-miss") == "wrong_password"
        assert await guest.result("hello", protocol=1, token="old-token") == "unknown_token"
        await guest.socket.send('{"type": "hello", "token": "broken-token"')
        transfer = (await host.do("create_transfer_code"))["code"]
        await http(server.port, f"/t/{code}")
        await host.do("sit")
        await host.deal_until_my_turn()
        assert server.log.count("\n") == lines_at_start, "play logs nothing"

        store = await open_store(redis.url)
        (document,) = await store.read(TableKeys(code).state)
        await store.close()
        damaged = b"f" * len(document.version) + b"\0" + document.value[:-9]
        redis.command("SET", DOCUMENT_PREFIX + TableKeys(code).state, damaged)
        for _ in range(50):
            assert await guest.result("join", table=code) == "internal_error"
        assert await (await clients.connect(server, {"Origin": "http://a.test"})).close_code()
        redis.kill()
        await host.receive(type="store_status", available=False)
        await eventually(lambda: "The store is away" in server.log)

        entries = list(map(json.loads, server.log.splitlines()))
        assert 1 <= sum("is damaged" in entry["message"] for entry in entries) <= 3
        assert "Cut off a connection: bad_origin" in server.log
        state = STATE.decode(document.value)
        for secret in (
            *("redis-password", "room-password", "near-miss", "old-token", "broken-token"),
            *(client.welcome["token"].partition(".")[2] for client in (host, guest)),
            *(transfer, state.shoe.seed.hex(), repr(state.shoe.seed)[2:12], "scrypt"),
        ):
            assert secret not in server.log
