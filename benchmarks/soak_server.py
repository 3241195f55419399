"""The `holecard` command, with a calendar that the soak can move.

Its first argument is the address of the soak, which sends numbers of seconds to skip. The answer to
each is the count of Python's memory blocks, after a collection.
"""

import gc
import runpy
import sys
import threading
import time
from multiprocessing.connection import Client

_real_time_ns = time.time_ns
_skipped_ns = 0


def _obey(address: str) -> None:
    global _skipped_ns
    with Client(address) as soak:
        while True:
            _skipped_ns += soak.recv() * 10**9
            gc.collect()
            soak.send(sys.getallocatedblocks())


if __name__ == "__main__":
    time.time_ns = lambda: _real_time_ns() + _skipped_ns
    time.time = lambda: time.time_ns() / 1e9
    threading.Thread(target=_obey, args=[sys.argv.pop(1)], daemon=True).start()
    runpy.run_module("holecard", run_name="__main__")
