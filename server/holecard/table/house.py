"""The kinds of house table, and bringing an open table into line with its kind."""

from msgspec import Struct

from holecard.table import between_rounds
from holecard.table.clocks import change_pace
from holecard.table.draft import Draft
from holecard.table.signals import Refit
from holecard.table.state import TableState
from holecard_protocol.rules import HOUSE_RULES, Rules
from holecard_protocol.settings import Settings
from holecard_protocol.units import TableId

MAX_KINDS = 16
HOUSE_SETTINGS = Settings(listed=True)


class Kind(Struct, frozen=True):
    """Its tables are numbered: ONLINE2 is called "Online 2"."""

    key: str
    """Lower-case letters."""
    name: str
    rank: int
    """Its place among the kinds, in the lobby."""
    rules: Rules
    settings: Settings = HOUSE_SETTINGS

    def table_id(self, number: int) -> TableId:
        return f"{self.key.upper()}{number}"

    def fitting(self, number: int) -> Refit:
        """The name, rules and settings that its table of this number should have."""
        return Refit(f"{self.name} {number}", self.rank, self.rules, self.settings)


USUAL_KINDS: dict[str, Kind] = {
    key: Kind(key, key.title(), rank, rules)
    for rank, (key, rules) in enumerate(HOUSE_RULES.items())
}


def fitting_of(state: TableState) -> Refit:
    """As the table will be from its next round."""
    return Refit(state.name, state.rank, state.room.next_rules or state.rules, state.settings)


def refit(draft: Draft, wanted: Refit) -> None:
    """Nobody loses their place: a table gives up only the seats after its last player's."""
    state = draft.state
    draft.change(name=wanted.name, rank=wanted.rank)
    change_pace(draft, wanted.settings.model_copy(update={"seats": len(state.seats)}))
    between_rounds.resize(draft, max(wanted.settings.seats, between_rounds.seats_needed(state)))
    if (draft.state.name, draft.state.settings) != (state.name, state.settings):
        between_rounds.announce_table(draft)
    if wanted.rules != fitting_of(state).rules:
        draft.change_room(next_rules=None if wanted.rules == state.rules else wanted.rules)
        if state.phase == "betting":
            between_rounds.next_round(draft)
