"""How long the client waits for things."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

# The server remembers an id for two minutes. The rest is for the last resend to get there.
_MAX_PATIENCE = 100.0


@dataclass(frozen=True, kw_only=True)
class Timing:
    """All in seconds."""

    ping_every: float = 5
    """How often the link is tested."""
    silence: float = 10
    """A link is dead when connecting, or the answer to a ping, takes this long."""
    first_retry: float = 0.25
    longest_retry: float = 8
    patience: float = _MAX_PATIENCE
    """How long a command is sent again before it fails. At most 100."""

    def __post_init__(self) -> None:
        for name, seconds in vars(self).items():
            if not seconds > 0:
                raise ValueError(f"{name} must be above 0")
        if self.patience > _MAX_PATIENCE:
            raise ValueError(
                f"patience is at most {_MAX_PATIENCE:g} s: a later resend could take effect twice"
            )

    def retry_delays(self) -> Iterator[float]:
        """Doubling, and jittered so that a crowd that was cut off does not return all at once."""
        ceiling = self.first_retry
        while True:
            ceiling = min(ceiling, self.longest_retry)
            yield random.uniform(ceiling / 2, ceiling)
            ceiling *= 2
