"""`holecard serve` as a process of its own, to be killed, stopped and started again."""

import os
import re
import signal
import subprocess
import sys
import tempfile

COMMAND = [sys.executable, "-m", "holecard"]


def clean_environment(**variables):
    kept = {name: value for name, value in os.environ.items() if not name.startswith("HOLECARD_")}
    return kept | variables


class ServerProcess:
    """`ServerProcess("--store", url)`. It takes a free port, and keeps it when it starts again."""

    command = COMMAND

    def __init__(self, *flags, variables=None):
        self.port = 0
        self.process = None
        self._flags = flags
        self._environment = clean_environment(**(variables or {}))

    def __enter__(self):
        self._log = tempfile.TemporaryFile("a+")
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        self._log.close()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def ws_url(self):
        return f"ws://127.0.0.1:{self.port}/ws"

    @property
    def log(self):
        self._log.seek(0)
        return self._log.read()

    def start(self):
        self.process = subprocess.Popen(
            [*self.command, "serve", "--port", str(self.port), *self._flags],
            stdout=subprocess.PIPE,
            stderr=self._log,
            text=True,
            env=self._environment,
        )
        greeting = self.process.stdout.readline()
        assert "Holecard is open" in greeting, self.log
        self.port = int(re.search(r":(\d+)(/\S+)?$", greeting)[1])

    def kill(self):
        """kill -9."""
        self.stop(signal.SIGKILL)

    def stop(self, number=signal.SIGTERM):
        """Returns the exit status."""
        self.process.send_signal(number)
        status = self.process.wait(30)
        self.process.stdout.close()
        return status
