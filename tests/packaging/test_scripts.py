"""What the scripts say on a machine that lacks things, played by a PATH of stand-ins."""

import shutil
import subprocess
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

ROOT = Path(__file__).parents[2]


class Machine:
    def __init__(self, folder):
        self.checkout = folder / "my checkout"
        shutil.copytree(ROOT / "scripts", self.checkout / "scripts")
        shutil.copy(ROOT / "pyproject.toml", self.checkout)
        self._bin = folder / "bin"
        self._bin.mkdir()
        for tool in ("sh", "dirname", "cksum", "grep", "cat", "ln", "mkdir"):
            (self._bin / tool).symlink_to(shutil.which(tool))

    def add_program(self, name, script):
        (self._bin / name).write_text(f"#!/bin/sh\n{script}\n")
        (self._bin / name).chmod(0o755)

    def shell(self, command):
        return subprocess.run(
            ["/bin/sh", "-c", command],
            cwd=self.checkout,
            env={"PATH": str(self._bin)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )

    def need(self, programs):
        return self.shell(f". scripts/lib/system.sh; need_programs {programs}")

    def need_geckodriver(self):
        return self.shell("root=$PWD; . scripts/lib/environment.sh; need_geckodriver")


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_without_python_run_names_the_version_that_it_needs(machine):
    result = machine.shell("scripts/run")
    assert result.returncode == 1
    assert result.stderr == "Holecard needs Python 3.11 or later, and there is none on the PATH.\n"


def test_run_serves_the_page_from_any_folder(tmp_path):
    command = [ROOT / "scripts/run", "--port", "0", "--store", "sqlite:///games.db"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[-1]
            with build_opener(ProxyHandler({})).open(address) as page:
                assert b"<title>Holecard" in page.read()
        finally:
            server.terminate()
    assert server.returncode == 0
    assert (tmp_path / "games.db").exists()


def test_root_installs_only_what_is_missing(machine):
    machine.add_program("id", "echo 0")
    machine.add_program("apt-get", 'echo "apt-get got $*"')
    machine.add_program("openssl", "")
    result = machine.need("redis-server openssl node")
    assert result.returncode == 0
    assert "Not installed: redis-server node\n" in result.stderr
    assert "got install -y --no-install-recommends redis-server nodejs npm\n" in result.stderr


def test_one_who_cannot_install_is_given_the_command(machine):
    machine.add_program("id", "echo 1000")
    machine.add_program("pacman", "")
    result = machine.need("redis-server")
    assert result.returncode == 1
    assert "try again: sudo pacman -S --needed --noconfirm redis\n" in result.stderr


def test_the_other_browsers_come_from_their_debian_packages(machine):
    machine.add_program("id", "echo 0")
    machine.add_program("apt-get", 'echo "apt-get got $*"')
    machine.add_program("firefox-esr", "")
    result = machine.need("firefox WebKitWebDriver Xvfb")
    assert "got install -y --no-install-recommends webkit2gtk-driver xvfb\n" in result.stderr


def test_geckodriver_comes_from_conda_forge_once(machine):
    (machine.checkout / ".venv/bin").mkdir(parents=True)
    machine.add_program(
        "micromamba", 'echo "got $*"; mkdir -p "$5/bin"; ln -s /bin/sh "$5/bin/geckodriver"'
    )
    assert "--channel conda-forge geckodriver\n" in machine.need_geckodriver().stderr
    assert (machine.checkout / ".venv/bin/geckodriver").exists()
    again = machine.need_geckodriver()
    assert (again.returncode, again.stderr) == (0, "")


def test_without_micromamba_a_geckodriver_on_the_path_is_asked_for_and_used(machine):
    result = machine.need_geckodriver()
    assert result.returncode == 1
    assert "need geckodriver. Put it on the PATH" in result.stderr
    machine.add_program("geckodriver", "")
    assert machine.need_geckodriver().returncode == 0
