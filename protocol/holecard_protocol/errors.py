"""Why a command is refused, and why a connection is closed."""

from enum import IntEnum, StrEnum
from typing import TypeAlias

Params: TypeAlias = dict[str, int | str]


class ErrorCode(StrEnum):
    BAD_MESSAGE = "bad_message"
    """Not a command, or a field is missing, unknown or out of range."""
    UNSUPPORTED_PROTOCOL = "unsupported_protocol"
    """`hello` named a version that this server does not speak."""
    HELLO_FIRST = "hello_first"
    """The connection has not said `hello`."""
    UNKNOWN_TOKEN = "unknown_token"
    """The token, transfer code or recovery key is wrong, used or expired."""
    NO_SUCH_TABLE = "no_such_table"
    """The table or tournament never existed, was closed or has expired."""
    UNSUPPORTED_TABLE = "unsupported_table"
    """The table, or the past round, needs a feature that `hello` did not name."""
    NO_SUCH_PLAYER = "no_such_player"
    """A host's command named someone who is not at the table."""
    NO_SUCH_ROUND = "no_such_round"
    """The round is not over, was never dealt, or is older than the history that is kept."""
    WRONG_PASSWORD = "wrong_password"
    """The room's password is missing or wrong."""
    LOCKED = "locked"
    """The room admits nobody new."""
    BANNED = "banned"
    """The host or the operator banned this player, or new guests from this address."""
    MUTED = "muted"
    """The host or the operator muted this player."""
    NOT_JOINED = "not_joined"
    """The connection does not watch that table."""
    NOT_SEATED = "not_seated"
    """The player has no seat here, or not that one."""
    ALREADY_SEATED = "already_seated"
    """The player has all the seats that they may, or their bankroll is at another house table."""
    SEAT_TAKEN = "seat_taken"
    """Someone else has that seat."""
    TABLE_FULL = "table_full"
    """No seat, or no place in the queue, among the backers or in the tournament, is free."""
    ALREADY_ENTERED = "already_entered"
    """The player has entered this tournament."""
    TOO_LATE = "too_late"
    """The tournament has gone too far for that."""
    PAUSED = "paused"
    """The host has paused play."""
    STALE = "stale"
    """That round or turn is over."""
    NOT_YOUR_TURN = "not_your_turn"
    """Another seat is to act."""
    ILLEGAL_ACTION = "illegal_action"
    """That is not on offer now."""
    INVALID_BET = "invalid_bet"
    """The rules do not allow that bet or that amount."""
    INSUFFICIENT_CHIPS = "insufficient_chips"
    """The stack does not cover it."""
    FORBIDDEN = "forbidden"
    """Only the host may do that, or the table's or the site's settings rule it out."""
    RATE_LIMITED = "rate_limited"
    """Too many requests: wait for `retry_after`, then try again."""
    UNAVAILABLE = "unavailable"
    """The store did not answer and the outcome is unknown: send it again with the same `id`."""
    INTERNAL_ERROR = "internal_error"
    """A fault in the server, or stored data that it cannot read. Nothing changed."""


class Refusal(Exception):
    """A command that may not run. It changes nothing, and its message tells a person what to do."""

    def __init__(
        self, code: str, message: str, reason: str | None = None, params: Params | None = None
    ) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.reason = reason
        self.params = params or {}
        self.retry_after: int | None = None
        """With `rate_limited`: how many milliseconds to wait."""

    def __str__(self) -> str:
        return self.message


class CloseCode(IntEnum):
    TOO_BIG = 1009
    """A frame was over 8 KiB."""
    RESTARTING = 1012
    """This node is shutting down: reconnect."""
    NODE_FULL = 1013
    """This node has all the connections that it takes: try again later."""
    NO_HELLO = 4001
    """`hello` did not come in time."""
    BAD_ORIGIN = 4003
    """The page's origin is not allowed."""
    SIGNED_OUT = 4010
    """This token no longer works: its device was signed out, or its player was deleted."""
    BANNED = 4011
    """The operator has banned this player from the site."""
    TOO_MANY = 4029
    """This address has all the connections that it may have."""
