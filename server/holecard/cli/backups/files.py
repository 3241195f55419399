"""Backup files: private, whole or absent, and never replaced by accident."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from holecard.node.backups.archive import SIGNATURE, BadBackup

STANDARD_STREAM = "-"


@contextmanager
def writing(name: str, *, overwrite: bool) -> Iterator[IO[bytes]]:
    if name == STANDARD_STREAM:
        if sys.stdout.isatty():
            raise BadBackup("is a terminal. Name a file, or redirect the output to one.")
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return

    path = Path(os.path.realpath(name))
    _check_may_write(path, overwrite)
    # Only its owner may read it: it gives away the cards left in every shoe.
    descriptor, partial = tempfile.mkstemp(".partial", f"{path.name}.", path.parent)
    try:
        with os.fdopen(descriptor, "w+b") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        _check_may_write(path, overwrite)
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)


@contextmanager
def reading(name: str) -> Iterator[IO[bytes]]:
    """It can be read twice, even if it comes from a pipe."""
    with ExitStack() as files:
        file: IO[bytes] = sys.stdin.buffer
        if name != STANDARD_STREAM:
            file = files.enter_context(Path(name).open("rb"))
        if file.isatty():
            raise BadBackup("is a terminal. Name a file, or redirect the input from one.")
        if not file.seekable():
            shutil.copyfileobj(file, file := files.enter_context(tempfile.TemporaryFile()))
        yield file


def _check_may_write(path: Path, overwrite: bool) -> None:
    if path.is_dir():
        raise BadBackup("is a folder. Name a file in it.")
    if not path.exists():
        return
    if not (path.is_file() and _is_a_backup(path)):
        raise BadBackup("exists, and is not a backup. Name a new file.")
    if not overwrite:
        raise BadBackup("exists. Name a new file, or add --overwrite.")


def _is_a_backup(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(SIGNATURE)) == SIGNATURE
