"""/metrics."""

import asyncio
import mmap
import re
import time
from itertools import product
from pathlib import Path

from holecard.node.metrics import ROW_BYTES, Metrics
from holecard_protocol.commands import Command
from holecard_protocol.errors import ErrorCode
from holecard_protocol.parsing import models_by_type
from tests.support.raw_client import figure, http
from tests.support.served import served
from tests.support.waiting import eventually


async def test_a_hand_shows_in_the_figures(clients):
    async with served() as server:
        server.deck.stack("TS 9H KD 9C")
        player = await clients.guest(server)
        await player.host()
        await player.do("sit")
        await player.deal()
        await player.act("stand")
        assert await player.result("act", turn=1, action="hit") == "stale"
        assert await player.result("cheat") == "bad_message"

        assert [await figure(server, name) for name in ("connections", "tables")] == [1, 1]
        assert await figure(server, "commands_total", type="act", result="ok") == 1
        assert await figure(server, "commands_total", type="act", result="stale") == 1
        assert await figure(server, "commands_total", type="unreadable") == 1
        assert await figure(server, "commit_seconds_count") >= 4
        assert await figure(server, "broadcast_seconds_count") >= 4
        reply = await http(server.port, "/metrics")
        assert reply.headers["content-type"].startswith("text/plain; version=")
        assert player.table.encode() not in reply.body

        await player.socket.close()
        await eventually(lambda: figure(server, "connections"), 0)


async def test_a_new_node_shows_all_that_the_manual_alerts_on_at_zero():
    manual = (Path(__file__).parents[2] / "docs/operating.md").read_text()
    labels = re.findall(r'`(\w+="\w+")`', manual)
    async with served() as server:
        figures = (await http(server.port, "/metrics")).body.decode()
    assert len(labels) >= 3
    for label in labels:
        assert set(re.findall(rf"{label}.*}} (.+)", figures)) == {"0.0"}, label


def test_every_command_and_result_is_counted_apart():
    metrics, pairs = Metrics(), list(product(models_by_type(Command), ["ok", *ErrorCode]))
    for number, pair in enumerate(pairs, 1):
        metrics.commands.labels(*pair).set(number)
    counted = {
        (sample.labels["type"], sample.labels["result"]): sample.value
        for family in metrics.collect()
        for sample in family.samples
        if sample.value
    }
    assert counted == {pair: number for number, pair in enumerate(pairs, 1)}
    assert "unsupported_table" in {result for _, result in counted}


async def test_a_stalled_loop_shows_as_lag():
    metrics = Metrics()
    watching = asyncio.create_task(metrics.watch_loop_lag())
    await asyncio.sleep(0)
    asyncio.get_running_loop().call_soon(time.sleep, 0.3)
    lag = metrics.registry.get_sample_value
    await eventually(lambda: lag("holecard_loop_lag_seconds_count") > 0)
    watching.cancel()
    assert lag("holecard_loop_lag_seconds_sum") >= 0.19


def test_histograms_add_up_over_workers_with_inclusive_bounds():
    shared = mmap.mmap(-1, 2 * ROW_BYTES)
    first, second = Metrics(shared, 0), Metrics(shared, 1)
    first.commit_seconds.observe(0.25)
    second.commit_seconds.observe(0.5)
    second.commit_seconds.observe(60)
    value = first.registry.get_sample_value
    bounds = ("0.1", "0.25", "1.0", "2.5", "+Inf")
    assert [value("holecard_commit_seconds_bucket", {"le": le}) for le in bounds] == [0, 1, 2, 2, 3]
    assert value("holecard_commit_seconds_sum") == 60.75
    assert value("holecard_broadcast_seconds_count") == 0
