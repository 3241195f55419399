"""What every reply has, and the replies that any command can get."""

from typing import Literal

from pydantic import Field

from holecard_protocol.base import Output
from holecard_protocol.errors import Params
from holecard_protocol.units import Millis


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


class Shareable(Reply):
    code: str
    link: str
    qr: list[str]
    """The link as a QR code: one string a row, `1` for a dark module, without the quiet zone."""
