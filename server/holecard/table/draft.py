"""The working copy that one decision changes, and what a decision may know from outside."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from holecard import wire
from holecard.game.shoe import DrawCard
from holecard.table.holdings import Holding, Holdings
from holecard.table.state import (
    BOT_PREFIX,
    ChatLine,
    HostAct,
    Night,
    Notice,
    Payout,
    Person,
    Player,
    Report,
    Seat,
    TableState,
)
from holecard_protocol.refusals import Reason
from holecard_protocol.units import Cents, Millis, PlayerId, SeatIndex

Names: TypeAlias = Mapping[PlayerId, str]


class Bankroll(NamedTuple):
    """What a player would bring to a seat at a house table."""

    amount: Cents
    claim: int


class Context(Struct):
    now: Millis
    fresh_seed: Callable[[], bytes]
    draw_card: DrawCard
    present: Names
    """The people who are connected to the table, on any node."""
    screens: Names
    recent: Names
    """Those who wrote in the chat lately."""
    outage_at: Millis = 0
    """When the server or its store was last away."""
    bankroll: Bankroll | None = None
    """Of whoever wants a seat at a house table. None while another seat holds it."""
    chat: Sequence[ChatLine] = ()
    from_a_past_night: Person | None = None
    """The lost player that `give_row` names, if some night has them."""


class RetiredShoe(NamedTuple):
    first_round: int
    commitment: str
    seed: str


class Told(NamedTuple):
    player: PlayerId
    notice: Notice


class Claimed(NamedTuple):
    player: PlayerId
    claim: int


class DeletedLine(NamedTuple):
    line: ChatLine


class RenamedLine(NamedTuple):
    line: ChatLine
    author: Person


Entry: TypeAlias = (
    wire.RoundRecord
    | RetiredShoe
    | ChatLine
    | DeletedLine
    | RenamedLine
    | HostAct
    | Told
    | Claimed
    | Payout
    | Night
    | Report
)


class Draft(Struct):
    """A refusal throws the draft away, so half of a command never takes effect."""

    state: TableState
    holdings: Holdings
    context: Context
    now: Millis
    announced_deadline: Millis | None
    events: list[wire.Event]
    entries: tuple[Entry, ...] = ()
    """What is stored beside the state."""
    evicted: tuple[tuple[PlayerId, str], ...] = ()

    @classmethod
    def of(cls, state: TableState, holdings: Holdings, context: Context) -> "Draft":
        return cls(state, holdings, context, context.now, state.deadline, [])

    def keep(self, entry: Entry) -> None:
        self.entries += (entry,)

    def tell(self, player: Person, reason: str) -> None:
        """Stores a notice for their next `join`, in case they are not connected now."""
        if not player.id.startswith(BOT_PREFIX):
            self.keep(
                Told(player.id, Notice(self.state.seq + 1, self.now, self.state.round, reason))
            )

    def change(self, **fields: Any) -> None:
        self.state = replace(self.state, **fields)

    def change_room(self, **fields: Any) -> None:
        self.change(room=replace(self.state.room, **fields))

    def seat(self, index: SeatIndex) -> Seat:
        seat = self.state.seats[index]
        assert seat is not None
        return seat

    def put_seat(self, index: SeatIndex, seat: Seat | None) -> None:
        seats = list(self.state.seats)
        seats[index] = seat
        self.state = replace(self.state, seats=tuple(seats))

    def change_seat(self, index: SeatIndex, **fields: Any) -> None:
        seats: list[Any] = list(self.state.seats)
        seats[index] = replace(seats[index], **fields)
        self.state = replace(self.state, seats=tuple(seats))

    def player_at(self, index: SeatIndex) -> Player:
        return self.state.players[self.seat(index).player]

    def change_player(self, id: PlayerId, **fields: Any) -> Player:
        players = self.state.players.copy()
        players[id] = player = replace(players[id], **fields)
        self.state = replace(self.state, players=players)
        return player

    def put_holdings(self, *holdings: Holding) -> None:
        self.holdings = self.holdings.with_holdings(*holdings)

    def own_seats(self, who: Person, named: SeatIndex | None = None) -> list[SeatIndex]:
        """All of the sender's seats, or the one that their command names."""
        seats = self.state.seats_of(who.id)
        if not seats:
            raise Reason.NOT_SEATED()
        if named is not None and named not in seats:
            raise Reason.NOT_YOUR_SEAT(seat=named)
        return seats if named is None else [named]

    def announce_deadline(self) -> Millis | None:
        """The deadline, for an event that carries it."""
        self.announced_deadline = self.state.deadline
        return self.announced_deadline
