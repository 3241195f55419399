"""The public table: all that a player or a spectator may know."""

from typing import Literal, TypeAlias

from pydantic import Field

from holecard_protocol.base import Output
from holecard_protocol.cards import Action, Card, Outcome
from holecard_protocol.rules import Rules
from holecard_protocol.settings import Settings
from holecard_protocol.side_bets import SideBet, SideResult
from holecard_protocol.units import Cents, Millis, PlayerId, SeatIndex, TableId

Phase: TypeAlias = Literal["betting", "offers", "playing", "settled"]


class Player(Output):
    """Names need not be unique: the id tells people apart."""

    id: PlayerId
    name: str


class HandView(Output):
    cards: list[Card]
    wager: Cents
    total: int
    soft: bool
    outcome: Outcome | None = None
    doubled: bool = False
    net: Cents | None = None
    """What the hand won or lost, once it is settled."""


class SideBetResult(Output):
    result: SideResult | None
    """Null for a loss."""
    net: Cents


class SeatView(Output):
    player: Player
    stack: Cents
    """The player's chips, less what they have on the felt. All of their seats show the same."""
    bet: Cents = 0
    """This round's first wager. It stays until betting opens again."""
    ready: bool = False
    sitting_out: bool = False
    insurance: Cents = 0
    """Insurance on the felt: 0 again once it is settled."""
    hands: list[HandView]
    insurance_net: Cents | None = None
    """What insurance won or lost this round, once it is settled."""
    leaving: bool = False
    """The seat is freed when this round ends."""
    bot: bool = False
    waiting_actions: list[Action] = Field(default_factory=list)
    """While earlier seats take their turns: what this one will be offered in its first."""
    side_bets: dict[SideBet, Cents] = Field(default_factory=dict)
    """Like `bet`, they stay until betting opens again."""
    side_results: dict[SideBet, SideBetResult] = Field(default_factory=dict)
    """Of the side bets that are settled, and so have left the felt."""


class DealerView(Output):
    cards: list[Card | None]
    """Null is the hole card, face down."""


class Offer(Output):
    """What one seat may take before the peek. Both amounts 0: no insurance.

    The amounts stay as they opened. All of one player's insurance must fit in the stack as it stood
    then, so insuring one seat may leave too little for the next.
    """

    seat: SeatIndex
    insurance_min: Cents
    insurance_max: Cents
    even_money: bool
    surrender: bool


class TurnView(Output):
    turn: int
    seat: SeatIndex
    hand: int
    actions: list[Action]


class OpenTurn(TurnView):
    deadline: Millis | None


class Rotation(Output):
    """Who gives way to the queue next."""

    player: PlayerId
    rounds: int
    """How many more rounds end before they do."""


class Hosting(Output):
    """What the host has put in force."""

    locked: bool
    """Only those who were in the room when it was locked may join."""
    closing: bool
    """The room closes after this round."""
    next_rules: Rules | None
    """The rules that apply from the next round."""
    muted: list[Player]
    banned: list[Player]
    stand_in: bool = False
    """The host stands in for the room's own, who is away."""
    shuffling: bool = False
    """The shoe is retired after this round."""
    closed_at: Millis | None = None
    """When the room closed. Only a `join` with `review` sees such a room."""
    ending_night: bool = False
    """The night ends after this round."""
    co_hosts: list[Player] = Field(default_factory=list)
    """They have the powers of a host who stands in, at all times."""
    slow_chat: int = 0
    """The seconds that a guest waits between lines of chat."""


class TournamentTable(Output):
    """A table's part in a tournament. Its `round` runs from 1 to `rounds`."""

    id: str
    """The tournament's code."""
    name: str
    stage: Literal["qualifying", "final"]
    rounds: int
    button: SeatIndex | None
    """In the final: the seat that bets, is dealt to and plays first in this round."""
    bettor: SeatIndex | None
    """In the final, during betting: the one seat that may bet now."""
    over: bool
    """The table deals no more. It stays as it was, and its history can be read."""


