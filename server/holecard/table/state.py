"""A table as it is stored, secrets included.

    betting -> offers -> playing -> settled -> betting

The phase follows from `play`: none while betting, then the round until betting opens again. Outside
betting a clock always runs, so no phase can last for ever, unless the table has played its last
round of a tournament. The state stays small whatever the table's age: history, chat, the host's log
and the chips of those without a seat live beside it.

A player has one stack, and one or more seats. A seat has bets, and in a round a box with its hands.
"""

from collections.abc import Iterator
from string import digits
from typing import Literal

from msgspec.structs import replace

from holecard import wire
from holecard.game.round import Box, Round
from holecard.game.shoe import Shoe
from holecard.stored import Stored
from holecard_protocol.refusals import Reason
from holecard_protocol.rules import Rules
from holecard_protocol.settings import Settings
from holecard_protocol.side_bets import SideBet
from holecard_protocol.units import Cents, Millis, PlayerId, SeatIndex, TableId
from holecard_protocol.views import Phase

BOT_PREFIX = "bot-"


class Person(Stored, frozen=True):
    id: PlayerId
    name: str

    def view(self) -> wire.Player:
        return wire.Player(id=self.id, name=self.name)


class Account(Stored, frozen=True):
    """Where a player's chips at this table came from. Kept apart from the stack, to check it."""

    starting: Cents = 0
    granted: Cents = 0
    rebought: Cents = 0
    rebuys: int = 0
    net: Cents = 0
    rounds: int = 0

    def after_round(self, net: Cents) -> "Account":
        return replace(self, net=self.net + net, rounds=self.rounds + 1)


class Player(Stored, frozen=True):
    """Someone who has a seat."""

    person: Person
    stack: Cents
    account: Account
    active_at: Millis
    """When they sat down, or could bet again after their last round."""
    bot: bool = False
    missed_clocks: int = 0
    owed: Cents = 0
    """Granted or taken back during a hand. It waits, so that the round's record replays."""
    claim: int = 0
    """At a house table, the number under which their wallet lent its bankroll."""


class Seat(Stored, frozen=True):
    player: PlayerId
    bet: Cents = 0
    side_bets: tuple[tuple[SideBet, Cents], ...] = ()
    entropy: bytes = b""
    ready: bool = False
    dealt_in: bool = False
    """The round's box at this seat is this player's, not that of someone who has left."""
    sitting_out: bool = False
    leaving: str | None = None
    """Why the seat is freed when the round ends."""
    backers: int = 0
    behind: Cents = 0
    """The total of their bets."""

    @property
    def staked(self) -> Cents:
        return self.bet + sum(dict(self.side_bets).values()) if self.side_bets else self.bet


class Clock(Stored, frozen=True):
    expires_at: Millis
    started_at: Millis
    hidden: bool = False


class Turn(Stored, frozen=True):
    """An open decision, as it was announced."""

    number: int
    seat: SeatIndex
    clock: Clock


class Payout(Stored, frozen=True):
    """A message to a wallet: its bankroll has left the seat."""

    player: PlayerId
    claim: int
    amount: Cents


class ChatLine(Stored, frozen=True):
    id: str
    at: Millis
    player: Person
    text: str


class Notice(Stored, frozen=True):
    seq: int
    at: Millis
    round: int
    reason: str


class HostAct(Stored, frozen=True):
    seq: int
    at: Millis
    host: Person
    action: str
    player: Person | None
    amount: Cents | None


class NightResult(Stored, frozen=True):
    person: Person
    bot: bool
    net: Cents
    rounds: int


class Night(Stored, frozen=True):
    season: int
    number: int
    at: Millis
    results: tuple[NightResult, ...]


class GivenRow(Stored, frozen=True):
    """The nights up to this one count for `to`. They are stored as they were played."""

    lost: PlayerId
    to: Person
    season: int
    nights: int


class Score(Stored, frozen=True, array_like=True):
    stack: Cents
    rounds: int


class Report(Stored, frozen=True):
    """All that a tournament needs to know of one of its tables."""

    scores: dict[PlayerId, Score]
    orders: int
    over: bool


class TournamentPart(Stored, frozen=True):
    """A table's part in a tournament."""

    id: str
    name: str
    stage: Literal["qualifying", "final"]
    rounds: int
    orders: int
    """The number of the last orders that it followed."""
    ends_at: Millis | None = None
    stopping: bool = False
    button: SeatIndex | None = None
    bettor: SeatIndex | None = None
    over: bool = False


class Room(Stored, frozen=True):
    """The host's side of a table. A house table has the defaults."""

    host: Person | None = None
    owner: PlayerId | None = None
    """Who is host whenever they are there: the creator, or whoever they handed over to."""
    former_owner: Person | None = None
    """Who handed over to someone who was away. They get the room back unless that one returns."""
    password_hash: str | None = None
    admitted: tuple[PlayerId, ...] | None = None
    """Set while the room is locked."""
    banned: tuple[Person, ...] = ()
    muted: tuple[Person, ...] = ()
    paused_at: Millis | None = None
    next_rules: Rules | None = None
    next_seats: int | None = None
    shuffling: bool = False
    closing: bool = False
    ending_night: bool = False
    co_hosts: tuple[Person, ...] = ()
    slow_chat: int = 0
    """In seconds."""
    kept_unlisted: bool = False
    """By the operator."""
    creator: PlayerId | None = None
    """Whom it is named after, if it was given no name. None in a room of an earlier release."""
    given_rows: tuple[GivenRow, ...] = ()

    def has_as_host(self, player: PlayerId) -> bool:
        return (self.host is not None and self.host.id == player) or includes(self.co_hosts, player)


