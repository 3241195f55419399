"""Spectators beyond the front row are served later, and never out of order."""

import asyncio
from dataclasses import replace

import pytest

from holecard.node.tables.connections import Connections
from holecard.node.tables.scheduler import Scheduler
from holecard.node.tasks import TaskSet
from holecard.table.state import Person
from tests.support.server import QUICK, serving
from tests.support.waiting import eventually


class Screen:
    def __init__(self):
        self.writes, self.socket = [], self

    def send(self, *frames):
        self.writes.append(frames)

    def send_to_all(self, sockets, *frames):
        for socket in sockets:
            socket.send(*frames)


@pytest.fixture
async def hall():
    """Two in the front row, and a hundred behind."""
    tasks = TaskSet()
    connections, screens = Connections(2, Scheduler(), tasks), [Screen() for _ in range(102)]
    for number, screen in enumerate(screens):
        connections.add(screen, Person(str(number), "Fan"), is_screen=False)
    yield connections, screens
    await tasks.close()


async def test_seats_go_first_and_a_crowds_updates_share_a_write(hall):
    connections, screens = hall
    connections.put_first(["77"])
    connections.broadcast(b"1")
    connections.broadcast(b"2")
    assert [number for number, screen in enumerate(screens) if screen.writes] == [0, 1, 77]
    await eventually(lambda: screens[-1].writes, [(b"1", b"2")])


async def test_someone_who_takes_a_seat_or_leaves_first_gets_what_they_were_owed(hall):
    connections, screens = hall
    connections.broadcast(b"1")
    connections.put_first(["50"])
    connections.discard(screens[51])
    connections.broadcast(b"2")
    assert (screens[50].writes, screens[51].writes) == ([(b"1",), (b"2",)], [(b"1",)])


async def test_whoever_gets_up_goes_back_to_the_crowd_and_misses_nothing(hall):
    connections, screens = hall
    for player in range(2, 102):
        connections.put_first([str(player)])
    connections.broadcast(b"1")
    assert [number for number, screen in enumerate(screens) if screen.writes] == [0, 1, 101]

    connections.put_first([])
    connections.broadcast(b"2")
    assert screens[101].writes == [(b"1",)]
    await eventually(lambda: screens[101].writes, [(b"1",), (b"2",)])
    assert screens[100].writes == [(b"1", b"2")]


async def test_a_crowd_sees_every_update_and_no_reply_overtakes_one(guest):
    with serving(tuning=replace(QUICK, front_row=0)) as server:
        ann, fans = await guest(server), [await guest(server) for _ in range(30)]
        table = await ann.host()
        await ann.do("sit")

        async def watch(fan):
            for _ in range(5):
                await fan.do("join", table=table)
                assert (await fan.do("ping")).seq <= fan.table.seq
            await fan.until(lambda: fan.table.seq == 51)

        async def bet():
            for amount in range(100, 5100, 100):
                await ann.do("bet", round=1, amount=amount)

        await asyncio.gather(bet(), *map(watch, fans))
        assert all(fan.table == ann.table for fan in fans)
