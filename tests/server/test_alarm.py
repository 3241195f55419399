import asyncio

import pytest

from holecard.node.clock import Alarm
from tests.support.clock import ManualClock


@pytest.mark.parametrize(
    ("settings", "rings_at"),
    [([2], [2]), ([2, 4], [4]), ([4, 2], [2]), ([2, 4, 3], [3]), ([2, None], []), ([2, 2], [2])],
)
async def test_an_alarm_rings_once_at_the_time_that_it_was_last_set_for(settings, rings_at):
    clock, rang = ManualClock(), []
    start = clock.now()
    alarm = Alarm(clock, lambda: rang.append(clock.now() - start))
    for setting in settings:
        alarm.set(setting and start + setting)
    for moment in range(1, 6):
        clock.advance_to(start + moment)
        for _ in range(4):
            await asyncio.sleep(0)
    assert rang == rings_at


async def test_a_closed_alarm_cannot_be_set_again():
    clock = ManualClock()
    alarm = Alarm(clock, lambda: None)
    alarm.set(clock.now() + 1)
    assert clock.timers
    alarm.close()
    alarm.set(clock.now() + 2)
    assert not clock.timers
