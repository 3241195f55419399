"""What a load test is to do, checked before it connects."""

import sys
from dataclasses import dataclass
from typing import Any

from holecard_client.address import parse_address
from holecard_protocol.features import features_of
from holecard_protocol.rules import HOUSE_RULES, PRESETS, HouseKind

_MAX_CONNECTIONS = 25_000
"""One address has about 28,000 ports to connect from."""
_SPARE_FILES = 100


class CannotRun(Exception):
    """The message is one line for the operator."""


@dataclass(frozen=True)
class Plan:
    url: str
    tables: int
    seats: int
    spectators: int
    rate: float
    """Actions a second at each table. 0 is flat out."""
    seconds: float
    kind: HouseKind = "online"

    @property
    def features(self) -> list[str]:
        return sorted(features_of(HOUSE_RULES[self.kind]))

    @property
    def rules(self) -> dict[str, Any]:
        """Only what differs from the preset, since an earlier server refuses the later options."""
        rules = HOUSE_RULES[self.kind]
        preset = dict(PRESETS[rules.preset])
        return {name: value for name, value in rules if name == "preset" or value != preset[name]}

    @property
    def connections(self) -> int:
        return self.tables * (self.seats + self.spectators)


def make_plan(
    url: str,
    tables: int,
    seats: int,
    spectators: int,
    rate: float,
    seconds: float,
    kind: str = "online",
) -> Plan:
    try:
        address = parse_address(url)
    except ValueError:
        raise CannotRun("URL: give a server's address, such as http://localhost:8021.") from None
    if address.table or address.transfer_code:
        raise CannotRun("URL: give the server's address alone. The test opens rooms of its own.")
    if rate != 0 and not 0.1 <= rate <= 1000:
        raise CannotRun("--rate: give 0.1 to 1000, or 0 for flat out.")
    if not 0.1 <= seconds <= 3600:
        raise CannotRun("--seconds: give 0.1 to 3600.")
    if kind not in HOUSE_RULES:
        raise CannotRun(f"--kind: give one of {', '.join(HOUSE_RULES)}.")
    plan = Plan(address.socket_url, tables, seats, spectators, rate, seconds, kind)
    if plan.connections > _MAX_CONNECTIONS:
        raise CannotRun(
            f"That is {plan.connections:,} connections, and one load test holds at most "
            f"{_MAX_CONNECTIONS:,}. Run several, on several machines."
        )
    _claim_files(plan.connections + _SPARE_FILES)
    return plan


def _claim_files(needed: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < needed:
            try:
                resource.setrlimit(resource.RLIMIT_NOFILE, (needed, hard))
            except (ValueError, OSError):
                raise CannotRun(f"That takes {needed:,} open files. Raise ulimit -n.") from None
