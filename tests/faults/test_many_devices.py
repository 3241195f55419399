"""One player's connections cannot multiply each other's work."""

import asyncio

from tests.faults.staging import staged

CONNECTIONS = 40


@staged
async def test_changes_that_come_together_share_the_reloads_of_the_other_devices(stage):
    first = await stage.guest(stage.first)
    devices = [await stage.guest(stage.first, same_as=first) for _ in range(CONNECTIONS)]
    for device in devices:
        await device.send("hello", "again", protocol=1, token=first.token, name="Ann")
    await asyncio.sleep(10)
    for device in devices:
        await device.do("ping")
    told = [sum(each["type"] == "profile_changed" for each in device.heard) for device in devices]
    assert 1 <= min(told) <= max(told) <= CONNECTIONS / 4
