"""What a node tells a table. Signals take the same path as commands, but nobody awaits a reply."""

from typing import TypeAlias

from msgspec import Struct

from holecard.table.state import Payout, Person
from holecard_protocol.rules import Rules
from holecard_protocol.settings import Settings
from holecard_protocol.units import Millis, PlayerId


class Tick(Struct, frozen=True):
    """Something may be due."""


class SeatNextInLine(Struct, frozen=True):
    player: PlayerId


class Arrival(Struct, frozen=True):
    """Someone joined, or took a new name."""

    person: Person | None
    """None for a shared screen, or for the lobby waking a house table."""


class Absences(Struct, frozen=True):
    absent: frozenset[PlayerId]
    """Those who have had no connection to the table for a while."""


class OperatorCloses(Struct, frozen=True):
    pass


class OperatorDeletesLine(Struct, frozen=True):
    line: str


class OperatorUnlists(Struct, frozen=True):
    is_kept_unlisted: bool


class OperatorRenames(Struct, frozen=True):
    name: str


class OperatorGives(Struct, frozen=True):
    owner: Person


class OperatorRemoves(Struct, frozen=True):
    person: Person


class Refit(Struct, frozen=True):
    """What the site's settings say that a house table is."""

    name: str
    rank: int
    rules: Rules
    settings: Settings


class Rename(Struct, frozen=True):
    """A player has this name from now on, and in all that they have done here."""

    person: Person
    is_deleted: bool = False
    old_names: frozenset[str] = frozenset()
    has_hosted: bool = False
    """By the host's log."""
    tournament_name: str | None = None
    is_in_the_past: bool = False
    """The node has just put it into the table's logs."""


class ReserveSeat(Struct, frozen=True):
    player: PlayerId


class Delivered(Struct, frozen=True):
    messages: tuple[Payout, ...]


class Orders(Struct, frozen=True):
    """From a table's tournament."""

    number: int
    people: tuple[Person, ...]
    """Those who were drawn onto the table and have not been removed, by their present names."""
    ends_at: Millis | None
    paused: bool
    stop: bool


class Rest(Struct, frozen=True):
    """The sweeper is about to put off the table's entry in the deadline index."""


Signal: TypeAlias = (
    Tick
    | SeatNextInLine
    | Arrival
    | Absences
    | OperatorCloses
    | OperatorDeletesLine
    | OperatorUnlists
    | OperatorRenames
    | OperatorGives
    | OperatorRemoves
    | Refit
    | Rename
    | ReserveSeat
    | Delivered
    | Orders
    | Rest
)
