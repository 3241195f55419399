"""What the server sends: one reply to each command, and what a table broadcasts."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import Field

from holecard_protocol.base import Output
from holecard_protocol.cards import Action
from holecard_protocol.errors import Params
from holecard_protocol.events import Event
from holecard_protocol.odds import Odds
from holecard_protocol.records import RoundRecord
from holecard_protocol.rules import Rules
from holecard_protocol.settings import Settings
from holecard_protocol.site import AnnouncementView, Device, SiteView
from holecard_protocol.standings import (
    ChipHistory,
    Night,
    SeasonRow,
    Stage,
    Standing,
    VisitedTournament,
)
from holecard_protocol.units import Cents, Millis, TableId
from holecard_protocol.views import (
    AudienceView,
    BackersView,
    BackingView,
    ChatLine,
    HostAct,
    LedgerRow,
    Notice,
    Player,
    TableSummary,
    TableView,
    VisitedRoom,
)


class Reply(Output):
    reply_to: str | None
    """The command's `id`. Null on a message that comes unasked, or where no id could be read."""


class Ok(Reply):
    """The change is in the store."""

    type: Literal["ok"] = "ok"


class Error(Reply):
    """A refusal. It changed nothing, except that the outcome of `unavailable` is unknown."""

    type: Literal["error"] = "error"
    code: str
    message: str
    """Tells a person what to do, in English."""
    reason: str | None = None
    """Names the sentence in `message`, for a client that has its own wording."""
    params: Params = Field(default_factory=dict)
    """The values in that sentence. Amounts are cents."""
    retry_after: Millis | None = None
    """With `rate_limited`: how long to wait before trying again."""


class _AboutMe(Reply):
    player: Player
    bankroll: Cents
    """Chips for the house tables. 0 while a seat holds them."""
    seated_at: TableId | None
    """The house table whose seat holds the bankroll."""
    seated_stack: Cents | None
    """That seat's stack, with a bet that is not dealt yet."""
    site: SiteView | None = None
    has_recovery_key: bool = False


class Welcome(_AboutMe):
    """Answers `hello`."""

    type: Literal["welcome"] = "welcome"
    token: str = Field(repr=False)
    """Keep it, and send it in the next `hello`: it alone identifies the player."""
    now: Millis
    features: list[str] = Field(default_factory=list)
    """All that this server has."""
    version: str | None = None
    """The server's release, such as `0.2.0`."""
    announcement: AnnouncementView | None = None
    routed: bool = False
    """Several nodes serve the site. It then costs them less if a client connects to
    `/ws?table=CODE` for the table that it plays at."""


class Profile(_AboutMe):
    """Answers `get_profile`."""

    type: Literal["profile"] = "profile"


class ProfileChanged(Output):
    """The name, the bankroll or the rooms may have changed on another device. Read them again."""

    type: Literal["profile_changed"] = "profile_changed"


class RecoveryKey(Reply):
    """Answers `create_recovery_key`. The server keeps only its hash, so it is shown this once."""

    type: Literal["recovery_key"] = "recovery_key"
    key: str = Field(repr=False)


class Devices(Reply):
    """Answers `get_devices`."""

    type: Literal["devices"] = "devices"
    devices: list[Device]
    """The last seen first."""


class MyData(Reply):
    """Answers `get_my_data`."""

    type: Literal["my_data"] = "my_data"
    items: list[dict[str, Any]]
    """Each has a `kind`. A page may be empty, though more follow."""
    cursor: str | None
    """For the next page; null on the last."""


class Announcement(Output):
    """From the site's operator, to every connection. It replaces the one before."""

    type: Literal["announcement"] = "announcement"
    announcement: AnnouncementView | None
    """Null when it is taken down."""


class Rooms(Reply):
    """Answers `get_rooms`."""

    type: Literal["rooms"] = "rooms"
    rooms: list[VisitedRoom]
    """The latest visit first. Rooms that have expired or have banned the player are left out."""
    tournaments: list[VisitedTournament] = Field(default_factory=list)
    """The last 20 that the player created or entered, the latest first."""


class Pong(Reply):
    """Answers `ping`."""

    type: Literal["pong"] = "pong"
    now: Millis
    seq: int | None
    """Of the table that the connection watches."""


class Tables(Reply):
    """One page of the lobby, house tables first."""

    type: Literal["tables"] = "tables"
    tables: list[TableSummary]
    cursor: str | None
    """For the next page; null on the last."""


class TableCreated(Reply):
    """Answers `create_table`."""

    type: Literal["table_created"] = "table_created"
    table: TableId


class TableFound(Reply):
    """Answers `find_table`."""

    type: Literal["table_found"] = "table_found"
    table: TableId


class _Shareable(Reply):
    code: str
    link: str
    qr: list[str]
    """The link as a QR code: one string a row, `1` for a dark module, without the quiet zone."""


class Invite(_Shareable):
    """Answers `get_invite` and `get_tournament_invite`."""

    type: Literal["invite"] = "invite"


class TransferCode(_Shareable):
    """Answers `create_transfer_code`. The link is `/#transfer=CODE`."""

    type: Literal["transfer_code"] = "transfer_code"
    expires_at: Millis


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