class TableView(Output):
    id: TableId
    """Also the room's code."""
    name: str
    house: bool
    """A house table plays from the bankroll; a hosted room deals its own chips."""
    host: PlayerId | None
    seq: int
    rules: Rules
    settings: Settings
    round: int
    commitment: str
    """The SHA-256 of the seed of this round's shoe, in hex."""
    phase: Phase
    deadline: Millis | None
    """Null while players decide at once: each of `turns` has its own."""
    paused: bool
    dealer: DealerView
    seats: list[SeatView | None]
    offers: list[Offer]
    """Those not answered yet."""
    turn: TurnView | None
    """Always null where players decide at once."""
    queue: list[Player]
    """Who waits for a seat, first in line first."""
    hosting: Hosting
    turns: list[OpenTurn] = Field(default_factory=list)
    """Every open decision, the lowest seat first."""
    cards_left: int | None = None
    """In the shoe, and never below 0. Null from `shoe_retired` until betting opens."""
    rotation: Rotation | None = None
    """Null unless `settings.rotate_rounds` is set and people wait for a seat."""
    tournament: TournamentTable | None = None
    """At such a table `sitting_out` marks an absent player, who bets the minimum unasked."""


class TableSummary(Output):
    """A row of the lobby."""

    id: TableId
    name: str
    house: bool
    seats: int
    seated: int
    """Bots included."""
    bots: int
    """Each gives up its seat to a person."""
    queued: int
    protected: bool
    locked: bool
    rules: Rules
    audience: int = 0
    house_edge_percent: float | None = None
    """Null until the server has worked it out."""
    extra_seats: int = 0
    """Second and third seats of players, counted in `seated`. Each gives way to a person."""
    kind: str | None = None
    """Of a house table: `online`, `casino`, `party`, or a kind of the site's own."""


class AudienceView(Output):
    count: int
    """People who watch without a seat."""
    watchers: list[Player]
    """Up to 50 of them."""
    away: list[PlayerId]
    """Seated people who have no connection to the table."""
    screens: list[Player] = Field(default_factory=list)
    """Up to 20 who have joined only with `display`. They are not in `count`."""
    connected_twice: list[PlayerId] = Field(default_factory=list)
    """Seated or queued people who are here in more than one tab or device, screens aside."""


class SeatBackers(Output):
    seat: SeatIndex
    count: int
    total: Cents
    """Of their first bets."""


class BackersView(Output):
    """The bets behind the seats in one round. They stay until betting opens again."""

    round: int
    seats: list[SeatBackers]
    """Only those that have backers."""


class BackingView(Output):
    """The chips of someone who has no seat, and their latest bet behind."""

    stack: Cents
    """Less a bet that is not settled. Doubles and splits are matched when the round ends."""
    round: int | None = None
    """Null, like `seat`, where there is no bet."""
    seat: SeatIndex | None = None
    amount: Cents = 0
    wager: Cents | None = None
    """Once the round has ended: the bet with all that it matched."""
    net: Cents | None = None
    """Once the round has ended."""


class Notice(Output):
    """The last thing that was done to a player, or for them, at a table."""

    seq: int
    """Of the update that did it. A client that saw that update has already told the player."""
    at: Millis
    round: int
    reason: str
    """`timed_out`, `sat_out` (two missed clocks), `sat_out_by_host`, `no_chips`, `bet_returned`,
    `seated` (from the queue), `lost_place` (in the queue), `idle` (the seat was freed),
    `removed`, `gave_way` (to the queue), `made_room` (an extra seat), `out` (of a tournament),
    `granted` or `taken_back`."""


class HostAct(Output):
    """A stored `host_acted`."""

    seq: int
    at: Millis
    host: Player
    action: str
    player: Player | None = None
    amount: Cents | None = None


class VisitedRoom(Output):
    id: TableId
    name: str
    visited_at: Millis
    own: bool
    """The player is the room's own host."""
    seated: bool
    closed: bool


class ChatLine(Output):
    id: str
    at: Millis
    player: Player
    text: str


class LedgerRow(Output):
    """One person's chips in a room: `stack + on_felt == handed_out + net`."""

    player: Player
    bot: bool
    seated: bool
    handed_out: Cents
    """The starting stack, grants and rebuys."""
    granted: Cents
    rebuys: int
    rebought: Cents
    stack: Cents
    on_felt: Cents
    net: Cents
    rounds: int
