"""From a decision to the one atomic commit that stores and publishes all of it."""

from typing import NamedTuple

from holecard.node import keys
from holecard.node.codec import Reader, encode, to_frame
from holecard.node.history import history_entries
from holecard.node.listings import listing_changes, listing_key
from holecard.node.live.notices import Step
from holecard.node.services import Services
from holecard.node.wallets import bankroll_in, wallet_put
from holecard.store.interface import Commit, Document, Put, Store, Version
from holecard.table.decide import FOLLOWED_BY_SNAPSHOT
from holecard.table.draft import Bankroll, Draft
from holecard.table.ledger import Departed, Holding, after_moves, ledger_of
from holecard.table.state import TableState
from holecard.table.timeouts import next_due
from holecard_protocol.messages import Detached, Update
from holecard_protocol.units import PlayerId

_read_departed: Reader[Departed] = Reader(Departed, "A room's ledger")
_SEAT_MOVES = frozenset({"seat_taken", "seat_left", "queue_changed"})


class Purse(NamedTuple):
    """The chips that someone would bring to a seat, and the document that says so."""

    chips: Bankroll | Holding | None
    key: str
    document: Document | None


def departed_in(document: Document | None) -> Departed:
    return _read_departed(document.value) if document else {}


async def read_purse(store: Store, state: TableState, player: PlayerId) -> Purse:
    key = keys.wallet(player) if state.house else keys.departed(state.id)
    (document,) = await store.read(key)
    chips = bankroll_in(document) if state.house else departed_in(document).get(player)
    return Purse(chips, key, document)


def creation_commit(services: Services, state: TableState) -> Commit:
    key = keys.state(state.id)
    return Commit(
        expect=[(key, None)],
        puts=[Put(key, services.new_version(), encode(state))],
        listings=listing_changes(None, state),
        dues=[(state.id, next_due(state))],
    )


def erasure_commit(services: Services, follows: Version, state: TableState) -> tuple[Commit, Step]:
    step = Step(follows, services.new_version(), b"")
    commit = Commit(
        expect=[(keys.state(state.id), follows)],
        deletes=keys.everything_of(state.id),
        listings=[(listing_key(state), None)],
        dues=[(state.id, None)],
        publishes=[(keys.channel(state.id), encode(step))],
    )
    return commit, step


async def decision_commit(
    services: Services, follows: Version, before: TableState, draft: Draft, purse: Purse | None
) -> tuple[Commit, Step]:
    state, version = draft.state, services.new_version()
    key, stored, due = keys.state(state.id), encode(state), next_due(state)
    expect: list[tuple[str, Version | None]] = [(key, follows)]
    puts = [Put(key, version, stored)]
    if purse and draft.arrival:
        expect.append((purse.key, purse.document.version if purse.document else None))

    ledger = None
    if state.house:
        puts += _wallet_puts(draft, version)
    elif draft.arrival or draft.departures or state.closed:
        (document,) = await services.store.read(keys.departed(state.id))
        # The table's version is no guard: what we read may be from a commit that is rolled back.
        expect.append((keys.departed(state.id), document.version if document else None))
        departed = after_moves(departed_in(document), draft.arrival, draft.departures)
        puts.append(Put(keys.departed(state.id), version, encode(departed)))
        ledger = ledger_of(state, departed) if state.closed else None

    update = Update(table=state.id, seq=state.seq, at=draft.now, events=draft.events)
    farewell = Detached(table=state.id, reason="closed", ledger=ledger) if state.closed else None
    kinds = [event.type for event in draft.events]
    step = Step(
        follows,
        version,
        stored,
        due,
        seats_moved=not _SEAT_MOVES.isdisjoint(kinds),
        update=to_frame(update) if draft.events else b"",
        then_snapshot=not FOLLOWED_BY_SNAPSHOT.isdisjoint(kinds),
        evicted=draft.evicted or None,
        farewell=to_frame(farewell) if farewell else b"",
    )
    commit = Commit(
        expect=expect,
        puts=puts,
        appends=history_entries(draft, services.tuning.history_rounds),
        listings=listing_changes(before, state),
        dues=[(state.id, due)],
        publishes=[(keys.channel(state.id), encode(step))],
    )
    return commit, step


def _wallet_puts(draft: Draft, version: Version) -> list[Put]:
    bankrolls = {left.player.id: Bankroll(left.stack, None) for left in draft.departures}
    if draft.arrival:
        bankrolls[draft.arrival] = Bankroll(0, draft.state.id)
    return [wallet_put(player, bankroll, version) for player, bankroll in bankrolls.items()]
