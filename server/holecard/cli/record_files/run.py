"""One pass over a file of records: its input, its output and what can go wrong with either."""

import io
import json
import os
import sys
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

from holecard.cli.record_files.progress import Progress
from holecard.cli.record_files.reading import read_records
from holecard.game.audit import Entry

FileArgument = Annotated[
    str, typer.Argument(metavar="FILE", help="Round records, or - for standard input.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object for each record.")]

_CANNOT_RUN = 2
_PIPE_CLOSED = 141
"""What a shell reports for a program that SIGPIPE ended."""
_UNSAFE_CATEGORIES = frozenset(("Cc", "Cf", "Cs", "Zl", "Zp"))
_JOINERS = "\u200c\u200d"


class Run:
    def __init__(self, path: str) -> None:
        # Python leaves a stream as None if the shell closed it, as with `>&-`.
        sys.stderr = sys.stderr or io.StringIO()
        self.source = "standard input" if path == "-" else path
        self.count = 0
        self._path = path
        self._progress = Progress(sys.stderr)
        if not sys.stdout:
            self._stop("Cannot write the output: standard output is closed.")
        self._shares_terminal = sys.stdout.isatty()
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")

    def entries(self) -> Iterator[Entry]:
        try:
            with open(0, "rb") if self._path == "-" else Path(self._path).open("rb") as file:
                size = os.fstat(file.fileno()).st_size if file.seekable() else 0
                for entry in read_records(file):
                    self.count += 1
                    self._progress.show(self.count, lambda: file.tell() / size if size else None)
                    yield entry
        except OSError as error:
            self._stop(f"Cannot read {self.source}: {error.strerror}.")
        finally:
            self._progress.clear()

    def say(self, *lines: str) -> None:
        self._write("".join(f"{_harmless(line)}\n" for line in lines))

    def say_json(self, fields: dict[str, Any]) -> None:
        self._write(f"{json.dumps(fields)}\n")

    def note(self, line: str) -> None:
        """For the person, not for a program that reads the output."""
        self._progress.clear()
        print(_harmless(line), file=sys.stderr)

    def _write(self, text: str) -> None:
        if self._shares_terminal:
            self._progress.clear()
        try:
            sys.stdout.write(text)
            sys.stdout.flush()
        except OSError as error:
            # Otherwise Python's own flush at exit fails again, aloud.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if isinstance(error, BrokenPipeError):
                self._progress.clear()
                raise typer.Exit(_PIPE_CLOSED) from None
            self._stop(f"Cannot write the output: {error.strerror}.")

    def _stop(self, reason: str) -> NoReturn:
        self.note(reason)
        raise typer.Exit(_CANNOT_RUN)


def _harmless(line: str) -> str:
    """Nothing in a record may move the cursor, start a line or reorder one."""
    if line.isprintable():
        return line
    return "".join(
        "\ufffd"
        if unicodedata.category(char) in _UNSAFE_CATEGORIES and char not in _JOINERS
        else char
        for char in line
    )
