"""A command that names no table takes effect once, though its sender has changed tables."""

import asyncio

from tests.faults.staging import staged


@staged
async def test_a_first_copy_that_wakes_at_the_last_table_is_refused(stage):
    before = await stage.guest(stage.first, "ONLINE1")
    await asyncio.sleep(1)
    stage.first.stall(5)
    await before.send("say", "mine", text="Hi")
    after = await stage.guest(stage.second, "CASINO1", same_as=before)
    reply = await after.do("say", "mine", text="Hi")
    assert (await before.reply_to("mine")).get("code") == "not_joined"
    assert await after.do("say", "mine", text="Hi") == reply
    assert await stage.effects_of("mine") == ["CASINO1"]
