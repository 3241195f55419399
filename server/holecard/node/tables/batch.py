"""The changes that wait at a table, decided one after another into one commit."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from holecard import wire
from holecard.node.players.wallets import Loan
from holecard.node.storage import formats
from holecard.node.storage.formats import Committed, StateEncoder
from holecard.node.storage.keys import TableKeys
from holecard.node.storage.receipts import Outcome, Receipt, is_final
from holecard.node.storage.tables import write_of
from holecard.store.interface import Append, Commit, LogEdit, Put, Version
from holecard.table.decide import FOLLOWED_BY_SNAPSHOT, decide, react
from holecard.table.draft import Context, DeletedLine, Draft, Entry, RenamedLine
from holecard.table.holdings import Holdings
from holecard.table.signals import Rest, Signal
from holecard.table.state import ChatLine, Person, TableState
from holecard.table.view import chat_view
from holecard_protocol.commands.base import TableCommand
from holecard_protocol.errors import Refusal
from holecard_protocol.units import MAX_TOURNAMENT_ROUNDS

_NOT_ROUTINE = FOLLOWED_BY_SNAPSHOT | {
    "seat_taken",
    "seat_left",
    "queue_changed",
    "hosting_changed",
}


class Change(Struct):
    """A player's command, or a signal from the node."""

    what: TableCommand | Signal
    who: Person | None
    done: Callable[[Outcome | Exception], None]
    reply: bytes = b""
    receipt: Receipt | None = None
    loan: Loan | None = None
    check: Callable[[], object] | None = None
    """May refuse it, for a reason that is not in the table's state."""
    from_a_past_night: Person | None = None
    outcome: Outcome = b""
    give_up_at: float = 0


class Batch(Struct, eq=False):
    follows: Version
    before: TableState
    state: TableState
    holdings_before: Holdings
    holdings: Holdings
    changes: list[Change] = []
    frames: list[bytes] = []
    entries: tuple[Entry, ...] = ()
    evicted: tuple[tuple[str, str], ...] = ()
    notable: tuple[str, ...] = ()
    """The types of its events that are not routine."""
    has_refusals: bool = False

    def takes(self, change: Change) -> bool:
        """Whatever a commit must check or set off by itself ends the batch."""
        if self.evicted or self.changes[-1].loan or self.notable:
            return False
        if isinstance(change.what, Rest):
            return False  # It would hide that the changes before it woke the table.
        key = change.receipt and change.receipt.key
        return not change.loan and all(not c.receipt or c.receipt.key != key for c in self.changes)

    def add(self, change: Change, context: Context) -> None:
        context.bankroll = change.loan and change.loan.bankroll
        context.from_a_past_night = change.from_a_past_night
        draft = Draft.of(self.state, self.holdings, context)
        change.outcome = change.reply
        try:
            if change.who:
                decide(draft, change.who, change.what)  # type: ignore[arg-type]
                is_changed = True
            else:
                is_changed = react(draft, change.what)  # type: ignore[arg-type]
            if change.check:
                change.check()
        except Refusal as refusal:
            change.outcome, self.has_refusals = refusal.with_traceback(None), True
        else:
            if is_changed:
                self._keep(draft)
        self.changes.append(change)

    def commit(
        self,
        table: TableKeys,
        version: Version,
        encoder: StateEncoder,
        rounds_kept: int,
        *,
        publish: bool,
    ) -> tuple[Commit, Committed | None]:
        """Refusals alone make one too, since the state that they met may be out of date."""
        expect: list[tuple[str, Version | None]] = [(table.state, self.follows)]
        puts: list[Put] = []
        for change in self.changes:
            receipt, outcome = change.receipt, change.outcome
            if receipt and (isinstance(outcome, bytes) or is_final(outcome)):
                expect.append((receipt.key, receipt.replaces))
                puts.append(receipt.put(outcome))
            if change.loan:
                expect.append((change.loan.key, change.loan.version))
        if self.state is self.before:
            return Commit(table.partition, expect, puts), None

        state = encoder.encode(self.state)
        puts.insert(0, Put(table.state, version, state))
        committed = Committed(self.follows, version, self.frames, state=state)
        appends: list[Append] = []
        edits: tuple[LogEdit, ...] = ()
        if self.entries or self.holdings is not self.holdings_before or self.notable:
            committed = self._with_the_rest(committed)
            puts += (Put(table.holdings(n), version, page) for n, page in committed.holdings)
            if self.state.tournament:
                rounds_kept = MAX_TOURNAMENT_ROUNDS  # Its standings rest on all of them.
            for entry in self.entries:
                match write := write_of(entry, table, version, rounds_kept):
                    case Append():
                        appends.append(write)
                    case Put():
                        puts.append(write)
                    case LogEdit():
                        edits += (write,)
        message = formats.TABLE_MESSAGE.encode(committed) if publish else b""
        return Commit(table.partition, expect, puts, appends, message, edits=edits), committed

    def _keep(self, draft: Draft) -> None:
        self.state = state = draft.state
        self.holdings, self.evicted = draft.holdings, draft.evicted
        if draft.events:
            update = wire.Update(table=state.id, seq=state.seq, at=draft.now, events=draft.events)
            self.frames.append(wire.to_json(update))
            for event in draft.events:
                if event.type in _NOT_ROUTINE:
                    self.notable += (event.type,)
        for entry in draft.entries:
            self.entries += (entry,)
            if isinstance(entry, ChatLine):
                self.frames.append(wire.to_json(wire.Chat(table=state.id, line=chat_view(entry))))
            elif isinstance(entry, DeletedLine):
                deleted = wire.ChatDeleted(table=state.id, lines=[entry.line.id])
                self.frames.append(wire.to_json(deleted))

    def _with_the_rest(self, committed: Committed) -> Committed:
        pages = self.holdings.pages_changed_since(self.holdings_before).items()
        return replace(
            committed,
            is_routine=not self.notable,
            then_snapshot=not FOLLOWED_BY_SNAPSHOT.isdisjoint(self.notable),
            holdings=tuple((number, formats.HOLDINGS.encode(page)) for number, page in pages),
            said=tuple(entry for entry in self.entries if isinstance(entry, ChatLine)),
            deleted=tuple(e.line.id for e in self.entries if isinstance(e, DeletedLine)),
            renamed=tuple(e.author for e in self.entries if isinstance(e, RenamedLine)),
            evicted=self.evicted,
        )
