"""The checker's sums: every table's chips add up, and every bankroll is in exactly one place."""

from collections import Counter, defaultdict
from typing import NamedTuple

from holecard.game.verification import check_round
from holecard.node.players.wallets import NEW_BANKROLL
from holecard.node.storage import formats
from holecard.node.storage.formats import Claim, Wallet
from holecard.node.storage.history import read_rounds
from holecard.node.storage.keys import PlayerKeys, TableKeys
from holecard.table.ledger import ledger_of
from holecard_protocol import commands as cmd
from holecard_protocol.errors import Refusal
from tests.faults import backers, nights
from tests.faults.journal import EVERYTHING, entries_of, steps_of


class _Move(NamedTuple):
    player: str
    table: str
    claim: int
    amount: int


async def check(store, evidence, tables, erased, steps, rolled_back):
    house = [state for state in tables.values() if state.house]
    for state in (*tables.values(), *erased):
        if state.outbox:
            evidence.report("undelivered", f"{state.id} ended with {state.outbox}")
    _check_house_tables(evidence, [*house, *(state for state in erased if state.house)], steps)
    await _check_bankrolls(store, evidence, house, steps, rolled_back)
    for state in tables.values():
        records = await read_history(store, state.id)
        steps_tonight, tonight = await nights.check(store, evidence, state.id, steps, records)
        _check_history(evidence, state, records, records if state.house else tonight)
        _count_options(evidence.counts, state, records)
        if not state.house:
            _, holdings = await backers.read_table(store, state.id)
            _check_ledger(evidence, state, holdings, steps_tonight)
            backers.check_bets(evidence, state, holdings, records)


def _moves_in(steps):
    """The bankrolls that came to seats at house tables, and those that left them."""
    brought, paid = [], []
    for step in steps:
        paid += [_Move(player, step.table, claim, amount) for player, claim, amount in step.paid]
        for event in step.events:
            if event["type"] == "seat_taken" and (state := formats.STATE.decode(step.state)).house:
                player = event["player"]["id"]
                # A player's further seats share the bankroll that the first one brought.
                if len(state.seats_of(player)) == 1:
                    claim = state.players[player].claim
                    brought.append(_Move(player, step.table, claim, event["stack"]))
    return brought, paid


def _check_house_tables(evidence, states, steps):
    brought, paid = _moves_in(steps)
    surplus = _total(paid) - _total(brought)
    for state in states:
        surplus += _house_result(state) - state.rebought
        surplus += sum(player.stack + state.on_felt(id) for id, player in state.players.items())
    if surplus:
        evidence.report("chips", f"bankrolls, stacks, felt and house are out by {surplus}")


async def _check_bankrolls(store, evidence, house, steps, rolled_back):
    brought, paid = _moves_in(steps)
    ever_brought, ever_paid = _moves_in([*steps, *steps_of(entries_of(rolled_back))])
    undone = [put.key for commit in rolled_back for put in commit.puts]
    seats = defaultdict(list)
    for state in house:
        for id, player in state.players.items():
            seats[id].append((state.id, player.claim))
    for player in evidence.players:
        key = PlayerKeys(player).wallet
        wallet = formats.WALLET.read(*await store.read(key)) or Wallet(NEW_BANKROLL, None)
        table = wallet.seated_at
        claim = table and formats.CLAIM.read(*await store.read(TableKeys(table).claim(player)))
        is_taken = bool(claim) and claim.number >= wallet.claim
        held = [(table, claim.number)] if is_taken and claim.result is None else []
        facts = f"{player} has {wallet} and {claim}, and sits at {seats[player]}"

        if any(each == key or each.endswith(f":claim:{player}") for each in undone):
            evidence.counts["bankrolls rolled back"] += 1
            amounts = {wallet.bankroll, claim.result if is_taken and not held else wallet.bankroll}
            possible = _possible_bankrolls(_of(player, ever_brought), _of(player, ever_paid))
            if not (amounts <= possible and set(held) <= set(seats[player])):
                evidence.report("chips", f"{facts}, but could only have {possible}")
            continue
        wanted = NEW_BANKROLL - _total(_of(player, brought)) + _total(_of(player, paid))
        is_called_off = claim == Claim(wallet.claim, wallet.bankroll)
        if is_taken and not is_called_off and claim != Claim(wallet.claim):
            evidence.report("chips", f"{facts}: the wallet and the table disagree")
        elif seats[player] != held or (0 if held else wallet.bankroll) != wanted:
            evidence.report("chips", f"{facts}, but should have {wanted} in hand")


