"""The first release, installed from the repository's own history."""

import fcntl
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.support.process import ServerProcess, clean_environment

COMMIT = "d8f52ce115cbadf5c05d61e7ea1a80be4dd6b178"
ROOT = Path(__file__).parents[2]


class Release:
    """The programs of one Python environment. Today's code is `Release(sys.executable)`."""

    def __init__(self, python, **variables):
        self.python = str(python)
        self.variables = variables

    def server(self, store):
        server = ServerProcess("--store", store, "--no-limits", variables=self.variables)
        server.command = [self.python, "-m", "holecard"]
        return server

    def run(self, *arguments, input=""):
        command = [self.python, *map(str, arguments)]
        options = {"env": clean_environment(**self.variables), "input": input, "timeout": 120}
        return subprocess.run(command, capture_output=True, encoding="utf-8", **options)

    def output(self, *arguments, input=""):
        ended = self.run(*arguments, input=input)
        assert (ended.returncode, ended.stderr) == (0, ""), ended
        return ended.stdout


TODAY = Release(sys.executable)


def install_release(folder):
    """Test workers share the folder, and the first to come installs."""
    home = folder / "first-release"
    with (folder / "first-release.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (home / "bin/holecard").exists():
            _install(home, folder / "first-release.tar")
    # A PYTHONPATH that names the checkout would put today's code first.
    release = Release(home / "bin/python", PYTHONPATH="")
    for package in ("holecard", "holecard_protocol", "holecard_client"):
        found = release.output("-c", f"import {package}; print({package}.__file__)")
        assert found.startswith(str(home)), f"The release's Python runs other code: {found}"
    return release


def _install(home, archive):
    _must(
        f"These tests need commit {COMMIT[:7]} in this repository's history. "
        "In a shallow clone, run `git fetch --unshallow`.",
        *("git", "-C", ROOT, "archive", "--prefix", "holecard/", "--output", archive, COMMIT),
    )
    venv.create(home, symlinks=True, clear=True)
    # Dependencies are borrowed, so nothing is downloaded. The checkout is not: a folder named in
    # a .pth file does not have its own .pth files read.
    site_packages = next(home.glob("lib/python*/site-packages"))
    (site_packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed"]
    pip = [home / "bin/python", "-m", "pip"]
    _must(f"Commit {COMMIT[:7]} did not install.", *pip, "install", *offline, archive)


def _must(advice, *command):
    ended = subprocess.run(command, capture_output=True, text=True)
    if ended.returncode:
        pytest.fail(f"{advice}\n{ended.stderr}", pytrace=False)
