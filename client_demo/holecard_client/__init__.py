"""An async client for Holecard. The names below are its whole public API; see docs/clients.md."""

from holecard_client.client import Client, connect
from holecard_client.errors import Disconnected, FellBehind, OutcomeUnknown
from holecard_client.timing import Timing
from holecard_client.view import apply_update
from holecard_protocol.errors import Refusal

__all__ = [
    "Client",
    "Disconnected",
    "FellBehind",
    "OutcomeUnknown",
    "Refusal",
    "Timing",
    "apply_update",
    "connect",
]
