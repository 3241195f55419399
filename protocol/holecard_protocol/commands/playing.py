"""Commands for a seat. Each is answered with `ok`."""

from typing import Annotated, Literal

from pydantic import Field

from holecard_protocol.base import is_left_out, is_unused
from holecard_protocol.cards import Action
from holecard_protocol.commands.base import Amount, Serial, TableCommand
from holecard_protocol.side_bets import SideBet
from holecard_protocol.units import MAX_SEATS

Seat = Annotated[int, Field(ge=0, lt=MAX_SEATS)]


class Sit(TableCommand):
    """Takes a seat, or where the rules allow it one more.

    For a person's first seat, a bot or another player's extra seat gives way if it is not in a
    hand. Someone whose bet behind has been dealt joins the queue, and sits when the round ends.
    """

    type: Literal["sit"] = "sit"
    seat: Seat | None = None


class LeaveSeat(TableCommand):
    """An undealt bet returns. Within a round the seat's hands stand, and it is freed after."""

    type: Literal["leave_seat"] = "leave_seat"
    seat: Seat | None = Field(default=None, exclude_if=is_left_out)
    """Left out: all of the player's seats."""


class JoinQueue(TableCommand):
    """Waits for a seat. The queue is seated in order, ahead of `sit`."""

    type: Literal["join_queue"] = "join_queue"


class LeaveQueue(TableCommand):
    """Stops waiting for a seat."""

    type: Literal["leave_queue"] = "leave_queue"


class SitOut(TableCommand):
    """Keeps the player's seats, and lets rounds start without them. An undealt bet returns."""

    type: Literal["sit_out"] = "sit_out"


class ComeBack(TableCommand):
    """Ends sitting out, as a bet also does. It also keeps a seat that was left within the round."""

    type: Literal["come_back"] = "come_back"


class Rebuy(TableCommand):
    """With nothing on the felt, a stack under the minimum bet goes up to the starting stack."""

    type: Literal["rebuy"] = "rebuy"


class PlaceBet(TableCommand):
    """Sets the wager in the circle, with its side bets; 0 takes them back."""

    type: Literal["bet"] = "bet"
    round: Serial
    amount: Amount
    entropy: Annotated[str, Field(pattern=r"^[0-9a-fA-F]{32}$")] | None = None
    """16 random bytes in hex, for the shuffle. The last that the seat sent counts."""
    seat: Seat | None = Field(default=None, exclude_if=is_left_out)
    """Left out: the player's lowest."""
    side_bets: dict[SideBet, Amount] | None = Field(default=None, exclude_if=is_unused)
    """Each in whole dollars, from $1 up to `amount`. Those that are left out are taken back."""


class BetBehind(TableCommand):
    """For someone without a seat: sets their one bet on a seat's hands; 0 takes it back."""

    type: Literal["bet_behind"] = "bet_behind"
    round: Serial
    seat: Seat
    amount: Amount


class Deal(TableCommand):
    """The player's bets are final, and all of their seats are ready."""

    type: Literal["deal"] = "deal"
    round: Serial


class AnswerOffer(TableCommand):
    """With none of the three choices it declines."""

    type: Literal["answer_offer"] = "answer_offer"
    round: Serial
    insurance: Amount | None = None
    even_money: bool | None = None
    surrender: bool | None = None
    seat: Seat | None = Field(default=None, exclude_if=is_left_out)
    """Left out: the player's lowest with an open offer."""


class Act(TableCommand):
    """Decides the turn."""

    type: Literal["act"] = "act"
    turn: Serial
    action: Action
