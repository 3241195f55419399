"""Placing a bet, taking it back and making it final."""

from holecard.game.legality import check_bet
from holecard.table.clocks import start_clock
from holecard.table.draft import Draft
from holecard.table.state import Person, TableState
from holecard_protocol import commands as cmd
from holecard_protocol import events as ev
from holecard_protocol.errors import ErrorCode, Refusal
from holecard_protocol.units import SeatIndex


def bet(draft: Draft, who: Person, command: cmd.PlaceBet) -> None:
    index = _open_circle(draft, who, command.round)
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
    draft.events.append(ev.BetPlaced(seat=index, amount=seat.bet, stack=seat.stack))


def deal(draft: Draft, who: Person, command: cmd.Deal) -> None:
    index = _open_circle(draft, who, command.round)
    check_not_paused(draft.state)
    if not draft.seat(index).bet:
        raise Refusal(ErrorCode.INVALID_BET, "Place a bet first.")
    seat = draft.change_seat(index, ready=True)
    if draft.state.clock is None and not seat.bot:
        start_clock(draft)
    draft.events.append(ev.SeatReady(seat=index, deadline=draft.announce_deadline()))


def return_bet(draft: Draft, index: SeatIndex) -> None:
    """Gives back a bet that has not been dealt to, if there is one."""
    seat = draft.seat(index)
    if seat.bet and not seat.dealt_in:
        seat = draft.change_seat(index, stack=seat.stack + seat.bet, bet=0, entropy=b"")
        draft.events.append(ev.BetPlaced(seat=index, amount=0, stack=seat.stack))


def check_not_paused(state: TableState) -> None:
    if state.paused:
        raise Refusal(ErrorCode.PAUSED, "The host has paused the game. Wait for it to resume.")


def _open_circle(draft: Draft, who: Person, round: int) -> SeatIndex:
    state, index = draft.state, draft.own_seat(who)
    if state.phase != "betting":
        raise Refusal(ErrorCode.STALE, "Betting is closed. Wait for the next round.")
    if round != state.round:
        raise Refusal(ErrorCode.STALE, f"The table is taking bets for round {state.round}.")
    if draft.seat(index).ready:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, "Your bet is final. Wait for the deal.")
    return index
