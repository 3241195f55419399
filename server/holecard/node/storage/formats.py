"""Every type that is stored or sent between nodes, with its upgrades from earlier formats.

To change one, or anything inside it, add an upgrade to its `Format`. That raises its number, so
older nodes refuse the new values. tests/server/test_formats.py fails until you do.
"""

from itertools import compress, count
from operator import is_not
from typing import Any

from msgspec.structs import replace

from holecard.node.storage.codec import Format, pre_encoded
from holecard.store.interface import Version
from holecard.stored import Stored
from holecard.table.holdings import Page
from holecard.table.state import ChatLine, HostAct, Night, Notice, Person, Report, TableState
from holecard.tournament.state import Tournament
from holecard_protocol.errors import Params
from holecard_protocol.units import Cents, Millis, PlayerId, TableId


class Said(Stored, frozen=True, tag="said"):
    line: ChatLine


class Device(Stored, frozen=True):
    token_hash: str
    added_at: Millis | None = None
    seen_at: Millis | None = None
    user_agent: str = ""
    address_hash: str = ""


class Profile(Stored, frozen=True):
    name: str
    devices: tuple[Device, ...]
    regular: bool = False
    """Has sat down, hosted or moved to another device, and so has something to lose."""
    visits: tuple[tuple[TableId, Millis], ...] = ()
    """The tables last joined, the latest last."""
    tournaments: tuple[str, ...] = ()
    """Those last created or entered, the latest last."""
    has_all_visits: bool = False
    """No table or tournament is missing from those two."""
    recovery_hash: str | None = None
    sign_outs: int = 0
    """How many devices have been signed out."""
    approved: bool = False
    """By the operator, to host and list rooms where the site asks for that."""
    muted_until: Millis = 0
    banned_until: Millis = 0
    deleted: bool = False
    """It has no token. It stays for a while, so that no open connection stores it anew."""


class Renaming(Stored, frozen=True):
    """A player's old name is being taken off the site. See node/privacy/renamings.py."""

    person: Person
    deletes: bool
    old_names: tuple[str, ...]
    tables: tuple[TableId, ...]
    tournaments: tuple[str, ...]
    needs_a_search: bool


class Complaint(Stored, frozen=True):
    """A player's report about another."""

    id: str
    at: Millis
    place: str
    """The code of a table or a tournament."""
    reporter: Person
    about: Person
    line: str | None
    note: str | None
    chat: tuple[ChatLine, ...]


class OperatorAct(Stored, frozen=True):
    """It holds no name, so it need not change when a player is deleted."""

    id: str
    at: Millis
    action: str
    subject: str | None
    detail: str | None


class Announcement(Stored, frozen=True):
    text: str | None
    restart_at: Millis | None
    until: Millis


class Transfer(Stored, frozen=True):
    player: PlayerId
    used_by: str | None = None
    """The hash of the id of the `hello` that used the code. Only that one may be sent again."""
    sign_outs: int = 0
    """The profile's count when it was made. A later sign-out voids it: that device may know it."""


class Wallet(Stored, frozen=True):
    bankroll: Cents
    seated_at: TableId | None
    """The table that the bankroll is lent to, under the number `claim`."""
    claim: int = 0


class Claim(Stored, frozen=True):
    """A table's side of the last loan from one wallet."""

    number: int
    result: Cents | None = None
    """What goes back to the wallet. None while a seat holds the bankroll."""


class Attendance(Stored, frozen=True):
    """Who is connected to a table through one node."""

    until: Millis
    people: dict[PlayerId, str]
    screens: dict[PlayerId, str]
    twice: tuple[PlayerId, ...]
    """Those with a seat or in the queue who have several connections."""
    standing: int
    """How many of the people have no seat."""


class Committed(Stored, frozen=True, tag="committed"):
    """One commit of a table's state, as it is published to the other nodes."""

    follows: Version
    version: Version
    frames: list[bytes]
    """For clients."""
    is_routine: bool = True
    """Only cards and chips moved: no seat, queue or setting changed."""
    then_snapshot: bool = False
    holdings: tuple[tuple[int, bytes], ...] = ()
    """The pages that changed, by number."""
    said: tuple[ChatLine, ...] = ()
    deleted: tuple[str, ...] = ()
    """The ids of lines of chat."""
    renamed: tuple[Person, ...] = ()
    """Authors of lines of chat."""
    evicted: tuple[tuple[PlayerId, str], ...] = ()
    state: bytes = b""
    """Empty when the table was erased. It comes last, so that Redis is sent it only once."""


class Attendances(Stored, frozen=True, tag="attendances"):
    by_node: dict[str, Attendance]


def _state_1_to_2(state: dict[str, Any]) -> dict[str, Any]:
    if clock := state.get("clock"):
        clock.pop("restarted", None)
        clock["started_at"] = 0
    return {**state, "resting": True}