def _possible_bankrolls(brought, paid):
    """What one seat after another could have made of a new bankroll. Two are never added up."""
    possible, before = {NEW_BANKROLL}, None
    while possible != before:
        before = set(possible)
        seats = {(move.table, move.claim) for move in brought if move.amount in possible}
        possible |= {move.amount for move in paid if (move.table, move.claim) in seats}
    return possible


def _check_ledger(evidence, state, holdings, steps):
    rows = ledger_of(state, holdings).rows
    if any(row.stack + row.on_felt != row.handed_out + row.net for row in rows):
        evidence.report("chips", f"a row of {state.id}'s ledger does not add up: {rows}")
    if sum(row.net for row in rows) != -_house_result(state):
        evidence.report("chips", f"{state.id}'s ledger disagrees with the house's result")
    if sum(row.rebought for row in rows) != state.rebought:
        evidence.report("chips", f"{state.id}'s ledger disagrees with its rebuys")
    if max(Counter(row.player.id for row in rows).values(), default=0) > 1:
        evidence.report("chips", f"{state.id}'s ledger has someone twice")

    # A bot that leaves before its first round leaves no row, so only people are counted.
    surplus, asked_back = Counter({row.player.id: row.granted for row in rows}), Counter()
    surplus.update({id: player.owed for id, player in state.players.items()})
    for name in {step.command for step in steps if step.table == state.id}:
        match name in evidence.attempts and evidence.attempts[name].command:
            case cmd.GrantChips(player=player, amount=amount):
                surplus[player] -= amount
            case cmd.TakeBackChips(player=player, amount=amount):
                asked_back[player] += amount
    # Less is taken back than was asked for where the stack does not cover it.
    if wrong := [p for p in evidence.players if not -asked_back[p] <= surplus[p] <= 0]:
        evidence.report("chips", f"{state.id}'s grants to {wrong} are out: {surplus}")


async def read_history(store, table):
    records, has_more = [], True
    while has_more:
        before = records[-1].round if records else None
        page, has_more = await read_rounds(store, TableKeys(table), before, EVERYTHING)
        records += page
    return records


def _check_history(evidence, state, records, tonight):
    if len({record.round for record in records}) < len(records):
        evidence.report("twice", f"{state.id} has two records of one round")
    seats = [seat for record in tonight for seat in record.seats]
    if sum(bettor.net for seat in seats for bettor in (seat, *seat.behind)) != -state.house_net:
        evidence.report("chips", f"{state.id}'s history disagrees with the house's result")
    for record in records:
        try:
            check_round(record, record.shoe)
        except Refusal as fault:
            evidence.report("false record", f"{state.id}, round {record.round}: {fault.message}")


def _count_options(counts, state, records):
    for record in records:
        seats = record.seats
        shares_a_stack = len({seat.player for seat in seats}) < len(seats)
        counts["rounds"] += 1
        counts["rounds with side bets"] += any(seat.side_bets for seat in seats)
        counts["rounds with several seats"] += shares_a_stack
        counts["rounds with a bankroll on several seats"] += shares_a_stack and state.house
        counts["rounds with backers"] += any(seat.behind for seat in seats)
        counts["rounds out of seat order"] += (record.order or []) != sorted(record.order or [])


def _house_result(state):
    """With the hands that are settled in a round that still goes on."""
    in_play = state.play.boxes if state.round_in_play else ()
    return state.house_net - sum(box.net for box in in_play)


def _of(player, moves):
    return [move for move in moves if move.player == player]


def _total(moves):
    return sum(move.amount for move in moves)
