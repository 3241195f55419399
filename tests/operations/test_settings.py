"""Each flag, its variable, and what is said about a bad one."""

import os

import pytest
import typer.main
from typer.testing import CliRunner

from holecard import __version__
from holecard.cli.main import app
from holecard.cli.serving import launch
from holecard.cli.serving.settings import ServeSettings, read_settings
from holecard.web.limits import Limits, Rate

# None stands for a switch.
GOOD = {
    "config": os.devnull,
    "host": "127.0.0.2",
    "port": "0",
    "store": "sqlite:///other.db",
    "workers": "2",
    "lan": None,
    "public_url": "https://cards.test",
    "allow_origin": "https://a.test,https://b.test",
    "allow_frame": "https://a.test",
    "trust_proxy": "10.0.0.0/8,::1",
    "wait_replicas": "1",
    "limit": "chat=10/5,rooms=off",
    "no_limits": None,
    "history_rounds": "5",
    "house_tables": "0",
    "log_level": "DEBUG",
    "log_json": None,
}
BAD = [
    ("port", "http", "integer"),
    ("port", "65536", "65535"),
    ("workers", "0", "greater than or equal to 1"),
    ("workers", "2", "give them one Redis"),
    ("public_url", "cards.test", "whole address"),
    ("public_url", "https://cards.test/club?x", "only a path"),
    ("public_url", "https://cards.test/a/../b", "only a path"),
    ("public_url", 'https://cards.test/a";b', "only a path"),
    ("public_url", "https://cards.test/metrics", "own routes"),
    ("public_url", "https://cards.test/t/club", "own routes"),
    ("allow_frame", "https://a.test/page", "the scheme and the host only"),
    ("allow_frame", "https://a.test; script-src *", "whole address"),
    ("public_url", "https://me:secret@cards.test", "whole address"),
    ("public_url", "https://cards .test\x1b", "whole address"),
    ("public_url", "https://cards.test:99999", "out of range"),
    ("allow_origin", "a.test", "whole address"),
    ("trust_proxy", "proxy", "network"),
    ("wait_replicas", "-1", "greater than or equal to 0"),
    ("limit", "noise=1", "there is no limit 'noise'"),
    ("limit", "chat=5", "chat takes COUNT/SECONDS, or off"),
    ("limit", "chat=5/0", "COUNT/SECONDS"),
    ("limit", "chat=5/nan", "COUNT/SECONDS"),
    ("limit", f"chat={'9' * 400}/1", "COUNT/SECONDS"),
    ("limit", "connections=off", "connections takes a whole number"),
    ("history_rounds", "0", "greater than or equal to 1"),
    ("house_tables", "many", "integer"),
    ("log_level", "loud", "'debug', 'info', 'warning' or 'error'"),
]


def flag(name):
    return f"--{name.replace('_', '-')}"


@pytest.fixture
def serve(monkeypatch):
    """`holecard serve` as far as reading its settings. Gives them, or the error's one line."""

    class Read(Exception):
        pass

    def stop_after_reading(flags):
        raise Read(read_settings(flags))

    def run(*arguments, **variables):
        ended = CliRunner().invoke(app, ["serve", *arguments], env=variables)
        if isinstance(ended.exception, Read):
            return ended.exception.args[0]
        assert ended.exit_code == 1
        (line,) = ended.output.splitlines()
        return line

    monkeypatch.setattr(launch, "read_settings", stop_after_reading)
    return run


def test_every_flag_is_a_setting_and_is_tried_here():
    flags = {option.name for option in typer.main.get_command(app).commands["serve"].params}
    assert flags == set(ServeSettings.model_fields) - {"site", "house"} == set(GOOD)


@pytest.mark.parametrize(("name", "value"), GOOD.items())
def test_a_flag_and_its_variable_do_the_same(serve, monkeypatch, name, value):
    monkeypatch.setenv("HOLECARD_STORE", "redis://127.0.0.1")
    by_flag = serve(flag(name), *[value] if value else [])
    assert by_flag == serve(**{f"HOLECARD_{name.upper()}": value or "1"})
    assert getattr(by_flag, name) != getattr(serve(), name)


def test_a_flag_beats_its_variable_and_an_empty_variable_is_none(serve):
    assert serve("--port", "0", HOLECARD_PORT="1").port == 0
    assert serve(HOLECARD_PORT="").port == 8021


@pytest.mark.parametrize("link", ["tcp://10.0.0.5:80", "tcp://[fd00::5]:80", "udp://10.0.0.5:80"])
def test_the_variable_that_kubernetes_sets_for_a_service_of_our_name_is_no_setting(serve, link):
    others = {"HOLECARD_SERVICE_HOST": "10.0.0.5", "HOLECARD_PORT_80_TCP": link}
    assert serve(HOLECARD_PORT=link, **others) == serve()
    assert serve("--port", "1", HOLECARD_PORT=link).port == 1
    assert serve("--port", link).startswith("holecard: --port: ")


def test_a_public_url_keeps_the_case_of_its_path_alone(serve):
    assert serve("--public-url", "HTTPS://Cards.Test/Club/").public_url == "https://cards.test/Club"


def test_the_version_is_printed():
    ended = CliRunner().invoke(app, ["--version"])
    assert (ended.exit_code, ended.output) == (0, f"holecard {__version__}\n")


def test_the_default_is_loopback_with_limits_on(serve):
    settings = serve()
    assert (settings.bind_host, settings.limits) == ("127.0.0.1", Limits())


def test_limits_are_changed_one_by_one(serve):
    settings = serve("--limit", "chat=10/5", "--limit", "rooms=off,hello-seconds=3")
    assert settings.limits == Limits(chat=Rate(10, 5), rooms=None, hello_seconds=3)


def test_no_limits_keeps_those_on_size_and_on_the_node(serve):
    limits = serve("--no-limits", "--limit", "connections=7").limits
    kept = {name: value for name, value in vars(limits).items() if value is not None}
    assert kept == {
        "connections": 7,
        "hello_seconds": 10,
        "frame_bytes": 8192,
        "send_buffer_bytes": 2**20,
    }


@pytest.mark.parametrize(("name", "value", "cause"), BAD, ids=[name for name, *_ in BAD])
def test_a_bad_setting_gets_one_line_with_its_name_and_the_cause(serve, name, value, cause):
    variable = f"HOLECARD_{name.upper()}"
    line = serve(flag(name), value)
    assert line.startswith(f"holecard: {flag(name)}: ") and cause in line
    assert "secret" not in line
    assert serve(**{variable: value}) == line.replace(flag(name), variable, 1)


def test_a_bad_switch_names_its_variable(serve):
    assert serve(HOLECARD_LAN="perhaps").startswith("holecard: HOLECARD_LAN: ")


def test_settings_never_show_the_stores_password(serve):
    assert "secret" not in repr(serve("--store", "redis://:secret@127.0.0.1"))
