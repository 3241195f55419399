"""The settings of `holecard serve`: flags first, then `HOLECARD_*` variables, then defaults."""

import dataclasses
import os
import re
import sys
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, IPvAnyNetwork, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from holecard.cli.terminal import printable
from holecard.node.services import Tuning
from holecard.store.urls import parse_store_url
from holecard.web.limits import MAY_BE_OFF, Limits, Rate

_DEFAULT_LIMITS = {field.name: field.default for field in dataclasses.fields(Limits)}
_DEFAULT_TUNING = Tuning()
_DEFAULT_PORT = 8021
_HIGHEST_LIMIT = 10**9
_HOST_AND_PORT = re.compile(r"([a-z0-9._-]{1,253}|\[[0-9a-f:.]{2,45}\])(:[0-9]{1,5})?")


class BadSetting(Exception):
    """The message is one line for the operator."""


def _split(value: str | list[str]) -> list[str]:
    """A flag may be repeated, and a flag or a variable may hold several values with commas."""
    parts = ",".join(value) if isinstance(value, list) else value
    return [part.strip() for part in parts.split(",") if part.strip()]


def _site(url: str) -> str:
    parts = urlsplit(url.strip().lower())
    is_whole = parts.scheme in ("http", "https") and _HOST_AND_PORT.fullmatch(parts.netloc)
    if not is_whole or parts.port == 0:
        raise ValueError("give a whole address in ASCII, such as https://cards.example.org")
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise ValueError("give the scheme and the host only: Holecard is served at the root")
    return f"{parts.scheme}://{parts.netloc}"


def _origin(url: str) -> str:
    return url if url == "*" else _site(url)


def _limits(changes: str | list[str] | Limits) -> Limits:
    if isinstance(changes, Limits):
        return changes
    chosen: dict[str, Any] = {}
    for change in _split(changes):
        name, _, text = (part.strip() for part in change.lower().partition("="))
        name = name.replace("-", "_")
        if name not in _DEFAULT_LIMITS:
            raise ValueError(f"there is no limit {name!a}; they are {', '.join(_DEFAULT_LIMITS)}")
        chosen[name] = _limit_value(name, text)
    return Limits(**chosen)


def _limit_value(name: str, text: str) -> Rate | int | None:
    if text == "off" and name in MAY_BE_OFF:
        return None
    is_rate = isinstance(_DEFAULT_LIMITS[name], Rate)
    count, slash, seconds = text.partition("/")
    try:
        in_range = 0 < int(count) <= _HIGHEST_LIMIT
        if in_range and not (is_rate or slash):
            return int(count)
        if in_range and is_rate and 0.001 <= float(seconds) <= _HIGHEST_LIMIT:
            return Rate(int(count), float(seconds))
    except ValueError:
        pass
    form = "COUNT/SECONDS" if is_rate else f"a whole number from 1 to {_HIGHEST_LIMIT:,}"
    raise ValueError(f"{name} takes {form}{', or off' if name in MAY_BE_OFF else ''}")


_Several = BeforeValidator(_split)


class ServeSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="HOLECARD_", env_ignore_empty=True, frozen=True)

    config: Path | None = None
    host: str | None = None
    port: int = Field(default=_DEFAULT_PORT, ge=0, le=65535)
    store: str | None = Field(default=None, repr=False)
    wait_replicas: int = Field(default=0, ge=0)
    workers: int = Field(default=1, ge=1, le=256)
    lan: bool = False
    public_url: Annotated[str, AfterValidator(_site)] | None = None
    allow_origin: Annotated[list[Annotated[str, AfterValidator(_origin)]], NoDecode, _Several] = []
    trust_proxy: Annotated[list[IPvAnyNetwork], NoDecode, _Several] = []
    no_limits: bool = False
    limit: Annotated[Limits, NoDecode, BeforeValidator(_limits)] = Limits()
    history_rounds: int = Field(default=_DEFAULT_TUNING.history_rounds, ge=1, le=1_000_000)
    house_tables: int = Field(default=_DEFAULT_TUNING.house_tables, ge=0, le=1000)
    log_level: Annotated[
        Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)
    ] = "info"
    log_json: bool = False

    @property
    def bind_host(self) -> str:
        return self.host or ("0.0.0.0" if self.lan else "127.0.0.1")

    @property
    def is_on_sqlite(self) -> bool:
        """Raises `StoreSetupError`."""
        return isinstance(parse_store_url(self.store), Path)

    @property
    def limits(self) -> Limits:
        return self.limit.without_rates() if self.no_limits else self.limit

    @property
    def tuning(self) -> Tuning:
        return Tuning(history_rounds=self.history_rounds, house_tables=self.house_tables)


def read_settings(flags: dict[str, Any]) -> ServeSettings:
    """`flags` holds None, False or nothing for those that were not given."""
    given = {name: value for name, value in flags.items() if value}
    # Kubernetes sets this for a Service named holecard, and Docker for a link of that name.
    if re.match("(tcp|udp|sctp)://", os.environ.get("HOLECARD_PORT", "")):
        given.setdefault("port", _DEFAULT_PORT)
    try:
        settings = ServeSettings(**given)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        name = str(fault["loc"][0])
        problem = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        raise BadSetting(f"{_source(name, given)}: {printable(problem)}.") from None
    if settings.workers > 1 and settings.is_on_sqlite:
        raise BadSetting(
            f"{_source('workers', given)}: SQLite serves one process. "
            "To run several, give them one Redis: --store redis://HOST:PORT."
        )
    if settings.workers > 1 and sys.platform == "win32":
        raise BadSetting(
            f"{_source('workers', given)}: on Windows, run one server for each port behind a proxy."
        )
    return settings


def _source(name: str, flags: dict[str, Any]) -> str:
    return f"--{name.replace('_', '-')}" if name in flags else f"HOLECARD_{name.upper()}"
