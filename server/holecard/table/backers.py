"""Betting behind a seat. The bets are kept with their owners' chips, and a seat has only a tally.

None of this makes an event: an update for each of a thousand bets would swamp the table.
"""

from collections import defaultdict
from collections.abc import Collection

from msgspec.structs import replace

from holecard import wire
from holecard.game.backing import follow
from holecard.game.legality import check_bet_behind
from holecard.game.round import Round
from holecard.table.betting import check_betting_on
from holecard.table.draft import Draft
from holecard.table.holdings import BetBehind, Holding
from holecard.table.ledger import check_has_room, holding_of
from holecard.table.state import Person
from holecard_protocol import commands as cmd
from holecard_protocol.refusals import Reason
from holecard_protocol.units import MAX_BACKERS, PlayerId, SeatIndex

ROWS_KEPT_FOR_SEATS = 100
"""A crowd of backers that comes and goes must not fill the ledger for those who want to sit."""


def bet_behind(draft: Draft, who: Person, command: cmd.BetBehind) -> None:
    state, index, amount = draft.state, command.seat, command.amount
    if not state.rules.bet_behind:
        raise Reason.NO_BET_BEHIND()
    if who.id in state.players:
        raise Reason.BEHIND_WITH_A_SEAT()
    check_betting_on(state, command.round)
    withdraw(draft, who.id)
    if not amount:
        return
    state.check_has_seat(index)
    if state.seats[index] is None:
        raise Reason.BEHIND_AN_EMPTY_SEAT()
    holding = holding_of(state, draft.holdings, who)
    check_bet_behind(state.rules, amount, holding.stack)
    if draft.state.backers >= MAX_BACKERS:
        raise Reason.TOO_MANY_BACKERS(most=MAX_BACKERS)
    check_has_room(state, draft.holdings, who, spare=ROWS_KEPT_FOR_SEATS)
    bet = BetBehind(state.round, index, amount)
    draft.put_holdings(replace(holding, stack=holding.stack - amount, behind=bet))
    _count(draft, bet, +1)


def withdraw(draft: Draft, player: PlayerId) -> None:
    """Gives back that person's bet, if they have one that has not been dealt to."""
    holding = draft.holdings.get(player)
    if holding and (bet := holding.live_bet) and draft.state.play is None:
        draft.put_holdings(_returned(holding, bet))
        _count(draft, bet, -1)


def return_bets_behind(draft: Draft, seats: Collection[SeatIndex]) -> None:
    """Before the deal."""
    backed = [index for index in seats if draft.seat(index).backers]
    if backed and draft.state.play is None:
        bets = ((holding, holding.live_bet) for holding in draft.holdings.everyone())
        draft.put_holdings(*(_returned(of, bet) for of, bet in bets if bet and bet.seat in backed))
        for index in backed:
            draft.change_seat(index, backers=0, behind=0)


def settle_backers(draft: Draft, play: Round) -> dict[SeatIndex, list[wire.BackerRecord]]:
    """Returns each seat's part of the round's record."""
    records: dict[SeatIndex, list[wire.BackerRecord]] = defaultdict(list)
    if not draft.state.backers:
        return records
    rules, boxes, settled, won = draft.state.rules, {b.seat: b for b in play.boxes}, [], 0
    for holding in draft.holdings.everyone():
        if bet := holding.live_bet:
            who, stack, account = holding.person, holding.stack + bet.amount, holding.account
            wager, net = follow(rules, boxes[bet.seat], bet.amount, stack)
            result = replace(bet, wager=wager, net=net)
            settled.append(Holding(who, False, stack + net, account.after_round(net), result))
            records[bet.seat].append(
                wire.BackerRecord(
                    player=who.id, name=who.name, bet=bet.amount, stack=stack, net=net
                )
            )
            won += net
    draft.put_holdings(*settled)
    draft.change(house_net=draft.state.house_net - won)
    return records


def _returned(holding: Holding, bet: BetBehind) -> Holding:
    return replace(holding, stack=holding.stack + bet.amount, behind=None)


def _count(draft: Draft, bet: BetBehind, sign: int) -> None:
    seat = draft.seat(bet.seat)
    draft.change_seat(bet.seat, backers=seat.backers + sign, behind=seat.behind + sign * bet.amount)
