"""The facts that a table broadcasts. Applied in order to a snapshot, they give the next one.

An event's `stack` is that of the seat's player, and so holds for all of their seats.
"""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from holecard_protocol.base import Output
from holecard_protocol.cards import Action, Card, Outcome
from holecard_protocol.rules import Rules
from holecard_protocol.settings import Settings
from holecard_protocol.side_bets import SideBet, SideResult
from holecard_protocol.standings import Night
from holecard_protocol.units import Cents, Millis, PlayerId, SeatIndex
from holecard_protocol.views import (
    HandView,
    Hosting,
    Offer,
    OpenTurn,
    Player,
    Rotation,
    TournamentTable,
)


class SeatTaken(Output):
    """Someone sat down."""

    type: Literal["seat_taken"] = "seat_taken"
    seat: SeatIndex
    player: Player
    stack: Cents
    bot: bool = False


class SeatLeaving(Output):
    """The seat's hands stand, and it is freed when the round ends."""

    type: Literal["seat_leaving"] = "seat_leaving"
    seat: SeatIndex


class SeatLeft(Output):
    """The seat is free."""

    type: Literal["seat_left"] = "seat_left"
    seat: SeatIndex
    reason: str
    """`left`, `idle`, `removed`, `made_room` (a bot or an extra seat, for a person), `gave_way`
    (to the queue, in turn), `out` (of a tournament) or `closed`."""


class SeatSatOut(Output):
    """Rounds start without the seat. Its next `bet_placed` brings it back."""

    type: Literal["seat_sat_out"] = "seat_sat_out"
    seat: SeatIndex
    reason: str = "chosen"
    """`chosen`, `missed_clocks`, `no_chips` or `host`."""


class SeatCameBack(Output):
    """The seat no longer sits out, and is not leaving. A snapshot follows."""

    type: Literal["seat_came_back"] = "seat_came_back"
    seat: SeatIndex


class SeatRenamed(Output):
    """The seat's player has a new name. A snapshot follows."""

    type: Literal["seat_renamed"] = "seat_renamed"
    seat: SeatIndex
    player: Player


class ChipsAdded(Output):
    """Chips came from outside the game."""

    type: Literal["chips_added"] = "chips_added"
    seat: SeatIndex
    amount: Cents
    stack: Cents
    reason: str
    """`rebuy`, `grant`, with a negative amount `taken_back`, or with either `new_night` or
    `given_row`."""


class BettingOpened(Output):
    """A new round: clears cards, bets and readiness. The phase is `betting`."""

    type: Literal["betting_opened"] = "betting_opened"
    round: int
    commitment: str
    cards_left: int | None = None


class BetPlaced(Output):
    """The wager in the circle is now `amount`, and the seat does not sit out."""

    type: Literal["bet_placed"] = "bet_placed"
    seat: SeatIndex
    amount: Cents
    stack: Cents
    side_bets: dict[SideBet, Cents] = Field(default_factory=dict)
    """All that the seat now has."""


class SeatReady(Output):
    """The seat's bet is final."""

    type: Literal["seat_ready"] = "seat_ready"
    seat: SeatIndex
    deadline: Millis | None


class SeatNotReady(Output):
    """The seat may bet again, because its player's only bet went with another of their seats."""

    type: Literal["seat_not_ready"] = "seat_not_ready"
    seat: SeatIndex


class Bet(Output):
    seat: SeatIndex
    amount: Cents
    side_bets: dict[SideBet, Cents] = Field(default_factory=dict)


class RoundStarted(Output):
    """Each betting seat gets an empty hand. The phase is `playing`."""

    type: Literal["round_started"] = "round_started"
    round: int
    bets: list[Bet]
    entropy: str
    """The shoe's, in hex."""


class CardDealt(Output):
    """One card fewer is left in the shoe. `total` and `soft` count the cards that show."""

    type: Literal["card_dealt"] = "card_dealt"
    seat: SeatIndex | None
    """Null: the dealer."""
    hand: int
    card: Card | None
    """Null: the hole card."""
    total: int
    soft: bool


class SideBetSettled(Output):
    """Right after the deal, a side bet was paid or collected, and has left the felt."""

    type: Literal["side_bet_settled"] = "side_bet_settled"
    seat: SeatIndex
    kind: SideBet
    wager: Cents
    result: SideResult | None
    """Null for a loss."""
    net: Cents
    stack: Cents


class OffersOpened(Output):
    """Insurance, even money or early surrender is on offer. The phase is `offers`."""

    type: Literal["offers_opened"] = "offers_opened"
    round: int
    deadline: Millis | None
    offers: list[Offer]


class OfferAnswered(Output):
    """The seat's offer is closed."""

    type: Literal["offer_answered"] = "offer_answered"
    seat: SeatIndex
    insurance: Cents
    even_money: bool
    surrender: bool
    auto: bool
    """The server answered for the seat."""
    stack: Cents


class InsuranceSettled(Output):
    """The seat's insurance was paid or collected, and has left the felt."""

    type: Literal["insurance_settled"] = "insurance_settled"
    seat: SeatIndex
    net: Cents
    stack: Cents


class WaitingHand(Output):
    seat: SeatIndex
    actions: list[Action]


