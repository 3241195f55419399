"""Clocks for a table's deadlines that a test moves, from any thread."""

import asyncio
import threading
import time


class _Timer:
    def __init__(self, clock, when, callback):
        self.when = when
        self.loop = asyncio.get_running_loop()
        self._clock = clock
        self._callback = callback
        self._real = None

    def arm(self):
        if self not in self._clock.timers:
            return
        if self._real:
            self._real.cancel()
        left = self.when - self._clock.now()
        if left <= 0:
            self._real = self.loop.call_soon(self._ring)
        elif self._clock.runs:
            self._real = self.loop.call_later((left + 2) / 1000, self._ring)

    def cancel(self):
        with self._clock.lock:
            self._clock.timers.discard(self)
        if self._real:
            self._real.cancel()

    def _ring(self):
        self.cancel()
        self._callback()


class ManualClock:
    """Stands still between moves. With `runs=True` it also keeps real time, as bots need.

    Moving more than five seconds past a deadline looks like an outage, and the deadline starts
    again: to let a clock run out, use `advance_to(deadline)`.
    """

    def __init__(self, *, runs=False):
        self.runs = runs
        self.lock = threading.Lock()
        self.timers = set()
        self._began = time.monotonic()
        self._base = int(time.time() * 1000)

    def now(self):
        return self._base + (int((time.monotonic() - self._began) * 1000) if self.runs else 0)

    def call_at(self, when, callback):
        timer = _Timer(self, when, callback)
        with self.lock:
            self.timers.add(timer)
        timer.arm()
        return timer

    def advance(self, seconds):
        self.advance_to(self.now() + round(seconds * 1000))

    def advance_to(self, when):
        with self.lock:
            self._base += max(0, when - self.now())
            timers = [timer for timer in self.timers if not timer.loop.is_closed()]
        for timer in timers:
            timer.loop.call_soon_threadsafe(timer.arm)
