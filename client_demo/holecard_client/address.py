"""The addresses that people paste: a server's, an invite link or a transfer link."""

import re
from typing import NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

_SOCKET_SCHEMES = {"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}
_PATH = re.compile(r"(?P<root>.*?)(?:/ws|/t/(?P<table>[^/]+))?/?")
_ADVICE = "give a server's address, such as http://localhost:8021, or an invite link"


class Address(NamedTuple):
    socket_url: str
    table: str | None
    transfer_code: str | None


def parse_address(text: str) -> Address:
    """Raises `ValueError`. Without a scheme it is plain http."""
    text = text.strip()
    try:
        url = urlsplit(text if "://" in text else f"http://{text}")
        usable = url.hostname and url.hostname.encode("idna") and url.port != 0
    except ValueError:
        usable = False
    if not usable or url.scheme not in _SOCKET_SCHEMES or " " in url.netloc:
        raise ValueError(f"That is not an address: {_ADVICE}.")
    if "@" in url.netloc:
        raise ValueError(f"An address has no user name or password: {_ADVICE}.")
    path = _PATH.fullmatch(url.path)
    assert path, "the pattern matches any path"
    return Address(
        socket_url=f"{_SOCKET_SCHEMES[url.scheme]}://{url.netloc}{path['root']}/ws",
        table=path["table"] and unquote(path["table"]),
        transfer_code=parse_qs(url.fragment).get("transfer", [None])[0],
    )
