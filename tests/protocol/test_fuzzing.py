"""Whatever a frame holds, it is a command, or it gets an error that can be sent."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from holecard_protocol.commands import Command
from holecard_protocol.messages import Error
from holecard_protocol.parsing import models_by_type, parse_command, parse_server_message

COMMANDS = models_by_type(Command)
seeded = settings(derandomize=True, deadline=None, max_examples=400)

text = st.text(st.characters(exclude_categories=()) | st.sampled_from("\ud800\udfff\0"), max_size=8)
scalars = st.none() | st.booleans() | st.integers() | st.integers(0, 9) | st.floats() | text
keys = text | st.sampled_from(["decks", "penetration", "preset", "seats", "password"])
values = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=5,
)


@st.composite
def near_commands(draw):
    name = draw(st.sampled_from(sorted(COMMANDS)))
    fields = st.sampled_from([field for field in COMMANDS[name].model_fields if field != "type"])
    changes = draw(st.dictionaries(fields | text, values, max_size=3))
    return json.dumps({"type": name, "id": "1"} | changes, ensure_ascii=draw(st.booleans()))


def check(frame):
    result = parse_command(frame)
    sent = result.model_dump_json().encode()
    if isinstance(result, Error):
        assert result.code in ("bad_message", "unsupported_protocol")
        assert len(sent) < 1000
        assert parse_server_message(sent) == result
    else:
        assert type(result) is COMMANDS[result.type]
    return result


@seeded
@given(near_commands())
def test_commands_with_any_values(frame):
    check(frame)


@seeded
@given(near_commands(), st.integers(0, 60), st.integers(0, 4), st.binary(max_size=4))
def test_commands_with_damaged_bytes(frame, at, dropped, inserted):
    raw = frame.encode(errors="surrogatepass")
    check(raw[:at] + inserted + raw[at + dropped :])


@seeded
@given(values.map(json.dumps) | st.binary() | text)
def test_anything_at_all(frame):
    assert isinstance(check(frame), Error)


@pytest.mark.parametrize(
    "value",
    [
        pytest.param("[" * 4000 + "]" * 4000, id="deep lists"),
        pytest.param('{"a":' * 1300 + "1" + "}" * 1300, id="deep objects"),
        pytest.param("[" * 8000, id="never closed"),
        pytest.param('"\\ud800"', id="escaped lone surrogate"),
        pytest.param('"\ud800"', id="lone surrogate"),
        pytest.param("9" * 8000, id="8000 digits"),
        pytest.param("-" + "9" * 4000, id="4000 digits below zero"),
        pytest.param('{"' + "k" * 8000 + '":1}', id="long key"),
        "1e999999",
        "NaN",
        "-Infinity",
    ],
)
@pytest.mark.parametrize(
    "frame",
    [
        "%s",
        '{"type":%s,"id":"1"}',
        '{"type":"ping","id":%s}',
        '{"type":"hello","id":"1","protocol":%s}',
        '{"type":"bet","id":"1","round":1,"amount":%s}',
        '{"type":"say","id":"1","text":%s}',
        '{"type":"get_odds","id":"1","rules":%s}',
        '{"type":"get_odds","id":"1","rules":{"penetration":%s}}',
    ],
)
def test_extreme_values_are_refused(frame, value):
    assert isinstance(check(frame % value), Error)