def _state_2_to_3(state: dict[str, Any]) -> dict[str, Any]:
    """A player's chips move out of their one seat, and the round's out of its boxes."""
    state["players"] = {}
    for seat in filter(None, state["seats"]):
        own = ("stack", "account", "active_at", "bot", "missed_clocks", "owed", "claim")
        person, seat["player"] = seat["player"], seat["player"]["id"]
        moved = {name: seat.pop(name) for name in own if name in seat}
        state["players"][person["id"]] = {"person": person, **moved}
    clock, play = state.pop("clock", None), state.get("play")
    if play is None:
        return {**state, "phase_clock": clock}
    boxes, to_act = play["boxes"], play.pop("to_act", (0, 0))
    play["opening_stacks"] = [box.pop("opening_stack") for box in boxes]
    play["stacks"] = [box.pop("stack") for box in boxes]
    for place, box in enumerate(boxes):
        box["owner"], net = place, box.pop("insurance_net", None)
        if insurance := box.pop("insurance", 0):
            box["wagers"] = [{"kind": "insurance", "amount": insurance, "net": net}]
    if play["stage"] != "turns":
        return {**state, "phase_clock": clock}
    play["decisions"] = [to_act]
    turn = {"number": state["turn"], "seat": boxes[to_act[0]]["seat"], "clock": clock}
    return {**state, "turns": [turn]}


def _profile_2_to_3(profile: dict[str, Any]) -> dict[str, Any]:
    devices = [{"token_hash": each} for each in profile.pop("token_hashes")]
    return {**profile, "devices": devices}


def _not_followed(_: Any) -> None:
    """A message of an earlier format is about a state of an earlier format."""


def _only_gained_defaults(value: Any) -> Any:
    return value


STATE: Format[TableState] = Format("A table's state", TableState, _state_1_to_2, _state_2_to_3)
HOLDINGS: Format[Page] = Format("A room's ledger", Page, _only_gained_defaults)
NIGHT: Format[Night] = Format("A past night", Night)
TOURNAMENT: Format[Tournament] = Format("A tournament", Tournament)
REPORT: Format[Report] = Format("A table's report to its tournament", Report)
CHAT_LINE: Format[Said] = Format("A line of chat", Said)
HOST_ACT: Format[HostAct] = Format("A line of the host's log", HostAct)
NOTICE: Format[Notice] = Format("A notice", Notice)
RETIRED_SHOE: Format[tuple[str, str]] = Format("A retired shoe", tuple[str, str])
CLAIM: Format[Claim] = Format("A table's claim on a bankroll", Claim)
PROFILE: Format[Profile] = Format(
    "A player's profile", Profile, _only_gained_defaults, _profile_2_to_3
)
WALLET: Format[Wallet] = Format("A player's wallet", Wallet, _only_gained_defaults)
TRANSFER: Format[Transfer] = Format(
    "A transfer code", Transfer, lambda player: {"player": player}, _only_gained_defaults
)
RENAMING: Format[Renaming] = Format("The renaming of a player", Renaming)
COMPLAINT: Format[Complaint] = Format("A report about a player", Complaint)
OPERATOR_ACT: Format[OperatorAct] = Format("A line of the operator's log", OperatorAct)
ANNOUNCEMENT: Format[Announcement] = Format("The announcement", Announcement)
ADDRESS_BAN: Format[dict[PlayerId, Millis]] = Format("A ban on an address", dict[PlayerId, Millis])
"""When it ends, for each player on whose account it is there."""
REFUSAL: Format[tuple[str, str, str | None, Params]] = Format(
    "A receipt", tuple[str, str, str | None, Params]
)
TABLE_MESSAGE: Format[Committed | Attendances] = Format(
    "A message from another node", Committed | Attendances, _not_followed, _not_followed
)
PLAYER_MESSAGE: Format[tuple[str, PlayerId, TableId | None]] = Format(
    "A node's message about a player", tuple[str, PlayerId, TableId | None]
)


class StateEncoder:
    """`STATE.encode` for one table. Of its large parts, only those that changed are encoded."""

    __slots__ = ("_encoded", "_parts")

    def __init__(self) -> None:
        self._parts: tuple[object, ...] = (None,) * 5
        self._encoded: list[Any] = [None] * 5

    def encode(self, state: TableState) -> bytes:
        parts = state.rules, state.settings, state.room, state.seats, state.players
        for place in compress(count(), map(is_not, parts, self._parts)):
            self._encoded[place] = pre_encoded(parts[place])
        self._parts = parts
        rules, settings, room, seats, players = self._encoded
        return STATE.encode(
            replace(state, rules=rules, settings=settings, room=room, seats=seats, players=players)
        )
