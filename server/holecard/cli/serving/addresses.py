"""The addresses to tell people, and the greeting that shows them."""

import re
import sys
from collections.abc import Iterable
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import ifaddr
import segno

from holecard.cli.serving.settings import BadSetting, ServeSettings
from holecard.store.opening import describe_store

_EVERY_ADDRESS = ("0.0.0.0", "::")
_VIRTUAL_INTERFACE = re.compile(
    "docker|br-|bridge|cni|veth|vir|vbox|vmnet|vmware|tun|tap|wg|vpn|tailscale|zerotier|^zt",
    re.IGNORECASE,
)


def shared_url(settings: ServeSettings, port: int) -> str | None:
    """The address for invite links, if there is a better one than each visitor's own."""
    if settings.public_url or not settings.lan:
        return settings.public_url
    host = settings.bind_host
    if host in _EVERY_ADDRESS:
        return _url(best_for_phones(_interfaces()), port)
    if host in ("localhost", "::1") or host.startswith("127."):
        raise BadSetting(f"--lan: phones cannot reach --host {host}. Leave the host out.")
    return _url(host, port)


def greet(settings: ServeSettings, port: int, shared: str | None) -> None:
    host = settings.bind_host
    here = _url("127.0.0.1" if host in _EVERY_ADDRESS else host, port)
    lines = [
        f"Holecard is open at {here}{urlsplit(shared or '').path}",
        f"Store: {describe_store(settings.store)}",
    ]
    if shared:
        lines.append(f"{'Phones on this network' if settings.lan else 'Invite links'}: {shared}")
    print(*lines, sep="\n", flush=True)
    if shared and settings.lan:
        # Half-height blocks need Unicode; without it, the code is drawn in terminal colours.
        segno.make_qr(shared).terminal(compact="utf" in sys.stdout.encoding.lower(), border=2)
        sys.stdout.flush()


def best_for_phones(interfaces: Iterable[tuple[str, str]]) -> str:
    """Of interfaces' names and IPv4 addresses, the address most likely to be on the Wi-Fi."""

    def unlikeliness(interface: tuple[str, str]) -> tuple[bool, bool, bool]:
        name, address = interface
        is_virtual = bool(_VIRTUAL_INTERFACE.search(name))
        return is_virtual, not IPv4Address(address).is_private, not address.startswith("192.168.")

    usable = [item for item in interfaces if not item[1].startswith(("127.", "169.254."))]
    if not usable:
        raise BadSetting(
            "--lan: this machine is on no network. Connect it, or name its address with --host."
        )
    return min(usable, key=unlikeliness)[1]


def _interfaces() -> list[tuple[str, str]]:
    return [
        (adapter.nice_name, address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    ]


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
