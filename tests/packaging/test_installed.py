"""Installed away from the checkout, the package is whole."""

import ast
import http.client
import re
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

from holecard_client import connect
from holecard_protocol.commands import FindTable

ROOT = Path(__file__).parents[2]
PACKAGES = {"holecard", "holecard_protocol", "holecard_client"}


def run(*command):
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def site_packages(home):
    return next(home.glob("lib/python*/site-packages"))


@pytest.fixture(scope="module", params=["wheel", "git"])
def home(request, tmp_path_factory):
    """A new virtual environment that holds the package."""
    home = tmp_path_factory.mktemp("installed") / "my env"
    venv.create(home, symlinks=True)
    # Dependencies are borrowed, so nothing is downloaded. The checkout is not: a folder named in
    # a .pth file does not have its own .pth files read.
    (site_packages(home) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    source = f"git+{ROOT.as_uri()}"
    if request.param == "wheel":
        # By way of the sdist, so that is known to be whole too.
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", home.parent, ROOT)
        [source] = home.parent.glob("*.whl")
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed"]
    run(home / "bin/python", "-m", "pip", "install", *offline, source)
    return home


@pytest.fixture(scope="module")
def port(home):
    command = [home / "bin/holecard", "serve", "--port", "0", "--store", "sqlite:///game.db"]
    with subprocess.Popen(command, cwd=home, stdout=subprocess.PIPE, text=True) as server:
        try:
            addresses = (re.search(r"http://[\w.]+:(\d+)", line) for line in server.stdout)
            yield int(next(filter(None, addresses))[1])
        finally:
            server.terminate()


def get(port, path):
    connection = http.client.HTTPConnection("127.0.0.1", port)
    try:
        connection.request("GET", path)
        response = connection.getresponse()
        assert response.status == 200, path
        return response.read()
    finally:
        connection.close()


def test_only_our_three_names_land_in_site_packages(home):
    folders = {path.name for path in site_packages(home).iterdir() if not path.suffix}
    assert folders == PACKAGES
    assert all((site_packages(home) / name / "py.typed").exists() for name in PACKAGES)


def test_it_runs_the_installed_code(home):
    origin = run(home / "bin/python", "-c", "import holecard; print(holecard.__file__)")
    assert origin.startswith(str(home))


def test_it_serves_the_page_and_what_the_page_links(port):
    linked = re.findall(r'(?:src|href)="(/static/.*?)"', get(port, "/").decode())
    assert any(path.endswith(".js") for path in linked)
    assert all(get(port, path) for path in linked)


async def test_it_deals_a_hand(port):
    async with connect(f"127.0.0.1:{port}") as client:
        await client.join((await client.request(FindTable)).table)
        await client.sit()
        await client.bet(client.table.rules.min_bet)
        await client.deal()
        assert len(client.seat.hands[0].cards) == 2


def test_every_import_is_a_declared_dependency(home):
    """Borrowing would hide one that only the dev tools bring along."""
    imported = set()
    for path in site_packages(home).glob("holecard*/**/*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    # Extras count, as in redis[hiredis].
    declared = set(re.findall(r"[\w-]+", " ".join(project["dependencies"])))
    providers = packages_distributions()
    needed = {
        providers[module][0].lower().replace("_", "-")
        for module in imported - PACKAGES - sys.stdlib_module_names
    }
    assert needed - {"pydantic-core"} <= declared
