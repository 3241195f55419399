"""Holds what the players were told against what the store has, once the nodes have stopped."""

import json
from collections import defaultdict

from holecard import wire
from holecard.node.storage import formats, indexes
from holecard.node.storage.codec import version_of
from holecard.node.storage.keys import TableKeys
from holecard.table.state import includes
from holecard.table.timeouts import next_due
from holecard.table.view import is_in_lobby, table_view
from holecard_protocol import commands as cmd
from tests.faults import backers, chips, tournaments
from tests.faults.evidence import view_text
from tests.faults.journal import EVERYTHING, entries_of, read_journal, steps_of
from tests.faults.party import read_tables, table_ids


async def check(store, evidence, clock, rolled_back=()):
    """Adds to `evidence.violations`. `rolled_back` has the commits that the store undid.

    Their commands may have been acknowledged and be gone, and clients may have seen them. A node
    may have gone on to a second partition on the strength of one. All else must hold as ever.
    """
    tables = await read_tables(store, evidence)
    ids = await table_ids(store, evidence)
    journal = await read_journal(store, ids, evidence.players, evidence.tournaments)
    _check_commands(evidence, steps_of(journal), rolled_back)
    ever_stored = steps_of([*journal, *entries_of(rolled_back)])
    _check_views(evidence, ever_stored)
    backers.check_what_was_told(evidence, ever_stored)
    erased = await _check_lines_of_descent(store, evidence, journal)
    await chips.check(store, evidence, tables, erased, steps_of(journal), rolled_back)
    await _check_indexes(store, evidence, tables, clock, unindexed_by(rolled_back))
    if not rolled_back:
        await tournaments.check(store, evidence, journal, steps_of(journal))
        for what in ("tokens", "tournaments"):
            if evidence.counts[f"{what} lost"]:
                evidence.report("lost", f"one of the players' {what} is unknown")
    evidence.counts["commits"] = len(journal)
    evidence.counts["shared commits"] = sum(len(entry.steps) > 1 for entry in journal)
    events = (event for step in steps_of(journal) for event in step.events)
    evidence.counts["seats given up in turn"] = sum(e.get("reason") == "gave_way" for e in events)


def check_index_entries(evidence, state, deadline, is_listed, now):
    """The sweeper comes for an entry `ABANDONED_AFTER` its time."""
    if deadline is None or deadline > max(now, next_due(state) - indexes.ABANDONED_AFTER):
        evidence.report("deadline", f"{state.id} is due at {next_due(state)}, not {deadline}")
    if is_in_lobby(state) and not is_listed:
        evidence.report("lobby", f"{state.id} is not in it")


def unindexed_by(rolled_back):
    """Those whose index entry was undone, or the rest that let the sweeper raise that entry."""
    states = (step.state for step in steps_of(entries_of(rolled_back)) if step.state)
    rested = {state.id for state in map(formats.STATE.decode, states) if state.resting}
    return rested | {score.member for commit in rolled_back for score in commit.scores}


def _check_commands(evidence, steps, rolled_back):
    effects, undone = defaultdict(list), {s.command for s in steps_of(entries_of(rolled_back))}
    receipts = {put.key.partition(":receipt:")[2] for c in rolled_back for put in c.puts}
    for step in steps:
        effects[step.command].append(step)
    for name, attempt in evidence.attempts.items():
        found, what = effects[name], f"{name} ({attempt.command.type}, {attempt.outcome})"
        evidence.counts[attempt.outcome if attempt.outcome in ("ok", "unknown") else "refused"] += 1
        if name in receipts and isinstance(attempt.command, cmd.CreateTable | cmd.CreateTournament):
            continue  # Its code was forgotten, so a resend may have opened a second room.
        if len(found) > 1:
            evidence.report("twice", f"{what} took effect {len(found)} times")
        elif name in undone or attempt.outcome == "unknown":
            continue
        elif attempt.outcome != "ok":
            if found and not any(receipt.endswith(f":{name}") for receipt in receipts):
                evidence.report("refused but done", what)
        elif not found:
            evidence.report("lost", what)
        elif not _is_what_was_asked(attempt, found[0]):
            evidence.report("wrong effect", f"{what} led to {found[0].events}")
        elif not rolled_back and _was_acknowledged_unseen(attempt, found[0]):
            evidence.report("ok before its update", what)


