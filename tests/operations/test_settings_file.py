"""`--config`: what the file holds, what wins over it, and what is said about a wrong one."""

import json

import pytest

from holecard.cli.serving.settings import BadSetting, read_settings
from holecard.cli.store_options import chosen_store
from holecard.node.site import Site
from holecard.table.house import USUAL_KINDS
from holecard.web.limits import Limits, Rate
from holecard_protocol.rules import HOUSE_RULES, RuleChoice
from tests.operations.commands import holecard, refusal
from tests.operations.nginx import DEPLOY
from tests.operations.test_settings import GOOD
from tests.support.process import ServerProcess
from tests.support.redis import RedisServer

BAD = [
    ("prot = 1", "prot: there is no such setting. The nearest is port."),
    ("public-url = 'https://a.test'", "The nearest is public_url."),
    ("zzz = 1", "zzz: there is no such setting. There are host, port,"),
    ("config = 'other.toml'", "config: there is no such setting"),
    ("name = 'Aces'", "name: there is no such setting. It belongs under [site]."),
    ("[site]\nport = 1", "site.port: there is no such setting. It belongs above the first"),
    ('"\\u001b[2J" = 1', "there is no such setting"),
    ("port = true", "port: it should be a valid integer."),
    ("port = 70000", "port: it should be less than or equal to 65535."),
    ("lan = 'yes'", "lan: it should be a valid boolean."),
    ("log_level = 3", "log_level: it should be 'debug'"),
    ("trust_proxy = [1]", "trust_proxy: give a list of texts"),
    ("workers = 2", "workers: SQLite serves one process."),
    ("store = 'rediz://:secret@host'", "store: The store URL is not valid"),
    ("store = redis://:secret@host", "it is not valid TOML. Invalid value (at line 1, column 9)."),
    ("[limit]\nchat = 5", "limit: chat takes COUNT/SECONDS"),
    ("site = 'Aces'", "site: it should be a [heading]"),
    ("[site]\nname = ' '", "site.name: type at least one visible character."),
    ("[site]\nhosting = 'nobody'", "site.hosting: it should be 'anyone' or 'approved'."),
    ("[site]\nterms_url = 'javascript:alert(1)'", "site.terms_url: give a whole address"),
    ("[site]\ncontact_url = 'me@example.org'", "mailto:"),
    ("[site]\nrefused_words = 'darn'", "site.refused_words: it should be a valid list."),
    ("[site]\nrefused_words = ['*']", "site.refused_words: '*' has no word in it."),
    ("[site]\nrefused_words_file = 'gone.txt'", "gone.txt: it cannot be read: No such file"),
    ("[[house]]\nname = 'High'", "house: it should be a [heading]"),
    ("[house]\nname = 'High'", "house.name: it should be a [heading]"),
    ("[house.high5]", "house: 'high5' goes into tables' codes"),
    ("".join(f"[house.k{letter}]\n" for letter in "abcdefghijklmnopq"), "at most 16 kinds"),
    ("[house.high]\ndeck = 2", "house.high.deck: there is no such setting. The nearest is decks."),
    ("[house.high]\ndecks = 9", "house.high.decks: it should be less than or equal to 8."),
    ("[house.high]\nseats = 8", "house.high.seats: it should be less than or equal to 7."),
    ("[house.high]\nbet_behind = true", "house.high.bet_behind: there is no such setting"),
    ("[house.high]\npassword = 'secret'", "house.high.password: there is no such setting"),
    ("[house.high]\nmin_bet = 600", "house.high: min_bet: the minimum bet ($600) is above"),
    ("[house.high]\nmin_bet = 2000\nmax_bet = 5000", "above a new player's bankroll"),
    ("[house.high]\npeek = false", 'house.high: surrender: "late" surrender comes after'),
]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "holecard.toml"


@pytest.fixture
def read(file):
    def run(text, **flags):
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_settings({"config": str(file), **flags})

    return run


def test_the_file_holds_every_flag(read, tmp_path):
    flags = {name: value or True for name, value in GOOD.items() if name != "config"}
    flags["store"] = "redis://127.0.0.1"
    typed = {name: int(v) if str(v).isdigit() else v for name, v in flags.items()}
    from_file = read("".join(f"{name} = {json.dumps(value)}\n" for name, value in typed.items()))
    assert from_file.model_copy(update={"config": None}) == read_settings(flags)


