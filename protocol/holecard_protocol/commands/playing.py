"""Commands for a seat. Each is answered with `ok`."""

from typing import Annotated, Literal

from pydantic import Field

from holecard_protocol.cards import Action
from holecard_protocol.commands.base import Amount, Serial, TableCommand
from holecard_protocol.units import MAX_SEATS


class Sit(TableCommand):
    """Takes a seat. A bot that is not in a hand gives up its own if it has to."""

    type: Literal["sit"] = "sit"
    seat: Annotated[int, Field(ge=0, lt=MAX_SEATS)] | None = None


class LeaveSeat(TableCommand):
    """An undealt bet returns. Within a round the seat's hands stand, and it is freed after."""

    type: Literal["leave_seat"] = "leave_seat"


class JoinQueue(TableCommand):
    """Waits for a seat. The queue is seated in order, ahead of `sit`."""

    type: Literal["join_queue"] = "join_queue"


class LeaveQueue(TableCommand):
    """Stops waiting for a seat."""

    type: Literal["leave_queue"] = "leave_queue"


class SitOut(TableCommand):
    """Keeps the seat, and lets rounds start without it. An undealt bet returns."""

    type: Literal["sit_out"] = "sit_out"


class ComeBack(TableCommand):
    """Ends sitting out, as a bet also does. It also keeps a seat that was left within the round."""

    type: Literal["come_back"] = "come_back"


class Rebuy(TableCommand):
    """With nothing on the felt, a stack under the minimum bet goes up to the starting stack."""

    type: Literal["rebuy"] = "rebuy"


class PlaceBet(TableCommand):
    """Sets the wager in the circle; 0 takes it back."""

    type: Literal["bet"] = "bet"
    round: Serial
    amount: Amount
    entropy: Annotated[str, Field(pattern=r"^[0-9a-fA-F]{32}$")] | None = None
    """16 random bytes in hex, for the shuffle. The last that the seat sent counts."""


class Deal(TableCommand):
    """The bet is final and the seat is ready."""

    type: Literal["deal"] = "deal"
    round: Serial


class AnswerOffer(TableCommand):
    """With none of the three choices it declines."""

    type: Literal["answer_offer"] = "answer_offer"
    round: Serial
    insurance: Amount | None = None
    even_money: bool | None = None
    surrender: bool | None = None


class Act(TableCommand):
    """Decides the turn."""

    type: Literal["act"] = "act"
    turn: Serial
    action: Action
