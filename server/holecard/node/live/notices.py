"""What nodes publish to each other about a table."""

from typing import TypeAlias

from msgspec import Struct, field

from holecard.node.codec import Reader
from holecard.store.interface import Version
from holecard.table.state import TableState
from holecard_protocol.units import Millis, PlayerId
from holecard_protocol.views import ChatLine


class Step(Struct, frozen=True, tag="step", omit_defaults=True):
    """One commit of the table's state."""

    follows: Version
    version: Version
    state: bytes
    """Empty when the table was erased."""
    due: Millis | None = None
    seats_moved: bool = False
    """Someone sat down or got up, or the queue changed."""
    update: bytes = b""
    """The frame for clients. Empty where nothing public changed."""
    then_snapshot: bool = False
    evicted: dict[PlayerId, str] | None = None
    farewell: bytes = b""
    """The frame that detaches everyone from a closed table."""


class Said(Struct, frozen=True, tag="said"):
    line: ChatLine


class Attendance(Struct, frozen=True):
    """Who is connected to the table through one node."""

    until: Millis
    """A node that dies stops renewing it."""
    named: dict[PlayerId, str]
    unnamed: int
    """Those in a crowd too large to list."""
    standing: int
    """Those without a seat."""
    screens: dict[PlayerId, str] = field(default_factory=dict)

    @property
    def is_empty(self) -> bool:
        return not (self.named or self.screens)


class Present(Struct, frozen=True, tag="present"):
    by_node: dict[str, Attendance]


Notice: TypeAlias = Step | Said | Present

read_notice: Reader[Notice] = Reader(Notice, "A message from another node")
read_state: Reader[TableState] = Reader(TableState, "A table's state")
