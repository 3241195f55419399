"""The programs and packages that the benchmark needs, and their versions for its report."""

import json
import os
import platform
import re
import shutil
import subprocess
from pathlib import Path

from benchmarks.speed.processes import BenchmarkFailed
from benchmarks.speed.servers import HERE


def prepare() -> None:
    for program in ("git", "node", "npm", "redis-server"):
        if not shutil.which(program):
            raise BenchmarkFailed(f"The benchmark needs {program} on the PATH.")
    stamp, wanted = HERE / "node_modules/.installed", (HERE / "package-lock.json").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    command = ["npm", "ci", "--ignore-scripts", "--loglevel=error"]
    if subprocess.run(command, cwd=HERE, stdout=2).returncode:
        raise BenchmarkFailed(f"npm ci failed in {HERE}: see above.")
    stamp.write_bytes(wanted)


def describe_machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    pinned = json.loads((HERE / "package.json").read_text())["dependencies"]
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, Linux. "
        f"Python {platform.python_version()}, Node.js {_version('node')}, "
        f"Redis {_version('redis-server')}, Colyseus {pinned['@colyseus/core']}, "
        f"ioredis {pinned['ioredis']}."
    )


def _version(program: str) -> str:
    found = re.search(r"\d+\.\d+\.\d+", subprocess.check_output([program, "--version"], text=True))
    return found[0] if found else "of an unknown version"
