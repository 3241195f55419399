"""Waiting for what sends no message when it comes true."""

import asyncio
import time

PATIENCE = 30


async def eventually(probe, expected=True):
    """Waits until `probe()`, awaited if need be, gives `expected`."""
    deadline = time.monotonic() + PATIENCE
    while True:
        found = probe()
        if (found := await found if asyncio.iscoroutine(found) else found) == expected:
            return
        assert time.monotonic() < deadline, f"Still {found!r}, not {expected!r}"
        await asyncio.sleep(0.02)
