"""What a client of an earlier release heard, it still hears."""

import json
from pathlib import Path

import pytest

from holecard_protocol.parsing import parse_server_message
from tests.compatibility.conversation import Likeness, exchange
from tests.support.clock import ManualClock
from tests.support.served import served

RECORDING = Path(__file__).with_name("fixtures") / "0.1.0/conversation.json"
RECORDED = [{"type": "update", "table": "K7M4QX", "events": [{"type": "seat_left", "seat": 1}]}]


class ClockOfThen(ManualClock):
    def now(self):
        return 1_750_000_000_000


async def test_the_server_still_satisfies_the_recorded_conversation(clients):
    recording = json.loads(RECORDING.read_text())
    likeness, steps = Likeness(recording), recording["steps"]
    async with served(clock=ClockOfThen(), public_url=recording["public_url"]) as server:
        server.deck.stack(*recording["rounds"])
        people = {who: await clients.connect(server) for who in {step["who"] for step in steps}}
        for step in steps:
            command = likeness.for_today(step["sends"])
            heard = await exchange(people, step["who"], command)
            for who in people:
                where = f"{command['type']} {command['id']}, to {who}"
                likeness.check(step["heard"].get(who, []), heard.get(who, []), where)


def test_todays_client_reads_what_that_release_said():
    steps = json.loads(RECORDING.read_text())["steps"]
    said = [message for step in steps for heard in step["heard"].values() for message in heard]
    read = [parse_server_message(json.dumps(message)).type for message in said]
    assert read == [message["type"] for message in said]
    assert "snapshot" in read


def test_added_fields_events_and_messages_are_allowed():
    events = [{"type": "confetti"}, {"type": "seat_left", "seat": 1, "mood": "glad"}]
    today = [{"type": "news"}, {"type": "update", "table": "ACF234", "events": events}]
    likeness = Likeness(RECORDED)
    likeness.check(RECORDED, today, "")
    assert likeness.for_today({"table": "K7M4QX"}) == {"table": "ACF234"}


@pytest.mark.parametrize(
    "change",
    [
        {"events": []},
        {"events": [{"type": "seat_freed", "seat": 1}]},
        {"events": [{"type": "seat_left", "place": 1}]},
        {"events": [{"type": "seat_left", "seat": 2}]},
        {"events": [{"type": "seat_left", "seat": True}]},
        {"table": "ACF234"},
    ],
)
def test_any_other_change_is_caught(change):
    likeness = Likeness(RECORDED)
    likeness.check(RECORDED, RECORDED, "")
    with pytest.raises(AssertionError):
        likeness.check(RECORDED, [RECORDED[0] | change], "")