class TournamentCreated(Reply):
    """Answers `create_tournament` and `repeat_tournament`."""

    type: Literal["tournament_created"] = "tournament_created"
    tournament: str
    """A code like a room's, and never the same as one. Its link is `/t/CODE` too."""


class Tournament(Reply):
    """Answers `get_tournament`, and comes unasked to those who watch."""

    type: Literal["tournament"] = "tournament"
    id: str
    name: str
    stage: Stage
    rules: Rules
    settings: Settings
    rounds: int
    final_rounds: int
    minutes: int | None
    ends_at: Millis | None
    """With `minutes`, during the qualifying. A pause puts it off when it is over."""
    paused_at: Millis | None
    ending: bool
    """An organiser has ended this stage early, and its last rounds are in play."""
    organisers: list[Player]
    """Whoever created it comes first."""
    entrants: int
    arrivals: list[Player]
    """The last twelve to enter, the latest first."""
    may_enter: bool
    """It is neither too late nor full."""
    tables: list[TableId]
    """Every table used so far, in the order that they opened."""
    tables_playing: int
    final_table: TableId | None
    final_line: Cents | None
    """During the qualifying: the stack of the last one who would be in the final."""
    next: str | None
    """The code of the tournament that repeats this one."""
    standings: list[Standing]
    """The best first. Equals, and so everyone before the start, are in the order of entry."""
    cursor: str | None
    """For the next page; null on the last."""
    me: Standing | None
    """Null unless the player has entered."""
    my_table: TableId | None
    """Where the player is seated now. Null once they are out, or that table is over."""


class TournamentResults(Reply):
    """Answers `get_tournament_results`."""

    type: Literal["tournament_results"] = "tournament_results"
    leaders: list[ChipHistory]
    """Of the first seven in the standings, worked out from the tables' records."""
    csv: str
    """All of the standings, as a file that is safe to open in a spreadsheet."""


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


class OddsReply(Reply, Odds):
    """Answers `get_odds`."""

    type: Literal["odds"] = "odds"
    rules: Rules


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


class Snapshot(Reply):
    """The whole public table. It replaces what the client knew; the next update is `seq` + 1."""

    type: Literal["snapshot"] = "snapshot"
    table: TableView
    reason: str
    """`join`; `changed`, right after an update that a client may not know how to apply; or
    `resync`, when a node cannot continue the sequence."""
    chat: list[ChatLine]
    """Recent lines, oldest first. Empty with `changed`, where the client has missed none."""
    audience: AudienceView
    notice: Notice | None = None
    """With `join` only: for this player, and from the last seven days."""
    backers: BackersView | None = None
    """Where the rules have `bet_behind`."""
    backing: BackingView | None = None
    """With `join` only, where the rules have `bet_behind` and this player has no seat. After any
    other snapshot it comes as a message of its own."""


class Update(Output):
    """One commit. Everyone gets the same bytes, and the sender gets them before its `ok`."""

    type: Literal["update"] = "update"
    table: TableId
    seq: int
    at: Millis
    events: list[Event]


class Detached(Output):
    """The connection no longer watches the table."""

    type: Literal["detached"] = "detached"
    table: TableId
    reason: str
    """`closed`, `removed`, `banned`, or `unsupported` when new rules need a feature."""
    ledger: Ledger | None = None
    """A closed room's final ledger."""


class Chat(Output):
    """A line of chat, outside `seq`."""

    type: Literal["chat"] = "chat"
    table: TableId
    line: ChatLine


class ChatDeleted(Output):
    """Lines that were taken out of the chat, outside `seq`."""

    type: Literal["chat_deleted"] = "chat_deleted"
    table: TableId
    lines: list[str]


class Audience(AudienceView):
    """Who watches now, outside `seq`."""

    type: Literal["audience"] = "audience"
    table: TableId


class Backers(BackersView):
    """Outside `seq`, a few times a second at most. It replaces the one before."""

    type: Literal["backers"] = "backers"
    table: TableId


class Backing(BackingView):
    """Only for the player whose chips these are, whenever they change while they have no seat."""

    type: Literal["backing"] = "backing"
    table: TableId


class StoreStatus(Output):
    """The server lost its store, or has it again. Meanwhile commands get `unavailable`."""

    type: Literal["store_status"] = "store_status"
    available: bool


ServerMessage: TypeAlias = Annotated[
    Ok
    | Error
    | Welcome
    | Profile
    | ProfileChanged
    | RecoveryKey
    | Devices
    | MyData
    | Announcement
    | Rooms
    | Pong
    | Tables
    | TableCreated
    | TableFound
    | Invite
    | TransferCode
    | LedgerReply
    | Season
    | PastNight
    | TournamentCreated
    | Tournament
    | TournamentResults
    | History
    | HostLog
    | PastRound
    | OddsReply
    | Advice
    | Count
    | Snapshot
    | Update
    | Detached
    | Chat
    | ChatDeleted
    | Audience
    | Backers
    | Backing
    | StoreStatus,
    Field(discriminator="type"),
]
