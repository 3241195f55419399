"""What a node tells a table. Signals take the same path as commands, but nobody awaits a reply."""

from dataclasses import dataclass
from typing import TypeAlias

from holecard.table.state import Payout, Person
from holecard_protocol.units import PlayerId


@dataclass(frozen=True)
class Tick:
    """Something may be due."""


@dataclass(frozen=True)
class SeatNextInLine:
    player: PlayerId


@dataclass(frozen=True)
class Arrival:
    """Someone joined, or took a new name."""

    person: Person | None
    """None for a shared screen, or for the lobby waking a house table."""


@dataclass(frozen=True)
class RollCall:
    absent: frozenset[PlayerId]
    """Those who have had no connection to the table for a while."""


@dataclass(frozen=True)
class OperatorCloses:
    pass


@dataclass(frozen=True)
class ReserveSeat:
    player: PlayerId


@dataclass(frozen=True)
class Delivered:
    messages: tuple[Payout, ...]


@dataclass(frozen=True)
class Rest:
    """The sweeper is about to put off the table's entry in the deadline index."""


Signal: TypeAlias = (
    Tick | SeatNextInLine | Arrival | RollCall | OperatorCloses | ReserveSeat | Delivered | Rest
)