def _is_what_was_asked(attempt, step):
    if step.tournament:
        return tournaments.is_what_was_asked(attempt, formats.TOURNAMENT.decode(step.tournament))
    match command := attempt.command:
        case cmd.CreateTable():
            return step.table == attempt.reply.table
        case cmd.PlaceBet():
            wanted = {"type": "bet_placed", "seat": command.seat, "amount": command.amount}
            wanted |= {"side_bets": command.side_bets} if command.side_bets else {}
        case cmd.BetBehind():
            bets = [(b.seat, b.amount) for own in step.holdings.values() if (b := own.live_bet)]
            # The same bet again changes no holding.
            asked = [(command.seat, command.amount)] if command.amount and step.holdings else []
            return step.table == attempt.table and bets == asked
        case cmd.Deal():
            wanted = {"type": "seat_ready"}
        case cmd.Act():
            wanted = {"type": "action_taken", "action": command.action, "auto": False}
        case cmd.AnswerOffer():
            wanted = {"type": "offer_answered", "seat": command.seat, "auto": False}
            wanted["insurance"] = command.insurance or 0
        case cmd.Sit() if _waits_out_a_bet_behind(attempt, step):
            return step.table == attempt.table
        case cmd.Sit():
            wanted = {"type": "seat_taken", "bot": False}
        case cmd.Rebuy() if step.holdings:
            return step.table == attempt.table and list(step.holdings) == [attempt.sender]
        case cmd.Rebuy():
            wanted = {"type": "chips_added", "reason": "rebuy"}
        case _:
            return step.table in (None, attempt.table)
    return step.table == attempt.table and any(
        wanted.items() <= event.items() for event in step.events
    )


def _waits_out_a_bet_behind(attempt, step):
    state = formats.STATE.decode(step.state)
    return state.round_in_play and state.backers and includes(state.queue, attempt.sender)


def _was_acknowledged_unseen(attempt, step):
    if not (attempt.shown and step.update):
        return False
    table, seq = attempt.shown
    return table == step.table and seq < json.loads(step.update)["seq"]


def _check_views(evidence, steps):
    views = (table_view(formats.STATE.decode(step.state)) for step in steps if step.state)
    stored = {view_text(wire.to_json(view)) for view in views}
    for table, seq, view in evidence.views:
        if view not in stored:
            evidence.report("false view", f"the store never held {table} at {seq} as {view}")


async def _check_lines_of_descent(store, evidence, journal):
    """A table's commits form one line, from its creation to what is stored or to its erasure.

    Returns the last state of each table that was erased. Its id may have been used again.
    """
    successors, erased = defaultdict(lambda: defaultdict(list)), []
    for entry in journal:
        if entry.table:
            successors[entry.table][entry.follows].append(entry)
    for table, after in successors.items():
        ends = []
        for entry in after.pop(None, ()):
            while entry.version and len(after.get(entry.version, ())) == 1:
                last, (entry,) = entry, after.pop(entry.version)
            if entry.version:
                ends.append(entry.version)
            else:
                erased.append(formats.STATE.decode(last.steps[-1].state))
        stored = version_of(*await store.read(TableKeys(table).state))
        if after or ends != ([stored] if stored else []):
            evidence.report("fork", f"{table} has no single history after the versions {ends}")
    return erased


async def _check_indexes(store, evidence, tables, clock, excused):
    found = await indexes.read_abandoned(store, 2**53, EVERYTHING)
    deadlines = {entry.member: entry.score for entry in found}
    lobby = await indexes.read_lobby(store, indexes.IndexEntry(0, ""), 2**53, EVERYTHING)
    listed = {entry.member for entry in lobby}
    for table, state in tables.items():
        if table not in excused:
            check_index_entries(evidence, state, deadlines.get(table), table in listed, clock())
