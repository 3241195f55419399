"""The working copy that one decision changes, and what a decision may know from outside."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from msgspec.structs import replace

from holecard.game.shoe import DrawCard
from holecard.table.ledger import Holding
from holecard.table.state import Person, Seat, TableState
from holecard_protocol.errors import ErrorCode, Refusal
from holecard_protocol.events import Event
from holecard_protocol.records import RoundRecord
from holecard_protocol.units import Cents, Millis, PlayerId, SeatIndex, TableId

Names: TypeAlias = Mapping[PlayerId, str]


class Bankroll(NamedTuple):
    amount: Cents
    seated_at: TableId | None


@dataclass(slots=True)
class Context:
    now: Millis
    fresh_seed: Callable[[], bytes]
    draw_card: DrawCard
    present: Names
    """The people who are connected to the table, on any node."""
    screens: Names
    recent: Names
    """Those who wrote in the chat lately."""
    purse: Bankroll | Holding | None = None
    """The chips of whoever wants a seat: a bankroll, or what they left this room with."""


class RetiredShoe(NamedTuple):
    first_round: int
    commitment: str
    seed: str


@dataclass(slots=True)
class Draft:
    """A refusal throws the draft away, so half of a command never takes effect."""

    state: TableState
    context: Context
    announced_deadline: Millis | None
    events: list[Event] = field(default_factory=list)
    arrival: PlayerId | None = None
    departures: list[Holding] = field(default_factory=list)
    evicted: dict[PlayerId, str] = field(default_factory=dict)
    record: RoundRecord | None = None
    retired: list[RetiredShoe] = field(default_factory=list)

    @property
    def now(self) -> Millis:
        return self.context.now

    def change(self, **fields: Any) -> None:
        self.state = replace(self.state, **fields)

    def change_room(self, **fields: Any) -> None:
        self.change(room=replace(self.state.room, **fields))

    def seat(self, index: SeatIndex) -> Seat:
        seat = self.state.seats[index]
        assert seat is not None
        return seat

    def put_seat(self, index: SeatIndex, seat: Seat | None) -> None:
        seats = self.state.seats
        self.change(seats=(*seats[:index], seat, *seats[index + 1 :]))

    def change_seat(self, index: SeatIndex, **fields: Any) -> Seat:
        seat = replace(self.seat(index), **fields)
        self.put_seat(index, seat)
        return seat

    def own_seat(self, who: Person) -> SeatIndex:
        index = self.state.seat_of(who.id)
        if index is None:
            raise Refusal(ErrorCode.NOT_SEATED, "Take a seat first.")
        return index

    def announce_deadline(self) -> Millis | None:
        """The deadline, for an event that carries it."""
        self.announced_deadline = self.state.deadline
        return self.announced_deadline
