"""A place in a text that is read as needed, so that no line is ever held whole."""

import re
from typing import TextIO

# Joined files have byte-order marks in the middle, and DOS tools end a file with Ctrl-Z.
_SPACE = re.compile(r"[\s\ufeff\x1a]*")
_INDENT = re.compile(r"[ \t]*")


class Cursor:
    """From `at` on, `text` holds the rest of the line, or more than `reach` characters of it."""

    def __init__(self, stream: TextIO, reach: int) -> None:
        self._stream = stream
        self._reach = reach
        self.text = ""
        self.at = 0
        self.line = 1
        self.indent = 0
        self._ended = False
        self._in_indent = True
        self.advance(0)

    @property
    def ahead(self) -> int:
        return len(self.text) - self.at

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.at)

    def span(self, pattern: re.Pattern[str]) -> int:
        found = self.match(pattern)
        return len(found[0]) if found else 0

    def read_more(self, wanted: int = 1) -> bool:
        pieces = []
        while wanted > 0 and not self._ended:
            pieces.append(self._stream.readline(self._reach + 1))
            self._ended = not pieces[-1]
            wanted -= len(pieces[-1])
        more = "".join(pieces)
        if more:
            self.text, self.at = self.text[self.at :] + more, 0
        return bool(more)

    def advance(self, count: int) -> None:
        end = self.at + count
        if newlines := self.text.count("\n", self.at, end):
            self.line += newlines
            self.indent = 0
            self._in_indent = True
            self.at = self.text.rindex("\n", self.at, end) + 1
        if self._in_indent:
            spaces = min(self.span(_INDENT), end - self.at)
            self.indent += spaces
            self._in_indent = self.at + spaces == end
        self.at = end
        if self.ahead <= self._reach and not (self.ahead and self.text.endswith("\n")):
            self.read_more()

    def skip_space(self) -> str:
        """The next character, or none at the end."""
        while spaces := self.span(_SPACE):
            self.advance(spaces)
        return self.text[self.at : self.at + 1]
