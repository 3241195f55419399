"""The earlier commits that today's server is measured against, from the repository's history."""

import atexit
import compileall
import os
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from benchmarks.speed.processes import BenchmarkFailed

RELEASE = "d8f52ce"
BEFORE_THE_FULL_TABLE = "0e1b5fb"
_SOURCES = ("protocol", "server", "client_demo")


@cache
def path_of(commit: str) -> str:
    """Unpacks it into a scratch folder, and returns the PYTHONPATH that runs it."""
    command = ["git", "archive", "--end-of-options", commit, *_SOURCES]
    archive = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True)
    if archive.returncode:
        why = archive.stderr.decode(errors="replace").strip()
        raise BenchmarkFailed(
            f"Cannot unpack commit {commit!a}: is it in this clone's history? {why}"
        )
    folder = Path(tempfile.mkdtemp(prefix="holecard-release-"))
    atexit.register(shutil.rmtree, folder)
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    # Compiling at its first start would swell the memory that growth is measured from.
    compileall.compile_dir(folder, quiet=1)
    return os.pathsep.join(str(folder / source) for source in _SOURCES)
