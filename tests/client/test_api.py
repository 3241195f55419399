"""Promises about the library that need no server."""

from itertools import islice
from typing import get_args, get_overloads

import pytest

import holecard_client
from holecard_client import Client, Timing
from holecard_protocol.commands import Command, Hello
from holecard_protocol.messages import Ok
from holecard_protocol.parsing import models_by_type
from holecard_protocol.replies import reply_model


def test_request_is_typed_with_each_commands_true_reply():
    *specific, _any_other = (each.__annotations__ for each in get_overloads(Client.request))
    declared = {get_args(types["command"])[0]: types["return"] for types in specific}
    commands = set(models_by_type(Command).values()) - {Hello}
    assert declared == {each: reply_model(each) for each in commands if reply_model(each) is not Ok}


def test_the_public_names_stay():
    names = "Client Disconnected FellBehind OutcomeUnknown Refusal Timing apply_update connect"
    assert set(names.split()) <= set(holecard_client.__all__)


def test_retries_back_off_up_to_a_ceiling_and_are_jittered():
    delays = list(islice(Timing(first_retry=1, longest_retry=8).retry_delays(), 2000))
    for delay, ceiling in zip(delays, [1, 2, 4, *[8] * 1997], strict=True):
        assert ceiling / 2 <= delay <= ceiling
    assert len(set(delays[3:])) > 1


def test_patience_cannot_outlast_the_servers_memory():
    with pytest.raises(ValueError, match="twice"):
        Timing(patience=120)


def test_a_wait_is_above_zero():
    with pytest.raises(ValueError, match="ping_every"):
        Timing(ping_every=0)
