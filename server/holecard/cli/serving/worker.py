"""One of `--workers`. It serves until its standard input closes, however its parent ended."""

import asyncio
import contextlib
import mmap
import os
import pickle
import socket
import sys
from functools import partial

from holecard.cli.serving.logs import set_up_logs
from holecard.cli.serving.process import run_until_stopped, serving
from holecard.cli.serving.supervisor import READY, Assignment
from holecard.node.metrics import Metrics
from holecard.store.interface import StoreSetupError
from holecard.web.routing import Siblings


def main() -> None:
    assignment: Assignment = pickle.load(sys.stdin.buffer)
    set_up_logs(assignment.settings.log_level, as_json=assignment.settings.log_json)
    try:
        run_until_stopped(partial(_serve, assignment))
    except StoreSetupError as error:
        _report(str(error))
        sys.exit(1)


async def _serve(assignment: Assignment, stop: asyncio.Event) -> None:
    loop = asyncio.get_running_loop()

    def on_end_of_input() -> None:
        loop.remove_reader(sys.stdin)
        stop.set()

    loop.add_reader(sys.stdin, on_end_of_input)
    listener = socket.socket(fileno=assignment.listener_fd)
    # An odds worker that inherited it would keep the port busy.
    listener.set_inheritable(False)
    metrics = Metrics(mmap.mmap(assignment.metrics_fd, 0), assignment.number)
    os.close(assignment.metrics_fd)
    senders = [socket.socket(fileno=each) for each in assignment.sibling_fds]
    siblings = Siblings(assignment.number, socket.socket(fileno=assignment.inbox_fd), senders)
    async with serving(assignment.settings, listener, assignment.shared_url, metrics, siblings):
        _report(READY)
        await stop.wait()


def _report(line: str) -> None:
    with contextlib.suppress(BrokenPipeError):
        os.write(sys.stdout.fileno(), f"{line}\n".encode(errors="replace"))


if __name__ == "__main__":
    main()