def test_flags_come_first_then_variables_then_the_file(read, monkeypatch):
    monkeypatch.setenv("HOLECARD_PORT", "2")
    monkeypatch.setenv("HOLECARD_HISTORY_ROUNDS", "2")
    monkeypatch.setenv("HOLECARD_LAN", "0")
    settings = read("port = 3\nhistory_rounds = 3\nhouse_tables = 3\nlan = true", port="1")
    assert (settings.port, settings.history_rounds, settings.house_tables) == (1, 2, 3)
    assert not settings.lan


def test_the_variable_of_a_kubernetes_service_does_not_hide_the_files_port(read, monkeypatch):
    monkeypatch.setenv("HOLECARD_PORT", "tcp://10.0.0.5:80")
    assert read("port = 3").port == 3


def test_an_empty_file_changes_nothing(read):
    site = read("").resolved_site
    assert (site.view(False), site.house) == (Site().view(False), USUAL_KINDS)


@pytest.mark.parametrize(("text", "words"), BAD, ids=range(len(BAD)))
def test_a_mistake_gets_one_line_with_the_file_and_the_key(read, file, text, words):
    with pytest.raises(BadSetting) as raised:
        read(text, port="1")
    line = str(raised.value)
    assert line.startswith(f"{file}: ") and words in line
    assert line.isprintable() and "secret" not in line


def test_a_file_that_cannot_be_read_stops_the_start(file):
    assert refusal("serve", HOLECARD_CONFIG=str(file)) == (
        f"holecard: {file}: it cannot be read: No such file or directory."
    )


def test_a_file_from_notepad_is_read_and_one_in_utf_16_is_named_as_such(read):
    assert read("\ufeff[site]\r\nname = 'Café'\r\n").site.name == "Café"
    with pytest.raises(BadSetting, match="Save it as UTF-8"):
        read("port = 1".encode("utf-16"))


def test_paths_count_from_the_files_folder(read, file, tmp_path):
    (tmp_path / "words.txt").write_bytes("\ufeffdarn\r\n\r\n# heck\r\n card sharp \r\n".encode())
    site = "[site]\nrefused_words = ['crud']\nrefused_words_file = 'words.txt'"
    settings = read(f"store = 'sqlite:///club.db'\nwait_replicas = 1\n{site}")
    assert settings.site.refused_words == ["crud", "darn", "card sharp"]
    assert chosen_store(None, str(file)) == (f"sqlite:///{tmp_path}/club.db", 1)


@pytest.mark.parametrize("text", ["house = {}", "[house]", "house_tables = 0\n[house.online]"])
def test_a_site_may_have_no_house_tables(read, text):
    assert read(text).resolved_site.house == {}


def test_the_example_means_what_it_says():
    settings = read_settings({"config": str(DEPLOY / "holecard.toml")})
    assert settings.limits == Limits(chat=Rate(10, 5))
    online, party, high = settings.resolved_site.house.values()
    assert online == USUAL_KINDS["online"]
    assert (party.name, party.rules) == ("Friday Party", HOUSE_RULES["party"])
    wanted = RuleChoice(preset="casino", min_bet=100_00, max_bet=5000_00, decks=2).resolve()
    assert (high.rules, high.settings.seats, high.settings.turn_seconds) == (wanted, 5, 30)


async def test_workers_and_the_operators_commands_follow_the_file(file, clients):
    with RedisServer() as redis:
        site = "[site]\nname = 'Aces'\nrefused_words = ['darn']\n[house.high]\nmin_bet = 50"
        file.write_text(f"store = '{redis.url}'\nworkers = 2\n{site}")
        with ServerProcess("--config", str(file)) as server:
            guest = await clients.guest(server)
            assert guest.welcome["site"]["name"] == "Aces"
            assert await guest.result("set_name", name="Darn") == "forbidden"
            listed = holecard("tables", "list", "--json", "--config", str(file)).stdout
            assert json.loads(listed)["name"] == "High 1"
            server.stop()
