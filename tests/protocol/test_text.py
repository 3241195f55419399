"""Names and chat take any script, and stay one harmless line."""

import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from holecard_protocol.commands import SetName
from holecard_protocol.parsing import parse_command
from holecard_protocol.text import MAX_CHAT, MAX_NAME, plain_code


def set_name(name):
    return parse_command(json.dumps({"type": "set_name", "id": "1", "name": name}))


@pytest.mark.parametrize(
    "name",
    [
        "Zoë",
        "李小龍",
        "ليلى",
        "अनिल",
        "می\u200cبینم",
        "👩\u200d👩\u200d👧",
        "🇳🇴",
        "<b>Ada</b>",
        "=1+1",
    ],
)
def test_a_name_is_kept_as_typed(name):
    assert set_name(name).name == name


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Ada \t Lovelace\r\n", "Ada Lovelace"),
        ("Ada\u2028Bo\x85Cy", "Ada Bo Cy"),
        ("\x1b[31mAda\x00\x9b", "[31mAda"),
        ("\u202eAda\u2066", "Ada"),
        ("Zoe\u0308", "Zoë"),
    ],
)
def test_a_name_is_cleaned(typed, kept):
    assert set_name(typed).name == kept


@pytest.mark.parametrize("name", ["", "   ", "\x00", "\u200b\u200d", "\u3164", "\u2800", "\u0301"])
def test_a_name_must_show(name):
    assert "visible" in set_name(name).message


def test_lengths_count_characters_and_not_bytes():
    assert set_name("🂡" * MAX_NAME).name == "🂡" * MAX_NAME
    assert set_name("a" * (MAX_NAME + 1)).code == "bad_message"
    say = {"type": "say", "id": "1", "text": "🂡" * MAX_CHAT}
    assert parse_command(json.dumps(say)).text == say["text"]
    assert parse_command(json.dumps(say | {"text": "a" * (MAX_CHAT + 1)})).code == "bad_message"


def test_a_name_that_grows_past_the_limit_as_it_is_normalised_is_refused():
    assert f"at most {MAX_NAME} characters" in set_name("\ufb2c" * MAX_NAME).message


@settings(derandomize=True, deadline=None)
@given(st.text(max_size=MAX_NAME))
@example("e\x00\u0308")
@example("\ufb2c" * MAX_NAME)
def test_a_cleaned_name_is_accepted_again_unchanged(typed):
    command = set_name(typed)
    if isinstance(command, SetName):
        assert set_name(command.name) == command
    else:
        assert command.code == "bad_message"


@pytest.mark.parametrize("typed", ["K7M4QX", "k7m4qx", "k7m-4qx", " K7M 4QX\n"])
def test_a_code_is_read_as_people_type_it(typed):
    assert plain_code(typed) == "K7M4QX"
