"""Runs a copy with a progress bar, and says how it went."""

import asyncio
import json
import logging
import signal
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import TextIO

from msgspec.structs import asdict
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn

from holecard.cli.backups import files
from holecard.cli.terminal import fail, say
from holecard.node.backups import copying
from holecard.node.backups.archive import BadBackup
from holecard.node.backups.copying import Copied
from holecard.store.interface import StoreSetupError, StoreUnavailable
from holecard.store.opening import describe_store

_RUN_AGAIN = "Interrupted. No server will start on a store that is half filled: run this again."


def back_up(url: str | None, name: str, *, overwrite: bool, as_json: bool) -> None:
    is_piped = name == files.STANDARD_STREAM
    place = "Standard output" if is_piped else name
    with (
        _running(place, "Interrupted. No backup was made.") as progress,
        files.writing(name, overwrite=overwrite) as file,
    ):
        copied = asyncio.run(copying.back_up(url, file, progress))
        if not is_piped:
            asyncio.run(copying.check_file(file, progress))
    store = describe_store(url)
    said = f"Backed up {_contents(copied)} from {store}{'' if is_piped else f' to {name}'}."
    _report(sys.stderr if is_piped else sys.stdout, said, copied, store, name, as_json)


def restore(name: str, url: str | None, wait_replicas: int, *, as_json: bool) -> None:
    place = "Standard input" if name == files.STANDARD_STREAM else name
    with _running(place, _RUN_AGAIN) as progress, files.reading(name) as file:
        copied = asyncio.run(copying.restore(file, url, wait_replicas, progress))
    store, taken = describe_store(url), datetime.fromtimestamp(copied.taken_at / 1000, UTC)
    said = f"Restored {_contents(copied)} to {store}, as of {taken:%Y-%m-%d %H:%M} UTC."
    _report(sys.stdout, said, copied, name, store, as_json)


def migrate(from_url: str, to_url: str, wait_replicas: int, *, as_json: bool) -> None:
    with _running("The copy", _RUN_AGAIN) as progress:
        copied = asyncio.run(copying.migrate(from_url, to_url, wait_replicas, progress))
    source, target = describe_store(from_url), describe_store(to_url)
    said = f"Copied {_contents(copied)} from {source} to {target}. Start the server on that now."
    _report(sys.stdout, said, copied, source, target, as_json)


@contextmanager
def _running(file: str, if_interrupted: str) -> Iterator[copying.Progress]:
    logging.getLogger("holecard").setLevel(logging.ERROR)
    # A shell starts a background job with SIGINT ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    console = Console(stderr=True)
    columns = BarColumn(20), TaskProgressColumn(), "{task.description}"
    bar = Progress(
        *columns,
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    )
    task = bar.add_task("Opening", total=1)
    try:
        with bar:
            yield lambda step, share: bar.update(task, description=step, completed=share)
    except KeyboardInterrupt:
        print(f"holecard: {if_interrupted}", file=sys.stderr)
        sys.exit(128 + signal.SIGINT)
    except (StoreSetupError, StoreUnavailable) as error:
        fail(error)
    except BadBackup as error:
        fail(f"{file} {error}")
    except OSError as error:
        fail(f"{file}: {error.strerror or error}.")
    except sqlite3.Error as error:
        fail(f"Cannot keep notes in the folder for temporary files: {error}.")


def _contents(copied: Copied) -> str:
    counts = copied.counts
    tables, players = _count(counts.tables, "table"), _count(counts.players, "player")
    return f"{tables}, {players} and {_count(counts.tournaments, 'tournament')}"


def _count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def _report(
    output: TextIO, said: str, copied: Copied, source: str, target: str, as_json: bool
) -> None:
    if as_json:
        facts = asdict(copied)
        counts = asdict(facts.pop("counts"))
        print(json.dumps({"from": source, "to": target, **counts, **facts}), file=output)
        return
    lines = [said]
    if copied.wallets_updated or copied.seats_freed:
        wallets, seats = (
            _count(copied.wallets_updated, "wallet"),
            _count(copied.seats_freed, "seat"),
        )
        lines.append(f"Some bankrolls were on the move: updated {wallets} and freed {seats}.")
    if copied.unreadable:
        values = _count(copied.unreadable, "value")
        lines.append(f"Damaged or from a later release, and copied unchanged: {values}.")
    say(lines, output)
