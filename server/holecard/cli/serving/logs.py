"""Logs on standard error, as lines for people or as JSON, without floods or secrets."""

import asyncio
import json
import logging
import re
import traceback
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from holecard.cli.terminal import printable

log = logging.getLogger(__name__)

_WINDOW_SECONDS = 60
_LINES_A_WINDOW = 10
# Any other exception's message can quote a value, and the value can be a token or a seed.
_QUOTE_NO_VALUES = (
    ArithmeticError,
    AttributeError,
    ImportError,
    IndexError,
    NameError,
    OSError,
    TypeError,
)


@dataclass
class _Window:
    began: float
    lines: list[str] = field(default_factory=list)
    held_back: int = 0


class _FloodFilter(logging.Filter):
    """Each place in the code gets so many lines a minute, and tells of one error once."""

    def __init__(self) -> None:
        super().__init__()
        self._windows: dict[tuple[str, int, object], _Window] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        place = record.pathname, record.lineno, record.exc_info and record.exc_info[0]
        window, line = self._windows.get(place), record.getMessage()
        if window is None or not 0 <= record.created - window.began < _WINDOW_SECONDS:
            if window and window.held_back:
                record.msg, record.args = f"{line} ({window.held_back} like it left out)", None
            window = self._windows[place] = _Window(record.created)
        is_repeat = record.levelno >= logging.ERROR and line in window.lines
        if is_repeat or len(window.lines) >= _LINES_A_WINDOW:
            window.held_back += 1
            return False
        window.lines.append(line)
        return True


class _PlainLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        time = self.formatTime(record, "%Y-%m-%d %H:%M:%S")
        line = f"{time} {record.levelname} {printable(record.getMessage())}"
        return f"{line}\n{trace}" if (trace := _traceback_of(record)) else line


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": record.getMessage(),
        }
        if trace := _traceback_of(record):
            entry["traceback"] = trace
        return json.dumps(entry)


def set_up_logs(level: str, *, as_json: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines() if as_json else _PlainLines())
    handler.addFilter(_FloodFilter())
    # Libraries stay at warnings: below that, they log what they send, secrets included.
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    logging.getLogger("holecard").setLevel(level.upper())


def log_loop_error(_: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """The event loop's own report would quote a callback's arguments."""
    what = re.split(r"[(<]", context["message"])[0].strip()
    log.error("%s", what, exc_info=context.get("exception"))


def _traceback_of(record: logging.LogRecord) -> str:
    chain: list[BaseException] = []
    error = record.exc_info[1] if record.exc_info else None
    while error and error not in chain:
        chain.append(error)
        if isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        else:
            error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    return "\nwhich led to:\n".join(map(_describe, reversed(chain)))


def _describe(error: BaseException) -> str:
    frames = "".join(traceback.format_tb(error.__traceback__))
    message = f": {printable(str(error))}" if isinstance(error, _QUOTE_NO_VALUES) else ""
    return f"Traceback (most recent call last):\n{frames}{type(error).__name__}{message}"
