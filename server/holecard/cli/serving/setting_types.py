"""The settings that are more than a number or a switch: addresses, lists and limits."""

import dataclasses
import re
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, IPvAnyNetwork
from pydantic_settings import NoDecode

from holecard.web.limits import MAY_BE_OFF, Limits, Rate

_DEFAULT_LIMITS = {field.name: field.default for field in dataclasses.fields(Limits)}
_HIGHEST_LIMIT = 10**9
_HOST_AND_PORT = re.compile(r"([a-z0-9._-]{1,253}|\[[0-9a-f:.]{2,45}\])(:[0-9]{1,5})?")
_PATH_PART = re.compile(r"[A-Za-z0-9_~-][A-Za-z0-9._~-]{0,63}")
# A proxy's rule hides the first two, and a client finds a site's address in a link by the others.
_ROUTES = ("metrics", "healthz", "t", "ws")


def _split(value: object) -> list[str]:
    """A flag may be repeated, and a flag or a variable may hold several values with commas."""
    texts: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(text, str) for text in texts):
        raise ValueError("give a list of texts, each in quotes")
    return [part.strip() for part in ",".join(texts).split(",") if part.strip()]


def _public_url(url: str) -> str:
    parts = urlsplit(url.strip())
    is_whole = parts.scheme in ("http", "https") and _HOST_AND_PORT.fullmatch(parts.netloc.lower())
    if not is_whole or parts.port == 0:
        raise ValueError("give a whole address in ASCII, such as https://cards.example.org")
    path = [part for part in parts.path.split("/") if part]
    if parts.query or parts.fragment or not all(map(_PATH_PART.fullmatch, path)):
        raise ValueError("after the host, give only a path of letters, digits and - _ . ~")
    if taken := next((part for part in path if part.lower() in _ROUTES), None):
        raise ValueError(f"/{taken} is one of Holecard's own routes, so choose another path")
    return "/".join([f"{parts.scheme}://{parts.netloc.lower()}", *path])


def _origin(url: str) -> str:
    if urlsplit(url).path.strip("/") and "://" in url:
        raise ValueError("give the scheme and the host only: a browser tells no more of a page")
    return url if url == "*" else _public_url(url)


def _lower(value: object) -> object:
    return value.lower() if isinstance(value, str) else value


def _limits(changes: object) -> Limits:
    if isinstance(changes, Limits):
        return changes
    if isinstance(changes, dict):
        changes = [f"{name}={value}" for name, value in changes.items()]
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

PublicUrl = Annotated[str, AfterValidator(_public_url)]
Origins = Annotated[list[Annotated[str, AfterValidator(_origin)]], NoDecode, _Several]
Networks = Annotated[list[IPvAnyNetwork], NoDecode, _Several]
LimitChanges = Annotated[Limits, NoDecode, BeforeValidator(_limits)]
LogLevel = Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(_lower)]
