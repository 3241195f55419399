"""What a request says about who sent it, and how much of that to believe."""

import re
import sys
from collections.abc import Collection, Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import TypeAlias
from urllib.parse import urlsplit

from websockets.datastructures import Headers

Network: TypeAlias = IPv4Network | IPv6Network

_HOST = re.compile(r"[A-Za-z0-9._\-\[\]:]{1,255}")
_MAX_USER_AGENT = 256
_WITH_PORT = re.compile(r"([0-9.]+):[0-9]+|\[(.+)\](?::[0-9]+)?")


def client_address(peer: str, headers: Headers, trusted_proxies: Sequence[Network]) -> str:
    hops = ",".join(headers.get_all("X-Forwarded-For")).split(",")
    # From the right, because anything further left is the client's own word.
    while hops and is_proxy(peer, trusted_proxies) and _parse(hops[-1]):
        peer = hops.pop()
    return address_key(peer)


def address_key(peer: str) -> str:
    """What per-address limits count by. One subscriber has a whole /64 of IPv6."""
    address = _parse(peer)
    if isinstance(address, IPv6Address):
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address)


def is_proxy(peer: str, trusted_proxies: Sequence[Network]) -> bool:
    address = _parse(peer)
    return address is not None and any(address in network for network in trusted_proxies)


def is_nearby(peer: str) -> bool:
    address = _parse(peer)
    return address is not None and address.is_private


def host_of(headers: Headers) -> str | None:
    hosts = headers.get_all("Host")
    return hosts[0].lower() if len(hosts) == 1 and _HOST.fullmatch(hosts[0]) else None


def user_agent(headers: Headers) -> str:
    """Interned, since thousands of connections share a few."""
    return sys.intern("".join(headers.get_all("User-Agent")[:1])[:_MAX_USER_AGENT])


def is_origin_allowed(headers: Headers, allowed: Collection[str]) -> bool:
    """Pages from this same host, those that the operator names, and programs, which send none."""
    origins = [origin.lower() for origin in headers.get_all("Origin")]
    if not origins or "*" in allowed:
        return True
    same_host = [f"{scheme}://{host_of(headers)}" for scheme in ("http", "https")]
    return len(origins) == 1 and (origins[0] in allowed or origins[0] in same_host)


def origin_of(url: str) -> str:
    parts = urlsplit(url.lower())
    default_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.removesuffix(default_port)}"


def requested_url(headers: Headers) -> str:
    """The address by which this client reached us. Only that client is ever told it."""
    host = host_of(headers) or "localhost"
    origins, schemes = headers.get_all("Origin"), headers.get_all("X-Forwarded-Proto")
    secure = f"https://{host}" in origins or "https" in schemes
    return f"{'https' if secure else 'http'}://{host}"


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    # Some proxies add the client's port.
    match = _WITH_PORT.fullmatch(text.strip())
    try:
        address = ip_address(match[1] or match[2] if match else text.strip())
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
