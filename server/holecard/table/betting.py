"""Placing a seat's bets, taking them back and making them final."""

from holecard import wire
from holecard.game.legality import check_bet
from holecard.table.clocks import start_clock
from holecard.table.draft import Draft
from holecard.table.state import Person, TableState
from holecard_protocol import commands as cmd
from holecard_protocol.refusals import Reason
from holecard_protocol.units import PlayerId, SeatIndex


def bet(draft: Draft, who: Person, command: cmd.PlaceBet) -> None:
    state, amount, side_bets = draft.state, command.amount, command.side_bets or {}
    index = draft.own_seats(who, command.seat)[0]
    check_betting_on(state, command.round)
    seat, player = draft.seat(index), state.players[who.id]
    if seat.ready:
        raise Reason.BET_IS_FINAL()
    stack = player.stack + seat.staked
    if amount:
        check_bet(state.rules, amount, stack, side_bets)
    elif side_bets:
        raise Reason.SIDE_BET_ALONE()
    stack -= amount + sum(side_bets.values())
    entropy = bytes.fromhex(command.entropy) if command.entropy else seat.entropy
    draft.change_player(who.id, stack=stack, missed_clocks=0)
    draft.change_seat(
        index,
        bet=amount,
        side_bets=tuple(side_bets.items()),
        entropy=entropy if amount else b"",
        sitting_out=False,
    )
    draft.events.append(wire.BetPlaced(seat=index, amount=amount, stack=stack, side_bets=side_bets))
    if seat.sitting_out:
        bring_back(draft, who.id)


def deal(draft: Draft, who: Person, command: cmd.Deal) -> None:
    state, not_ready, has_a_bet = draft.state, [], False
    for index in draft.own_seats(who):
        seat = draft.seat(index)
        not_ready += [] if seat.ready else [index]
        has_a_bet |= seat.bet > 0
    check_betting_on(state, command.round)
    if not not_ready:
        raise Reason.BET_IS_FINAL()
    check_not_paused(state)
    if not has_a_bet:
        raise Reason.NO_BET()
    if state.phase_clock is None and not state.players[who.id].bot:
        start_clock(draft)
    for index in not_ready:
        draft.change_seat(index, ready=True)
        draft.events.append(wire.SeatReady(seat=index, deadline=draft.announce_deadline()))


def return_bet(draft: Draft, index: SeatIndex, *, unasked: bool = False) -> None:
    """Gives back a seat's bets if they have not been dealt to."""
    seat = draft.seat(index)
    if seat.bet and not seat.dealt_in:
        player = draft.player_at(index)
        stack = draft.change_player(seat.player, stack=player.stack + seat.staked).stack
        draft.change_seat(index, bet=0, side_bets=(), entropy=b"")
        draft.events.append(wire.BetPlaced(seat=index, amount=0, stack=stack))
        if unasked:
            draft.tell(player.person, "bet_returned")
        if seat.sitting_out:
            # To a client, that `bet_placed` has brought the seat back.
            draft.events.append(wire.SeatSatOut(seat=index))


def reopen_without_a_bet(draft: Draft, player: PlayerId) -> None:
    """A player is ready only with a final bet. Theirs may have gone with a seat."""
    ready = [index for index in draft.state.seats_of(player) if draft.seat(index).ready]
    if draft.state.play is None and not any(draft.seat(index).bet for index in ready):
        for index in ready:
            draft.change_seat(index, ready=False)
            draft.events.append(wire.SeatNotReady(seat=index))


def bring_back(draft: Draft, player: PlayerId) -> None:
    """Ends sitting out, on all of the player's seats that they are not leaving."""
    for index in draft.state.seats_of(player):
        if (seat := draft.seat(index)).sitting_out and not seat.leaving:
            draft.change_seat(index, sitting_out=False)
            draft.change_player(player, missed_clocks=0)
            draft.events.append(wire.SeatCameBack(seat=index))


def check_betting_on(state: TableState, round: int) -> None:
    if state.play is not None:
        raise Reason.BETTING_CLOSED()
    if round != state.round:
        raise Reason.OTHER_ROUND(round=state.round)


def check_not_paused(state: TableState) -> None:
    if state.room.paused_at is not None:
        raise Reason.PAUSED()
