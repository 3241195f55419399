"""Store URLs. No error repeats one, since a mistyped URL may have a password anywhere."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from platformdirs import user_data_path

from holecard.store.interface import StoreSetupError

_REDIS_SCHEMES = (
    "redis",
    "rediss",
    "redis+sentinel",
    "rediss+sentinel",
    "redis+cluster",
    "rediss+cluster",
)
_TLS_OPTIONS = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile", "ssl_strict")
_HOST_AND_PORT = re.compile(
    r"(?:\[([0-9A-Fa-f:.]+)\]|([\w-]{1,63}(?:\.[\w-]{1,63})*\.?))(?::([0-9]{1,5}))?", re.ASCII
)
_DATABASE = re.compile(r"[0-9]{0,5}")
_SERVICE = re.compile(r"[\w.-]+", re.ASCII)


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


@dataclass(frozen=True, kw_only=True)
class RedisUrl:
    """Prints without its credentials."""

    scheme: str
    addresses: tuple[Address, ...]
    """The server's; with a `service`, the sentinels'; or those of some of a cluster's servers."""
    service: str | None
    database: int
    username: str | None
    password: str | None = field(repr=False)
    sentinel_password: str | None = field(repr=False)
    tls_files: dict[str, str] | None
    """None without TLS."""
    tls_strict: bool | None = None
    """None leaves it to Python, which is strict from 3.13 on."""

    @property
    def is_cluster(self) -> bool:
        return self.scheme.endswith("+cluster")

    def only(self, address: Address) -> "RedisUrl":
        return replace(self, addresses=(address,))

    def __str__(self) -> str:
        service = f"/{self.service}" if self.service else ""
        database = f"/{self.database}" if self.database else ""
        return f"{self.scheme}://{','.join(map(str, self.addresses))}{service}{database}"


def parse_store_url(url: str | None) -> Path | RedisUrl:
    if url is None:
        return user_data_path("holecard", appauthor=False) / "holecard.db"
    if not url.isprintable():
        raise _invalid("it holds a control character")
    scheme, separator, rest = url.strip().partition("://")
    scheme = scheme.lower()
    if separator and scheme == "sqlite":
        return _parse_sqlite(rest)
    if separator and scheme in _REDIS_SCHEMES:
        return _parse_redis(scheme, rest)
    raise _invalid(
        "it must start with sqlite:///, redis://, rediss://, redis+sentinel:// or redis+cluster://"
    )


def _invalid(reason: str) -> StoreSetupError:
    return StoreSetupError(f"The store URL is not valid: {reason}.")


def _parse_sqlite(rest: str) -> Path:
    host, _, path = rest.partition("/")
    if host or path in ("", ":memory:") or "?" in path:
        raise _invalid("name a file, as sqlite:///relative.db or sqlite:////absolute.db")
    try:
        return Path(path).expanduser().absolute()
    except RuntimeError:
        raise _invalid("its ~ names no home folder") from None


def _parse_redis(scheme: str, rest: str) -> RedisUrl:
    credentials, _, rest = rest.rpartition("@")
    if any(character in credentials for character in "/?#") or "#" in rest:
        raise _invalid("percent-encode any / ? # or @ in a password or an option")
    username, _, password = credentials.partition(":")
    if username and not password:
        raise _invalid("write a password as :PASSWORD@HOST or USER:PASSWORD@HOST")
    rest, _, query = rest.partition("?")
    hosts, _, database = rest.partition("/")

    tls, sentinel = scheme.startswith("rediss"), scheme.endswith("+sentinel")
    service = None
    if sentinel:
        service, _, database = database.partition("/")
        if not _SERVICE.fullmatch(service):
            raise _invalid(f"name the service, as {scheme}://HOST:PORT,HOST:PORT/SERVICE")
    elif scheme.endswith("+cluster"):
        if database not in ("", "0"):
            raise _invalid("a cluster has no database but 0")
    elif "," in hosts:
        raise _invalid("only redis+sentinel:// and redis+cluster:// take several hosts")
    if not _DATABASE.fullmatch(database):
        raise _invalid("the database must be a number")

    known = (_TLS_OPTIONS if tls else ()) + (("sentinel_password",) if sentinel else ())
    options = _parse_options(query, scheme, known)
    sentinel_password = options.pop("sentinel_password", None)
    if (strict := options.pop("ssl_strict", None)) not in ("yes", "no", None):
        raise _invalid("ssl_strict takes yes or no")
    return RedisUrl(
        scheme=scheme,
        addresses=tuple(_parse_host(h, 26379 if sentinel else 6379) for h in hosts.split(",")),
        service=service,
        database=int(database or 0),
        username=unquote(username) or None,
        password=unquote(password) or None,
        sentinel_password=sentinel_password,
        tls_files=options if tls else None,
        tls_strict=None if strict is None else strict == "yes",
    )


def _parse_host(text: str, default_port: int) -> Address:
    match = _HOST_AND_PORT.fullmatch(text)
    if match is None or not 0 < (port := int(match[3] or default_port)) < 65536:
        raise _invalid("it needs HOST or HOST:PORT, with a port from 1 to 65535")
    return Address(match[1] or match[2], port)


def _parse_options(query: str, scheme: str, known: tuple[str, ...]) -> dict[str, str]:
    options = {}
    for pair in filter(None, query.split("&")):
        name, _, value = pair.partition("=")
        if name not in known or not value:
            allowed = f"only {', '.join(known)}, each with a value" if known else "no options"
            raise _invalid(f"{scheme}:// takes {allowed}")
        options[name] = unquote(value)
    if "ssl_keyfile" in options and "ssl_certfile" not in options:
        raise _invalid("ssl_keyfile needs ssl_certfile")
    return options