class TableState(Stored, frozen=True, kw_only=True):
    id: TableId
    name: str
    rules: Rules
    settings: Settings
    room: Room
    seats: tuple[Seat | None, ...]
    players: dict[PlayerId, Player]
    """The longest-seated first. Never changed in place."""
    created_at: Millis
    used_at: Millis
    seq: int = 0
    round: int = 0
    turn: int = 0
    """The last one that was announced."""
    commitment: str = ""
    shoe: Shoe | None = None
    """None from its retirement until betting opens."""
    shoe_first_round: int = 0
    play: Round | None = None
    phase_clock: Clock | None = None
    """The one that everyone shares: for betting, for the offers, or for the pause after a round."""
    turns: tuple[Turn, ...] = ()
    queue: tuple[Person, ...] = ()
    rounds_waited: int = 0
    """By the queue, since a player last gave way to it."""
    reserved: tuple[tuple[PlayerId, Millis], ...] = ()
    """Whom `find_table` has sent here, and until when it counts a seat as theirs."""
    outbox: tuple[Payout, ...] = ()
    """Messages to other partitions that are not known to have arrived."""
    chat_at: Millis = 0
    """The time of the last line of chat. No two lines share one."""
    spoke_at: tuple[tuple[PlayerId, Millis], ...] = ()
    """Those who wait to speak again, while the chat is slow."""
    house_net: Cents = 0
    """The house's result over this night's finished rounds."""
    rebought: Cents = 0
    season: int = 1
    nights: int = 0
    """Those of this season that have ended."""
    renamings: int = 0
    """Rises when names change in what is stored beside the state, so that copies are renewed."""
    tournament: TournamentPart | None = None
    spare: bool = False
    """A house table that leaves the lobby when nobody uses it."""
    rank: int = 0
    """The place of a house table's kind among the others, in the lobby."""
    dormant: bool = False
    closed: bool = False
    resting: bool = False
    """The deadline index may not expect the table until `next_due`. See storage/indexes.py."""

    @property
    def house(self) -> bool:
        return self.room.owner is None

    @property
    def house_kind(self) -> str | None:
        return self.id.rstrip(digits).lower() if self.house else None

    @property
    def house_number(self) -> int:
        return int(self.id.removeprefix(self.id.rstrip(digits)))

    @property
    def paused(self) -> bool:
        return self.room.paused_at is not None

    @property
    def phase(self) -> Phase:
        if self.play is None:
            return "betting"
        if self.play.stage == "offers":
            return "offers"
        return "settled" if self.play.stage == "over" else "playing"

    @property
    def round_in_play(self) -> bool:
        return self.play is not None and self.play.stage != "over"

    @property
    def clock(self) -> Clock | None:
        """The one that runs out first."""
        first = self.phase_clock
        for turn in self.turns:
            if first is None or turn.clock.expires_at < first.expires_at:
                first = turn.clock
        return first

    @property
    def deadline(self) -> Millis | None:
        """The table's, as clients see it."""
        clock = self.phase_clock
        if self.turns and self.rules.turns == "in_order":
            clock = self.turns[0].clock
        return self.deadline_of(clock) if clock else None

    @property
    def has_running_clock(self) -> bool:
        return self.clock is not None and not self.paused

    @property
    def backers(self) -> int:
        return sum(seat.backers for seat in self.seats if seat)

    def has_a_clock_from_before(self, time: Millis) -> bool:
        clocks = (self.phase_clock, *(turn.clock for turn in self.turns))
        return any(clock and clock.started_at < time for clock in clocks)

    def deadline_of(self, clock: Clock) -> Millis | None:
        return None if clock.hidden or self.room.paused_at is not None else clock.expires_at

    def occupied(self) -> Iterator[tuple[SeatIndex, Seat]]:
        return ((index, seat) for index, seat in enumerate(self.seats) if seat)

    def seats_of(self, player: PlayerId) -> list[SeatIndex]:
        return [index for index, seat in enumerate(self.seats) if seat and seat.player == player]

    def check_has_seat(self, index: SeatIndex) -> None:
        if index >= len(self.seats):
            raise Reason.NO_SUCH_SEAT(last=len(self.seats) - 1)

    def box_at(self, index: SeatIndex) -> Box | None:
        seat = self.seats[index]
        return self.play.box_of(index) if self.play and seat and seat.dealt_in else None

    def is_in_a_hand(self, index: SeatIndex) -> bool:
        seat = self.seats[index]
        return seat is not None and seat.dealt_in and self.round_in_play

    def is_staying(self, player: PlayerId) -> bool:
        """Has a seat that is not about to be freed."""
        return any(seat.player == player and not seat.leaving for _, seat in self.occupied())

    def on_felt(self, player: PlayerId) -> Cents:
        return sum(
            box.on_felt if (box := self.box_at(index)) else seat.staked
            for index, seat in self.occupied()
            if seat.player == player
        )


def includes(people: tuple[Person, ...], player: PlayerId) -> bool:
    return any(person.id == player for person in people)


def without(people: tuple[Person, ...], player: PlayerId) -> tuple[Person, ...]:
    return tuple(person for person in people if person.id != player)