class TurnStarted(Output):
    """One for every decision, so one after each hit too. The phase is `playing`.

    It joins the table's `turns`. Unless players decide at once, it is also the table's `turn`, and
    its deadline the table's.
    """

    type: Literal["turn_started"] = "turn_started"
    turn: int
    seat: SeatIndex
    hand: int
    actions: list[Action]
    deadline: Millis | None
    waiting: list[WaitingHand] = Field(default_factory=list)
    """In a round's first turn, the `waiting_actions` of each later seat. A seat's own
    `turn_started` empties them."""


class ActionTaken(Output):
    """Ends the seat's turn: one for every `turn_started`, and no others."""

    type: Literal["action_taken"] = "action_taken"
    seat: SeatIndex
    hand: int
    action: Action
    auto: bool
    """The server acted for the seat."""
    wager: Cents
    stack: Cents


class HandSplit(Output):
    """All of the seat's hands after a split."""

    type: Literal["hand_split"] = "hand_split"
    seat: SeatIndex
    hands: list[HandView]


class DeadlineChanged(Output):
    """For any change of the table's clock that no other event carries.

    Unless players decide at once, it is also the deadline of the open turn.
    """

    type: Literal["deadline_changed"] = "deadline_changed"
    deadline: Millis | None
    paused: bool


class TurnsRestarted(Output):
    """Where players decide at once: their clocks stopped, or started again. A snapshot follows."""

    type: Literal["turns_restarted"] = "turns_restarted"
    turns: list[OpenTurn]


class HoleRevealed(Output):
    """The dealer turned the hole card."""

    type: Literal["hole_revealed"] = "hole_revealed"
    card: Card
    total: int
    soft: bool


class HandSettled(Output):
    """The hand was paid, pushed or collected."""

    type: Literal["hand_settled"] = "hand_settled"
    seat: SeatIndex
    hand: int
    outcome: Outcome
    wager: Cents
    net: Cents
    stack: Cents


class SeatResult(Output):
    seat: SeatIndex
    net: Cents
    """Insurance and side bets included."""
    stack: Cents


class RoundEnded(Output):
    """Every wager is settled. The phase is `settled`."""

    type: Literal["round_ended"] = "round_ended"
    round: int
    results: list[SeatResult]


class ShoeRetired(Output):
    """The shoe deals no more, so its seed is public."""

    type: Literal["shoe_retired"] = "shoe_retired"
    commitment: str
    seed: str


class QueueChanged(Output):
    """The whole queue for a seat."""

    type: Literal["queue_changed"] = "queue_changed"
    queue: list[Player]


class RotationChanged(Output):
    """The table's whole `rotation`."""

    type: Literal["rotation_changed"] = "rotation_changed"
    rotation: Rotation | None


class TournamentChanged(Output):
    """The table's whole `tournament`."""

    type: Literal["tournament_changed"] = "tournament_changed"
    tournament: TournamentTable


class NightEnded(Output):
    """The ledger is kept as this result, and starts again. A snapshot follows."""

    type: Literal["night_ended"] = "night_ended"
    night: Night


class HostActed(Output):
    """A line for the table's log. Other events carry the effect."""

    type: Literal["host_acted"] = "host_acted"
    host: Player
    action: str
    """`pause`, `resume`, `change_rules`, `change_settings`, `grant`, `remove`, `ban`, `unban`,
    `mute`, `unmute`, `lock`, `unlock`, `hand_over`, `add_bot`, `take_back`, `deal_now`,
    `sit_out`, `shuffle`, `end_night`, `new_season`, `delete_line`, `slow_chat`, `fast_chat`,
    `co_host`, `not_co_host`, `give_row` (names the lost player, and is followed by `got_row`,
    which names their new self and the chips) or `close`."""
    player: Player | None = None
    amount: Cents | None = None


class HostChanged(Output):
    """The room has another host. A snapshot follows."""

    type: Literal["host_changed"] = "host_changed"
    host: Player
    previous: PlayerId
    reason: str
    """`handed_over`, `absent` or `returned`."""


class HostingChanged(Output):
    """The table's whole `hosting`."""

    type: Literal["hosting_changed"] = "hosting_changed"
    hosting: Hosting


class TableChanged(Output):
    """The name, rules or settings changed; `seats` takes the new length. A snapshot follows."""

    type: Literal["table_changed"] = "table_changed"
    name: str
    rules: Rules
    settings: Settings


Event: TypeAlias = Annotated[
    SeatTaken
    | SeatLeaving
    | SeatLeft
    | SeatSatOut
    | SeatCameBack
    | SeatRenamed
    | ChipsAdded
    | BettingOpened
    | BetPlaced
    | SeatReady
    | SeatNotReady
    | RoundStarted
    | CardDealt
    | SideBetSettled
    | OffersOpened
    | OfferAnswered
    | InsuranceSettled
    | TurnStarted
    | ActionTaken
    | HandSplit
    | DeadlineChanged
    | TurnsRestarted
    | HoleRevealed
    | HandSettled
    | RoundEnded
    | ShoeRetired
    | QueueChanged
    | RotationChanged
    | TournamentChanged
    | NightEnded
    | HostActed
    | HostChanged
    | HostingChanged
    | TableChanged,
    Field(discriminator="type"),
]
