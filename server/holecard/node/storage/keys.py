"""Where everything lives in the store. The braces are Redis hash tags: one for each partition.

A state, a profile and a wallet must never move: a release that missed a wallet would hand out a
new bankroll.
"""

from holecard.table.holdings import MAX_PAGES
from holecard_protocol.units import PlayerId, TableId

SITE = "site:{all}"
SITE_ID = f"{SITE}:id"
JUST_UPGRADED = f"{SITE}:just-upgraded"
ANNOUNCEMENT = f"{SITE}:announcement"
OPERATOR_LOG = f"{SITE}:log"
RECALLS = "recalls:{all}"
LATEST_RECALL = f"{RECALLS}:latest"
RECALL_INDEX = f"{RECALLS}:index"
REPORTS = "reports:{all}"
REPORT_INDEX = f"{REPORTS}:index"
RENAMINGS = "renamings:{all}"
RENAMINGS_DUE = f"{RENAMINGS}:due"
RENAMINGS_SOUGHT = f"{RENAMINGS}:sought"
RENAMINGS_LEASE = f"{RENAMINGS}:lease"
NODES = "nodes:{all}"
PLAYERS = "players:{all}"


class TableKeys:
    __slots__ = ("attendance", "chat", "history", "host_log", "partition", "seeds", "state")

    def __init__(self, table: TableId) -> None:
        self.partition = partition = f"table:{{{table}}}"
        self.state = f"{partition}:state"
        self.attendance = f"{partition}:attendance"
        self.history = f"{partition}:history"
        self.seeds = f"{partition}:seeds"
        self.chat = f"{partition}:chat"
        self.host_log = f"{partition}:host-log"

    def all_that_never_expire(self) -> list[str]:
        logs = self.history, self.seeds, self.chat, self.host_log, self.nights
        return [self.state, self.report, *self.all_holdings(), *logs]

    @property
    def report(self) -> str:
        return f"{self.partition}:report"

    @property
    def nights(self) -> str:
        return f"{self.partition}:nights"

    def holdings(self, page: int) -> str:
        """Format 1 had only the first, which may therefore be of any size."""
        return f"{self.partition}:departed:{page}" if page else f"{self.partition}:departed"

    def all_holdings(self) -> list[str]:
        return [*map(self.holdings, range(MAX_PAGES))]

    def receipt(self, player: PlayerId, command_id: str) -> str:
        return f"{self.partition}:receipt:{player}:{command_id}"

    def claim(self, player: PlayerId) -> str:
        return f"{self.partition}:claim:{player}"

    def notice(self, player: PlayerId) -> str:
        return f"{self.partition}:notice:{player}"


class TournamentKeys:
    def __init__(self, code: str) -> None:
        self.partition = f"tournament:{{{code}}}"
        self.state = f"{self.partition}:state"
        self.head = f"{self.partition}:head"
        """Empty, with the state's version: a large state is read only when it has changed."""

    def receipt(self, player: PlayerId, command_id: str) -> str:
        return f"{self.partition}:receipt:{player}:{command_id}"


class PlayerKeys:
    def __init__(self, player: PlayerId) -> None:
        self.partition = f"player:{{{player}}}"
        self.profile = f"{self.partition}:profile"
        self.wallet = f"{self.partition}:wallet"
        self.renaming = f"{self.partition}:renaming"

    def receipt(self, command_id: str) -> str:
        return f"{self.partition}:receipt:{command_id}"


def transfer(code_hash: str) -> str:
    """A partition of one document."""
    return f"transfer:{code_hash}"


def address_ban(address_hash: str) -> str:
    """A partition of one document."""
    return f"address-ban:{address_hash}"


def report(id: str) -> str:
    return f"{REPORTS}:report:{id}"
