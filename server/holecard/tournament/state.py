"""A tournament as it is stored.

    open -> qualifying -> final -> over

It says which tables there should be, who sits at each, and what the organisers have ordered. Each
table's report says how far that table has come. A node makes up any difference between the two, so
a crash at any step leaves only work that is done again.
"""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from msgspec.structs import replace

from holecard.stored import Stored
from holecard.table.state import Person, Report, includes
from holecard_protocol.rules import Rules
from holecard_protocol.settings import Settings
from holecard_protocol.standings import Stage
from holecard_protocol.units import Millis, PlayerId, TableId

CODE_PREFIX = "U"
"""No room's code has this letter."""
CODE_LENGTH = 6

Reports: TypeAlias = Mapping[TableId, Report]


class Entrant(Stored, frozen=True):
    person: Person
    bot: bool = False
    table: int = 0
    """The number of their qualifying table, from 1. 0 until they are drawn onto one."""


class Tournament(Stored, frozen=True, kw_only=True):
    id: str
    name: str
    rules: Rules
    settings: Settings
    password_hash: str | None
    rounds: int
    final_rounds: int
    minutes: int | None
    organisers: tuple[Person, ...]
    """Whoever created it comes first."""
    entrants: dict[PlayerId, Entrant]
    """In the order of entry. Never changed in place."""
    bots_entered: int = 0
    removed: tuple[PlayerId, ...] = ()
    stage: Stage = "open"
    tables: int = 0
    """How many qualifying tables have been drawn."""
    finalists: tuple[PlayerId, ...] = ()
    latecomers_since: Millis | None = None
    ends_at: Millis | None = None
    paused_at: Millis | None = None
    ending: Literal["qualifying", "all"] | None = None
    orders: int = 0
    """Rises with every change that the tables must hear of."""
    results: dict[TableId, Report] = {}  # noqa: RUF012
    """The last reports of the tables of the stages that are over."""
    next: str | None = None

    @property
    def is_running(self) -> bool:
        return self.stage in ("qualifying", "final")

    @property
    def final_table(self) -> TableId | None:
        return f"{self.id}FINAL" if self.finalists else None

    def table_id(self, number: int) -> TableId:
        return f"{self.id}T{number}"

    def all_tables(self) -> list[TableId]:
        final = [self.final_table] if self.final_table else []
        return [*map(self.table_id, range(1, self.tables + 1)), *final]

    def tables_of_this_stage(self) -> list[TableId]:
        return [table for table in self.all_tables() if table not in self.results]

    def without_entrant(self, player: PlayerId) -> "Tournament":
        return replace(self, entrants={id: e for id, e in self.entrants.items() if id != player})

    def has_member(self, player: PlayerId) -> bool:
        return player in self.entrants or includes(self.organisers, player)


def is_tournament_code(code: str) -> bool:
    return len(code) == CODE_LENGTH and code.startswith(CODE_PREFIX) and code.isalnum()
