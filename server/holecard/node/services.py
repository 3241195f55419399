"""All that a node takes from the world. Only code in the same process can put others in place."""

import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

from holecard.game.shoe import SEED_BYTES, DrawCard, draw_card
from holecard.node.advisor import Advisor
from holecard.node.clock import Clock, SystemClock
from holecard.node.metrics import Metrics
from holecard.node.site import Site
from holecard.store.interface import VERSION_LENGTH, Store, Version
from holecard.table.draft import Context, Names

# No two of these look or sound much alike, and they spell no words.
_CODE_ALPHABET = "ACFHJKMQRTWXY234679"
_NOBODY: Names = {}
_VERSION_BYTES = VERSION_LENGTH // 2


def code_of(chance: bytes, length: int) -> str:
    number, base = int.from_bytes(chance), len(_CODE_ALPHABET)
    return "".join(_CODE_ALPHABET[number // base**place % base] for place in range(length))


@dataclass(frozen=True)
class Tuning:
    history_rounds: int = 1000
    """Kept for each table."""
    house_tables: int = 50
    """At most, of each kind."""
    front_row: int = 32
    """A table's connections that are served at once, as seats are. The rest are its crowd."""
    poll_seconds: float = 1
    """Between looks at overdue tables, the lobby and the store's health."""
    check_seconds: float = 2
    """Between checks that a quiet table has missed no update."""
    gap_seconds: float = 1.5
    """How long an update that is in the store may take to arrive, before a snapshot replaces it."""
    contention_seconds: float = 10
    """How long a command is decided again and again while other nodes win."""
    linger_seconds: float = 15
    """How long a table that nobody watches stays in memory."""


@dataclass(frozen=True)
class Services:
    store: Store
    tuning: Tuning = field(default_factory=Tuning)
    clock: Clock = field(default_factory=SystemClock)
    random_bytes: Callable[[int], bytes] = secrets.token_bytes
    draw_card: DrawCard = draw_card
    advisor: Advisor = field(default_factory=Advisor)
    metrics: Metrics = field(default_factory=Metrics)
    sleep: Callable[[float], None] | None = None
    """Blocks the process. Only a node that has its event loop to itself is given one."""
    site: Site = field(default_factory=Site)

    def new_version(self) -> Version:
        return next(self._versions).to_bytes(_VERSION_BYTES).hex()

    @cached_property
    def _versions(self) -> Iterator[int]:
        """Counting on from a random start, halved for room to count, spares a system call."""
        return count(int.from_bytes(self.random_bytes(_VERSION_BYTES)) // 2)

    def new_code(self, length: int) -> str:
        return code_of(self.random_bytes(16), length)

    def new_seed(self) -> bytes:
        return self.random_bytes(SEED_BYTES)

    def context(
        self, present: Names = _NOBODY, screens: Names = _NOBODY, recent: Names = _NOBODY
    ) -> Context:
        return Context(self.clock.now(), self.new_seed, self.draw_card, present, screens, recent)
