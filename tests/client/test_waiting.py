"""Conditions, streams and closing."""

import asyncio

import pytest

from holecard_client import Disconnected, FellBehind, Refusal, connect
from holecard_protocol import commands as cmd


async def started(coroutine):
    task = asyncio.create_task(coroutine)
    await asyncio.sleep(0)
    return task


async def test_a_wait_sees_a_state_that_passes_at_once(host):
    waiting = await started(host.wait_for(lambda table: table.seats[0].bet))
    await asyncio.gather(host.bet(700), host.bet(0))
    assert await waiting == 700


async def test_a_fault_in_a_condition_reaches_its_waiter_alone(host):
    waiting = await started(host.wait_for(lambda table: table.seats[0].bet and 1 / 0))
    await host.bet(700)
    with pytest.raises(ZeroDivisionError):
        await waiting
    assert host.online


async def test_a_wait_ends_when_the_room_closes(host):
    waiting = await started(host.wait_for(lambda table: table.round == 99))
    await host.request(cmd.CloseTable)
    with pytest.raises(Refusal, match="closed"):
        await waiting


async def test_an_unread_stream_is_bounded_and_says_so(host):
    stream = host.messages(limit=2)
    for amount in (100, 200, 300):
        await host.bet(amount)
    assert len([await anext(stream), await anext(stream)]) == 2
    with pytest.raises(FellBehind):
        await anext(stream)
    assert host.seat.bet == 300


async def test_a_cancelled_join_still_moves_the_view(host):
    other = (await host.request(cmd.CreateTable)).table
    (await started(host.join(other))).cancel()
    assert await host.wait_for(lambda table: table.id == other)


async def test_closing_ends_streams_waits_and_tasks(server, host):
    tasks = asyncio.all_tasks()
    async with connect(f"{server.url}/t/{host.table.id}") as client:
        stream = client.messages()
        waiting = await started(client.wait_for(lambda table: table.round == 99))
    assert "update" not in [message.type async for message in stream]
    for late in (waiting, client.sit()):
        with pytest.raises(Disconnected, match="closed"):
            await late
    assert asyncio.all_tasks() <= tasks
