"""Replies to questions about the watched table."""

from typing import Literal

from holecard_protocol.base import Output
from holecard_protocol.cards import Action
from holecard_protocol.events import Event
from holecard_protocol.messages.base import Reply
from holecard_protocol.records import RoundRecord
from holecard_protocol.standings import (
    Night,
    SeasonRow,
)
from holecard_protocol.views import (
    HostAct,
    LedgerRow,
)


class Ledger(Output):
    rows: list[LedgerRow]
    """Everyone who has sat in the room, those who left included."""
    csv: str
    """The same with a total, as a file that is safe to open in a spreadsheet."""


class LedgerReply(Reply, Ledger):
    """Answers `get_ledger`."""

    type: Literal["ledger"] = "ledger"


class Season(Reply):
    """Answers `get_season`."""

    type: Literal["season"] = "season"
    season: int
    latest: int
    """The number of the season that is running."""
    nights: list[Night]
    """The latest first."""
    rows: list[SeasonRow]
    """The best 1,000 people, without bots."""
    csv: str
    """Those rows, as a file that is safe to open in a spreadsheet."""


class PastNight(Reply):
    """Answers `get_night`."""

    type: Literal["past_night"] = "past_night"
    night: Night
    csv: str


class History(Reply):
    """Answers `get_history`."""

    type: Literal["history"] = "history"
    rounds: list[RoundRecord]
    """Fewer than were asked for, if they are very large."""
    before: int | None
    """For the next page; null on the last."""


class HostLog(Reply):
    """Answers `get_host_log`."""

    type: Literal["host_log"] = "host_log"
    acts: list[HostAct]
    before: int | None
    """For the next page; null on the last."""


class PastRound(Reply):
    """Answers `get_round`."""

    type: Literal["past_round"] = "past_round"
    record: RoundRecord
    events: list[Event]
    """From `round_started` to `round_ended`, worked out from the record. It has no clocks, so
    there is no `offers_opened` or `turn_started`, and `auto` is always false."""


class Advice(Reply):
    """Answers `get_advice`."""

    type: Literal["advice"] = "advice"
    turn: int
    best: Action
    values: dict[Action, float]
    """The expected net of each action on offer, as a multiple of the seat's first bet."""


class Count(Reply):
    """Answers `get_count`: the Hi-Lo count of the cards that this shoe has shown."""

    type: Literal["count"] = "count"
    seq: int
    """The last update that it counts."""
    running: int
    """+1 for each 2 to 6, and -1 for each ten or ace."""
    true: float
    """The running count for each deck that is still unseen."""
    unseen: int
    """The cards in the shoe, and a hole card that is face down."""
