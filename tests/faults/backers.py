"""The checker's part for bets behind: what is stored agrees, and what backers were told is true."""

from collections import Counter

from holecard import wire
from holecard.node.storage import formats
from holecard.node.storage.keys import TableKeys
from holecard.table.holdings import Holdings
from holecard.table.view import backers_view, backing_view
from holecard_protocol.views import BackersView, BackingView


async def read_table(store, table):
    """Its state and its holdings, as of one moment."""
    keys = TableKeys(table)
    state, *pages = await store.read(keys.state, *keys.all_holdings())
    return formats.STATE.read(state), Holdings(formats.HOLDINGS.read(page) or {} for page in pages)


def check_bets(evidence, state, holdings, records):
    counts, totals = Counter(), Counter()
    results = {
        (record.round, backer.player): (seat.seat, backer.bet, backer.net)
        for record in records
        for seat in record.seats
        for backer in seat.behind
    }
    for holding in holdings.everyone():
        bet, who = holding.behind, holding.person.id
        if holding.live_bet:
            counts[bet.seat] += 1
            totals[bet.seat] += bet.amount
            if bet.round != state.round or state.phase == "settled":
                evidence.report("backers", f"{state.id} never settled {bet}")
        elif bet and results.get((bet.round, who)) != (bet.seat, bet.amount, bet.net):
            evidence.report("backers", f"{state.id}'s history does not have {who}'s {bet}")
    tallies = {each.seat: (each.count, each.total) for each in backers_view(state).seats}
    if state.phase != "settled" and tallies != {at: (counts[at], totals[at]) for at in counts}:
        evidence.report("backers", f"{state.id} counts {tallies}, and the bets are {totals}")


def check_what_was_told(evidence, steps):
    """A client never heard of chips, a bet, a result or a tally that the store did not hold."""
    backings, tallies = set(), set()
    for step in (step for step in steps if step.state):
        state = formats.STATE.decode(step.state)
        tallies.add((step.table, _tallies(state)))
        backings.add((step.table, None, _backing(state, None)))
        backings |= {(step.table, who, _backing(state, own)) for who, own in step.holdings.items()}
    for table, player, backing in evidence.backings:
        if backings.isdisjoint({(table, player, backing), (table, None, backing)}):
            evidence.report("false backing", f"{player} never had {backing} at {table}")
    for table, tally in evidence.tallies:
        if (table, tally) not in tallies:
            evidence.report("false backing", f"{table} never had the backers {tally}")


def is_out_of_date(mirror, state, holdings):
    if not state.rules.bet_behind:
        return False
    # After the round a seat may be freed, which takes its tally away and tells nobody.
    if state.phase != "settled":
        told = mirror.last_tally
        seats = told.seats if told and told.round == state.round else []
        if BackersView(round=state.round, seats=seats).model_dump_json() != _tallies(state):
            return True
    told, me = mirror.last_backing, mirror.me.id
    stored = _backing(state, holdings.get(me))
    return me not in state.players and (told and told.model_dump_json()) != stored


def _backing(state, holding):
    frame = wire.to_json(backing_view(state, holding))
    return BackingView.model_validate_json(frame).model_dump_json()


def _tallies(state):
    return BackersView.model_validate_json(wire.to_json(backers_view(state))).model_dump_json()
