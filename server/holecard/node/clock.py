"""The time that deadlines are set by. Tests put a clock of their own in its place."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol

from holecard_protocol.units import Millis


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> Millis: ...

    def call_at(self, when: Millis, callback: Callable[[], None]) -> Timer: ...


class SystemClock:
    def now(self) -> Millis:
        return time.time_ns() // 1_000_000

    def call_at(self, when: Millis, callback: Callable[[], None]) -> Timer:
        # The event loop rounds to a millisecond, and may do so downwards.
        return asyncio.get_running_loop().call_later((when + 2 - self.now()) / 1000, callback)


class Alarm:
    """One timer that can be set again and again. Putting it off, the usual case, costs nothing."""

    __slots__ = ("_armed_for", "_clock", "_is_closed", "_ring", "_timer", "_when")

    def __init__(self, clock: Clock, ring: Callable[[], None]) -> None:
        self._clock = clock
        self._ring = ring
        self._timer: Timer | None = None
        self._armed_for: Millis = 0
        self._when: Millis | None = None
        self._is_closed = False

    def set(self, when: Millis | None) -> None:
        """None turns it off."""
        self._when = when
        if self._timer and (when is None or when < self._armed_for):
            self._timer.cancel()
            self._timer = None
        if when is not None and self._timer is None and not self._is_closed:
            self._armed_for = when
            self._timer = self._clock.call_at(when, self._on_time)

    def close(self) -> None:
        """For good: a commit that is answered late may still try to set it."""
        self._is_closed = True
        self.set(None)

    def _on_time(self) -> None:
        self._timer = None
        if self._when == self._armed_for:
            self._when = None
            self._ring()
        else:
            self.set(self._when)
