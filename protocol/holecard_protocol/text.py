"""Text that people type: any script and emoji, on one line."""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator, Field

MAX_NAME = 32
MAX_TABLE_NAME = 48
MAX_CHAT = 280
MAX_PASSWORD = 128
DELETED_NAME = "Deleted player"
"""Stands wherever a deleted player's name stood."""

# These reorder the text around them, so a name could rewrite the line that it stands in.
_BIDI_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_BLANK_LETTERS = frozenset("\u115f\u1160\u2800\u3164\uffa0")


def one_line(text: str) -> str:
    """Fold white space and drop control characters. Joiners stay: emoji and scripts need them."""
    kept = (
        char
        for char in text
        if char.isspace() or not (unicodedata.category(char) == "Cc" or char in _BIDI_CONTROLS)
    )
    line = " ".join(unicodedata.normalize("NFC", "".join(kept)).split())
    if not any(_is_visible(char) for char in line):
        raise ValueError("type at least one visible character")
    return line


def _is_visible(char: str) -> bool:
    # Unassigned code points count: they are emoji newer than this Python's tables.
    category = unicodedata.category(char)
    return category[0] not in "MZ" and category != "Cf" and char not in _BLANK_LETTERS


def _line_within(limit: int) -> AfterValidator:
    def clean(text: str) -> str:
        # NFC spells a few characters as two or three.
        if len(line := one_line(text)) > limit:
            raise ValueError(f"type at most {limit} characters")
        return line

    return AfterValidator(clean)


PlayerName = Annotated[str, Field(max_length=MAX_NAME), _line_within(MAX_NAME)]
TableName = Annotated[str, Field(max_length=MAX_TABLE_NAME), _line_within(MAX_TABLE_NAME)]
ChatText = Annotated[str, Field(max_length=MAX_CHAT), _line_within(MAX_CHAT)]
Password = Annotated[str, Field(max_length=MAX_PASSWORD)]


def plain_code(typed: str) -> str:
    """A room or transfer code as people type it (`k7m-4qx`), in its one spelling (`K7M4QX`)."""
    return "".join(typed.replace("-", " ").split()).upper()


Code = Annotated[str, Field(min_length=1, max_length=64), AfterValidator(plain_code)]
