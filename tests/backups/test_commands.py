"""The three commands, as an operator runs them."""

import json
import os
import pty
import signal
import stat
import subprocess
from contextlib import suppress

import pytest

from holecard.cli.backups import files
from holecard.node.backups.archive import BadBackup
from tests.backups.sites import fill_with_unknown_kinds, rows_of
from tests.operations.commands import holecard, refusal
from tests.support.process import COMMAND, clean_environment
from tests.support.server import serving

BACKUP = b"Holecard backup 1\nearlier"


def output(*arguments, **variables):
    ended = holecard(*map(str, arguments), **variables)
    assert (ended.returncode, ended.stderr) == (0, "")
    return ended.stdout


async def test_a_hand_goes_on_after_a_backup_a_restore_and_a_migration(
    new_store, clients, tmp_path
):
    first, second, third = new_store("redis"), new_store("sqlite"), new_store("redis")
    file = tmp_path / "friday.backup"
    with serving(first) as server:
        ada = await clients.guest(server, name="Ada")
        room = await ada.host("Friday", listed=True)
        await ada.do("sit")
        before = await ada.deal_until_my_turn()
        said = output("backup", file, HOLECARD_STORE=first)
    assert said == f"Backed up 4 tables, 1 player and 0 tournaments from {first} to {file}.\n"
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    restored = json.loads(output("restore", file, "--store", second, "--json"))
    assert restored.items() >= {"to": second, "tables": 4, "players": 1, "seats_freed": 0}.items()
    assert output("migrate", "--from", second, "--to", third).startswith("Copied 4 tables")
    with serving(third) as server:
        ada = await clients.guest(server, token=ada.welcome["token"])
        assert room in [table["id"] for table in (await ada.do("list_tables"))["tables"]]
        assert (await ada.join(room))["seats"] == before["seats"]
        await ada.act("stand")


async def test_a_backup_goes_through_a_pipe_and_a_terminal_shows_progress(new_store):
    await fill_with_unknown_kinds(source := new_store("sqlite"))
    target, (screen, terminal) = new_store("sqlite"), pty.openpty()
    options = {"env": clean_environment(TERM="xterm"), "check": True, "stdout": subprocess.PIPE}

    def run(*arguments, **streams):
        return subprocess.run([*COMMAND, *arguments], **options, **streams)

    saved = run("backup", "-", "--store", source, "--json", stderr=subprocess.PIPE)
    assert json.loads(saved.stderr)["rows"] == 19
    run("restore", "-", "--store", target, input=saved.stdout, stderr=terminal)
    assert await rows_of(target) == await rows_of(source)
    os.close(terminal)
    shown = b""
    with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as screen:
        while more := screen.read(4096):
            shown += more
    assert b"100%" in shown


def test_a_refusal_is_one_line_with_no_password_and_leaves_no_file(redis, tmp_path):
    url = redis.url.replace("//", "//nobody:s3cret@")
    line = refusal("backup", str(tmp_path / "new"), "--store", url)
    assert line == f"holecard: Cannot use Redis at {redis.url}: the password is wrong or missing."
    assert [*tmp_path.iterdir()] == []
    line = refusal("restore", missing := str(tmp_path / "new"), "--store", redis.url)
    assert line == f"holecard: {missing}: No such file or directory."


def test_a_wrong_store_is_blamed_on_the_flag_that_named_it(tmp_path):
    missing, new = tmp_path / "missing.db", f"sqlite:///{tmp_path}/new.db"
    line = refusal("migrate", "--from", f"sqlite:///{missing}", "--to", new)
    assert line == f"holecard: There is no store at {missing}."
    assert refusal("migrate", "--from", new, "--to", "new.db").startswith("holecard: --to: ")
    line = refusal("backup", "-", HOME=str(tmp_path), XDG_DATA_HOME=str(tmp_path))
    assert line.endswith("holecard.db. Name yours with --store.")
    assert [*tmp_path.iterdir()] == []


def test_a_backup_that_is_told_to_stop_leaves_the_earlier_one(redis, tmp_path):
    (file := tmp_path / "site.backup").write_bytes(BACKUP)
    as_a_background_job = ["sh", "-c", 'trap "" INT; exec "$@"', "sh"]
    command = [*as_a_background_job, *COMMAND, "backup", file, "--overwrite", "--store", redis.url]
    redis.pause()
    try:
        with subprocess.Popen(command, env=clean_environment(), stderr=subprocess.PIPE) as backup:
            while not [*tmp_path.glob("*.partial")]:
                with pytest.raises(subprocess.TimeoutExpired):
                    backup.wait(0.02)
            backup.send_signal(signal.SIGTERM)
            assert backup.stderr.read() == b"holecard: Interrupted. No backup was made.\n"
    finally:
        redis.resume()
    assert backup.returncode == 130
    assert ([*tmp_path.iterdir()], file.read_bytes()) == ([file], BACKUP)


@pytest.mark.parametrize(
    ("content", "overwrite", "cause"),
    [(BACKUP, False, "add --overwrite"), (b"SQLite format 3\0", True, "is not a backup")],
)
@pytest.mark.parametrize("comes_meanwhile", [False, True])
def test_a_file_is_not_replaced_by_accident(tmp_path, content, overwrite, cause, comes_meanwhile):
    path = tmp_path / "taken"
    if not comes_meanwhile:
        path.write_bytes(content)
    with pytest.raises(BadBackup, match=cause), files.writing(str(path), overwrite=overwrite):
        assert comes_meanwhile
        path.write_bytes(content)
    assert ([*tmp_path.iterdir()], path.read_bytes()) == ([path], content)


def test_an_earlier_backup_is_replaced_on_request_and_a_folder_never(tmp_path):
    (path := tmp_path / "nightly").write_bytes(BACKUP)
    with files.writing(str(path), overwrite=True) as file:
        file.write(b"new")
    assert path.read_bytes() == b"new"
    with pytest.raises(BadBackup, match="folder"), files.writing(str(tmp_path), overwrite=True):
        pass
