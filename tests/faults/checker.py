"""Holds what the players were told against what the store has, once the nodes have stopped."""

import json
from collections import Counter, defaultdict

from holecard.node import keys
from holecard.node.codec import to_frame
from holecard.node.history import read_rounds
from holecard.node.listings import summaries_in
from holecard.node.live.commits import departed_in
from holecard.node.live.notices import read_state
from holecard.node.wallets import NEW_BANKROLL, bankroll_in
from holecard.table.ledger import ledger_of
from holecard.table.view import is_in_lobby, summary_of, table_view
from holecard_protocol import commands as cmd
from tests.faults.journal import EVERYTHING, read_journal
from tests.faults.party import read_tables


async def check(store, evidence, rolled_back=()):
    """Adds to `evidence.violations`. `rolled_back` has the journal entries that the store undid.

    Such a command may have been acknowledged and be gone, and clients may have seen it. All else
    must hold as ever.
    """
    journal, tables = await read_journal(store), await read_tables(store)
    _check_commands(evidence, journal, rolled_back)
    _check_views(evidence, [*journal, *rolled_back])
    await _check_lines_of_descent(store, evidence, journal)
    await _check_bankrolls(store, evidence, [state for state in tables.values() if state.house])
    for state in tables.values():
        await _check_history(store, evidence, state)
        if not state.house:
            await _check_ledger(store, evidence, state, journal)
    await _check_lobby(store, evidence, tables)
    if evidence.counts["tokens lost"] and not rolled_back:
        evidence.report("lost", "a player's token was refused")
    evidence.counts["commits"] = len(journal)


def events_in(entry):
    return json.loads(entry.update)["events"] if entry.update else []


def _check_commands(evidence, journal, rolled_back):
    effects, undone = defaultdict(list), {entry.command for entry in rolled_back}
    for entry in journal:
        if entry.is_effect:
            effects[entry.command].append(entry)
    for name, attempt in evidence.attempts.items():
        found, what = effects[name], f"{name} ({attempt.command.type}, {attempt.outcome})"
        evidence.counts[attempt.outcome if attempt.outcome in ("ok", "unknown") else "refused"] += 1
        if len(found) > 1:
            evidence.report("twice", f"{what} took effect {len(found)} times")
        elif name in undone or attempt.outcome == "unknown":
            continue
        elif attempt.outcome != "ok":
            if found:
                evidence.report("refused but done", what)
        elif not found:
            evidence.report("lost", what)
        elif not _is_what_was_asked(attempt, found[0]):
            evidence.report("wrong effect", f"{what} led to {events_in(found[0])}")
        elif not rolled_back and _was_acknowledged_unseen(attempt, found[0]):
            evidence.report("ok before its update", what)


def _is_what_was_asked(attempt, entry):
    match command := attempt.command:
        case cmd.CreateTable():
            return entry.table == attempt.reply.table
        case cmd.PlaceBet():
            wanted = {"type": "bet_placed", "amount": command.amount}
        case cmd.Deal():
            wanted = {"type": "seat_ready"}
        case cmd.Act():
            wanted = {"type": "action_taken", "action": command.action, "auto": False}
        case cmd.AnswerOffer():
            wanted = {"type": "offer_answered", "insurance": command.insurance or 0, "auto": False}
        case cmd.Sit():
            wanted = {"type": "seat_taken", "bot": False}
        case cmd.Rebuy():
            wanted = {"type": "chips_added", "reason": "rebuy"}
        case _:
            return entry.table is None or entry.table == command.table
    return entry.table == command.table and any(
        wanted.items() <= event.items() for event in events_in(entry)
    )


def _was_acknowledged_unseen(attempt, entry):
    if not (attempt.shown and entry.update):
        return False
    table, seq = attempt.shown
    return table == entry.table and seq < json.loads(entry.update)["seq"]


