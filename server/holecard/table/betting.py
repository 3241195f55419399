"""Placing a bet, taking it back and making it final."""

from holecard import wire
from holecard.game.legality import check_bet
from holecard.table.clocks import start_clock
from holecard.table.draft import Draft
from holecard.table.state import Person, TableState
from holecard_protocol import commands as cmd
from holecard_protocol.refusals import Reason
from holecard_protocol.units import SeatIndex


def bet(draft: Draft, who: Person, command: cmd.PlaceBet) -> None:
    index = _seat_that_may_bet(draft, who, command.round)
    seat = draft.seat(index)
    if command.amount:
        check_bet(draft.state.rules, command.amount, seat.stack + seat.bet)
    entropy = bytes.fromhex(command.entropy) if command.entropy else seat.entropy
    seat = draft.change_seat(
        index,
        stack=seat.stack + seat.bet - command.amount,
        bet=command.amount,
        entropy=entropy if command.amount else b"",
        sitting_out=False,
        missed_clocks=0,
    )
    draft.events.append(wire.BetPlaced(seat=index, amount=seat.bet, stack=seat.stack))


def deal(draft: Draft, who: Person, command: cmd.Deal) -> None:
    index = _seat_that_may_bet(draft, who, command.round)
    check_not_paused(draft.state)
    if not draft.seat(index).bet:
        raise Reason.NO_BET()
    seat = draft.change_seat(index, ready=True)
    if draft.state.clock is None and not seat.bot:
        start_clock(draft)
    draft.events.append(wire.SeatReady(seat=index, deadline=draft.announce_deadline()))


def return_bet(draft: Draft, index: SeatIndex, *, unasked: bool = False) -> None:
    """Gives back a bet that has not been dealt to, if there is one."""
    seat = draft.seat(index)
    if seat.bet and not seat.dealt_in:
        seat = draft.change_seat(index, stack=seat.stack + seat.bet, bet=0, entropy=b"")
        draft.events.append(wire.BetPlaced(seat=index, amount=0, stack=seat.stack))
        if unasked:
            draft.tell(seat.player, "bet_returned")
        if seat.sitting_out:
            # To a client, that `bet_placed` has brought the seat back.
            draft.events.append(wire.SeatSatOut(seat=index))


def check_betting_on(state: TableState, round: int) -> None:
    if state.play is not None:
        raise Reason.BETTING_CLOSED()
    if round != state.round:
        raise Reason.OTHER_ROUND(round=state.round)


def check_not_paused(state: TableState) -> None:
    if state.paused:
        raise Reason.PAUSED()


def _seat_that_may_bet(draft: Draft, who: Person, round: int) -> SeatIndex:
    index = draft.own_seat(who)
    check_betting_on(draft.state, round)
    if draft.seat(index).ready:
        raise Reason.BET_IS_FINAL()
    return index
