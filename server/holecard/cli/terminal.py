"""Other people's text, made safe to show on a terminal."""

import sys
from collections.abc import Iterable
from typing import NoReturn, TextIO


def printable(text: str) -> str:
    """Spells out whatever could move the cursor, start a line or reorder one."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def say(lines: Iterable[str], output: TextIO | None = None) -> None:
    """Also spells out what the output's encoding lacks."""
    output = output or sys.stdout
    for line in map(printable, lines):
        print(line.encode(output.encoding, "backslashreplace").decode(output.encoding), file=output)
    output.flush()


def fail(why: object) -> NoReturn:
    """Ends the command with one line on standard error, and the status 1."""
    sys.exit(f"holecard: {printable(str(why))}")