def _check_views(evidence, entries):
    views = (table_view(read_state(entry.state)) for entry in entries if entry.state)
    stored = {to_frame(view) for view in views}
    for table, seq, view in evidence.views:
        if view not in stored:
            evidence.report("false view", f"the store never held {table} at {seq} as {view}")


async def _check_lines_of_descent(store, evidence, journal):
    """A table's commits form one line, from its creation to what is stored."""
    successors = defaultdict(lambda: defaultdict(list))
    for entry in journal:
        if entry.table:
            successors[entry.table][entry.follows].append(entry.version)
    for table, after in successors.items():
        version = None
        while len(after.get(version, ())) == 1:
            (version,) = after.pop(version)
        (document,) = await store.read(keys.state(table))
        if after or document is None or document.version != version:
            evidence.report("fork", f"{table} has no single history after version {version}")


async def _check_bankrolls(store, evidence, house_tables):
    players = list(evidence.players)
    wallets = map(bankroll_in, await store.read(*map(keys.wallet, players)))
    seats = defaultdict(list)
    chips = 0
    for state in house_tables:
        chips += _house_result(state) - state.rebought
        for index, seat in state.occupied():
            chips += seat.stack + state.on_felt(index)
            seats[seat.player.id].append(state.id)
    for player, (bankroll, seated_at) in zip(players, wallets, strict=True):
        chips += bankroll
        if seats[player] != ([seated_at] if seated_at else []):
            evidence.report("chips", f"{player} sits at {seats[player]}, by wallet at {seated_at}")
    if surplus := chips - NEW_BANKROLL * len(players):
        evidence.report("chips", f"bankrolls, stacks, felt and house are out by {surplus}")


async def _check_ledger(store, evidence, state, journal):
    (departed,) = await store.read(keys.departed(state.id))
    rows = ledger_of(state, departed_in(departed)).rows
    if any(row.stack + row.on_felt != row.handed_out + row.net for row in rows):
        evidence.report("chips", f"a row of {state.id}'s ledger does not add up: {rows}")
    if sum(row.net for row in rows) != -_house_result(state):
        evidence.report("chips", f"{state.id}'s ledger disagrees with the house's result")
    if sum(row.rebought for row in rows) != state.rebought:
        evidence.report("chips", f"{state.id}'s ledger disagrees with its rebuys")
    if max(Counter(row.player.id for row in rows).values(), default=0) > 1:
        evidence.report("chips", f"{state.id}'s ledger has someone twice")

    # A bot that leaves before its first round leaves no row, so only people are counted.
    granted = Counter({row.player.id: row.granted for row in rows})
    granted.update({seat.player.id: seat.owed for _, seat in state.occupied()})
    for name in {e.command for e in journal if e.is_effect and e.table == state.id}:
        attempt = evidence.attempts.get(name)
        if attempt and isinstance(attempt.command, cmd.GrantChips):
            granted[attempt.command.player] -= attempt.command.amount
    if wrong := {player: granted[player] for player in evidence.players if granted[player]}:
        evidence.report("chips", f"{state.id}'s grants are out by {wrong}")


async def _check_history(store, evidence, state):
    records = await read_rounds(store, state.id, before=None, limit=EVERYTHING)
    evidence.counts["rounds"] += len(records)
    if len({record.round for record in records}) < len(records):
        evidence.report("twice", f"{state.id} has two records of one round")
    if sum(seat.net for record in records for seat in record.seats) != -state.house_net:
        evidence.report("chips", f"{state.id}'s history disagrees with the house's result")


async def _check_lobby(store, evidence, tables):
    listed = summaries_in(await store.read_listings(after="", limit=EVERYTHING))
    wanted = [summary_of(state) for state in tables.values() if is_in_lobby(state)]
    if sorted(map(to_frame, listed)) != sorted(map(to_frame, wanted)):
        evidence.report("lobby", f"it lists {listed}, and the tables are {wanted}")


def _house_result(state):
    """With the hands that are settled in a round that still goes on."""
    in_play = state.play.boxes if state.round_in_play else ()
    return state.house_net - sum(box.net for box in in_play)
