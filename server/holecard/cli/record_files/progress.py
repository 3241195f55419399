"""One line on a terminal that says how far a long run has come."""

import time
from collections.abc import Callable
from typing import TextIO

QUIET_SECONDS = 1.0
REDRAW_SECONDS = 0.2


class Progress:
    def __init__(self, terminal: TextIO, clock: Callable[[], float] = time.monotonic) -> None:
        self._terminal = terminal
        self._clock = clock
        self._is_terminal = terminal.isatty()
        self._due = clock() + QUIET_SECONDS
        self._width = 0

    def show(self, records: int, share: Callable[[], float | None]) -> None:
        """`share` of the file is asked only for a redraw. A pipe has none."""
        if not self._is_terminal or self._clock() < self._due:
            return
        self._due = self._clock() + REDRAW_SECONDS
        done = share()
        text = f"{records:,} records" + ("" if done is None else f", {done:.0%}")
        self._write(f"\r{text:<{self._width}}")
        self._width = max(self._width, len(text))

    def clear(self) -> None:
        if self._width:
            self._write(f"\r{'':<{self._width}}\r")
            self._width = 0

    def _write(self, text: str) -> None:
        self._terminal.write(text)
        self._terminal.flush()
