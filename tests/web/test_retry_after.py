"""Every `rate_limited` says when to try again, and is right about it."""

import json

import pytest

from holecard.node.requests.request import error_frame
from holecard.web.limits import Limits, Rate
from holecard_protocol.errors import ErrorCode
from holecard_protocol.refusals import Reason
from tests.support.clock import ManualClock
from tests.support.served import served


@pytest.mark.parametrize(
    ("limit", "command", "fields"),
    [
        ("commands", "ping", {}),
        ("chat", "say", {"text": "hi"}),
        ("lookups", "get_history", {}),
        ("rooms", "create_table", {}),
        ("guesses", "join", {"table": "NOSUCH"}),
        ("sessions", "hello", {"protocol": 1}),
    ],
)
async def test_waiting_as_told_is_enough_and_less_is_not(clients, limit, command, fields):
    async with served(limits=Limits(**{limit: Rate(3, 10)}), clock=ManualClock()) as server:
        host = await clients.guest(server)
        await host.host()

        async def ask():
            client = await clients.connect(server) if command == "hello" else host
            return await client.ask(command, **fields)

        *_, refused = [await ask() for _ in range(4)]
        assert (refused["code"], refused["retry_after"]) == ("rate_limited", 3334)
        server.clock.advance(3)
        assert (await ask())["retry_after"] == 334
        server.clock.advance(0.334)
        assert (await ask()).get("code") != "rate_limited"


@pytest.mark.parametrize("reason", [Reason.ODDS_BUSY, Reason.TOO_MANY_QUESTIONS])
def test_a_full_queue_says_to_wait_a_second(reason):
    error = json.loads(error_frame("1", reason()))
    assert (error["code"], error["retry_after"]) == (ErrorCode.RATE_LIMITED, 1000)


def test_waiting_does_not_help_with_any_other_refusal():
    assert json.loads(error_frame("1", Reason.NOT_JOINED()))["retry_after"] is None
