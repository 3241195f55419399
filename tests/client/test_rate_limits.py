"""A refusal for its rate tells the program how long to wait."""

import pytest

from holecard.web.limits import Limits, Rate
from holecard_client import Refusal, connect
from holecard_protocol.commands import CreateTable
from tests.support.clock import ManualClock
from tests.support.served import served


async def test_a_refusal_carries_retry_after():
    async with (
        served(limits=Limits(rooms=Rate(1, 60)), clock=ManualClock()) as server,
        connect(server.url) as client,
    ):
        await client.request(CreateTable)
        with pytest.raises(Refusal) as refused:
            await client.request(CreateTable)
        assert (refused.value.code, refused.value.retry_after) == ("rate_limited", 60_001)
