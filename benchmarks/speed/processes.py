"""Child processes, each on its own core, and what /proc says that they have used."""

import os
import resource
import select
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

_CORES = sorted(os.sched_getaffinity(0))
SERVER_CORE, LOAD_CORE = _CORES[-1], _CORES[0]
_TICKS_A_SECOND = os.sysconf("SC_CLK_TCK")


class BenchmarkFailed(Exception):
    """The message names the cause."""


class Usage(NamedTuple):
    cpu_seconds: float
    kernel_seconds: float
    resident_bytes: int


class Process:
    """Ends with its `with` block, and so do its children."""

    def __init__(
        self,
        name: str,
        command: Sequence[str],
        core: int,
        *,
        idle: bool = False,
        variables: Mapping[str, str] | None = None,
    ) -> None:
        """An `idle` process runs only while nothing else wants the core."""

        def place() -> None:
            os.sched_setaffinity(0, {core})
            if idle:
                os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))

        self.name = name
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115
        kept = {key: value for key, value in os.environ.items() if not key.startswith("HOLECARD_")}
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            text=True,
            env=kept | {"NODE_ENV": "production"} | dict(variables or {}),
            process_group=0,
            preexec_fn=place,
        )
        self.pid = self._process.pid

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._process.returncode is None:
            os.killpg(self.pid, signal.SIGKILL)
        with suppress(BrokenPipeError), self._process, self._log:
            pass

    def write_line(self, line: str) -> None:
        # If it has ended, its last line says why.
        with suppress(BrokenPipeError):
            print(line, file=self._process.stdin, flush=True)

    def read_line(self, patience: float) -> str:
        output = self._process.stdout
        assert output
        if not select.select([output], [], [], patience)[0]:
            raise self._failure(f"did not answer in {patience:g} s")
        if not (line := output.readline()):
            raise self._failure("ended")
        return line

    def stop(self) -> None:
        self._process.terminate()
        try:
            self._process.wait(60)
        except subprocess.TimeoutExpired:
            raise self._failure("did not stop in 60 s") from None

    def _failure(self, what: str) -> BenchmarkFailed:
        self._log.seek(0)
        return BenchmarkFailed(f"{self.name} {what}.\n{self._log.read()[-2000:]}".strip())


def usage_of(processes: Iterable[Process]) -> Usage:
    """With all their threads and descendants, living or ended."""
    user = kernel = pages = 0
    for pid in _families({process.pid for process in processes}):
        with suppress(FileNotFoundError, ProcessLookupError):
            fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
            user += int(fields[11]) + int(fields[13])
            kernel += int(fields[12]) + int(fields[14])
            pages += int(fields[21])
    return Usage(
        (user + kernel) / _TICKS_A_SECOND, kernel / _TICKS_A_SECOND, pages * resource.getpagesize()
    )


def exact_cpu_seconds(processes: Iterable[Process]) -> float:
    """To the nanosecond, with all their threads and their living descendants."""
    seconds = 0.0
    for pid in _families({process.pid for process in processes}):
        with suppress(OSError):
            seconds += time.clock_gettime(~pid << 3 | 2)  # Linux's id of that process's CPU clock.
    return seconds


def busy_seconds(core: int) -> float:
    """Of the core, whoever used it."""
    lines = Path("/proc/stat").read_text().splitlines()
    _, user, nice, system, _, _, irq, soft_irq, stolen, *_ = next(
        line.split() for line in lines if line.startswith(f"cpu{core} ")
    )
    return sum(map(int, (user, nice, system, irq, soft_irq, stolen))) / _TICKS_A_SECOND


def allow_sockets(count: int) -> None:
    """For the children, which inherit the limit."""
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if hard < count + 200:
        raise BenchmarkFailed(f"{count:,} connections need more open files: ulimit -Hn is {hard}.")
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))


def _families(pids: set[int]) -> Iterator[int]:
    for pid in pids:
        yield pid
        with suppress(FileNotFoundError, ProcessLookupError):
            for listing in Path(f"/proc/{pid}/task").glob("*/children"):
                yield from _families(set(map(int, listing.read_text().split())))
