"""After every change, the table moves on by itself until it has to wait for someone."""

from typing import assert_never

from msgspec.structs import replace

from holecard import wire
from holecard.game.dealer import Dealer, Stake
from holecard.game.round import Round
from holecard.game.shoe import is_spent
from holecard.table.between_rounds import next_round, retire_shoe
from holecard.table.chips import pay_owed
from holecard.table.clocks import SECOND, awaited, is_waited_for, start_clock
from holecard.table.draft import Draft
from holecard.table.record import record_of
from holecard.table.seating import next_in_line, put_out, vacate
from holecard.table.turns import decline_for, run_dealer, take_action
from holecard.table.view import open_offers, turn_view, waiting_hands


def advance(draft: Draft) -> None:
    while not (draft.state.closed or draft.state.paused) and _step(draft):
        pass


def start_round(draft: Draft) -> None:
    state = draft.state
    assert state.shoe is not None
    betting = [(index, seat) for index, seat in state.occupied() if seat.bet]
    shoe = state.shoe
    if not shoe.drawn:
        shoe = replace(shoe, entropy=b"".join(seat.entropy for _, seat in betting))
    seats = tuple(
        replace(seat, dealt_in=True, entropy=b"") if seat and seat.bet else seat
        for seat in state.seats
    )
    draft.change(shoe=shoe, seats=seats)
    bets = [wire.Bet(seat=index, amount=seat.bet) for index, seat in betting]
    draft.events.append(wire.RoundStarted(round=state.round, bets=bets, entropy=shoe.entropy.hex()))
    stakes = [Stake(index, seat.bet, seat.stack + seat.bet) for index, seat in betting]
    run_dealer(draft, lambda dealer: dealer.deal(stakes))


def _step(draft: Draft) -> bool:
    """False when the table now waits. An offer or a turn with no clock is not announced yet."""
    play = draft.state.play
    if play is None:
        return _step_betting(draft)
    match play.stage:
        case "offers":
            return _step_offers(draft, play)
        case "turns":
            return _step_turn(draft, play)
        case "dealer":
            _finish_round(draft)
            return True
        case "over":
            return _step_settled(draft)
        case _:
            assert_never(play.stage)


def _step_betting(draft: Draft) -> bool:
    state = draft.state
    someone_is_ready = a_person_is_ready = someone_is_awaited = False
    for seat in state.seats:
        if seat and seat.ready:
            someone_is_ready = True
            a_person_is_ready |= not seat.bot
        elif seat and not seat.sitting_out:
            someone_is_awaited = True
    if someone_is_ready and someone_is_awaited and not state.settings.rebuy:
        for index in awaited(state):
            seat = draft.seat(index)
            if seat.stack + seat.bet < state.rules.min_bet and not seat.bot:
                put_out(draft, index, "no_chips")
                draft.tell(seat.player, "no_chips")
                return True
    if state.clock and not a_person_is_ready:
        draft.change(clock=None)
    if someone_is_ready and not someone_is_awaited and not next_in_line(state):
        start_round(draft)
        return True
    return False


def _step_offers(draft: Draft, play: Round) -> bool:
    if draft.state.clock is None:
        start_clock(draft)
        draft.events.append(
            wire.OffersOpened(
                round=draft.state.round,
                deadline=draft.announce_deadline(),
                offers=open_offers(draft.state),
            )
        )
    for box in play.boxes:
        if box.offer_open and not is_waited_for(draft.seat(box.seat)):
            decline_for(draft, box.seat)
            return True
    return False


def _step_turn(draft: Draft, play: Round) -> bool:
    if draft.state.clock is None:
        draft.change(turn=draft.state.turn + 1)
        start_clock(draft)
        turn = turn_view(draft.state, play)
        # Every turn but a round's first follows an action in the same decision.
        is_first = all(event.type != "action_taken" for event in draft.events)
        draft.events.append(
            wire.TurnStarted(
                turn=turn.turn,
                seat=turn.seat,
                hand=turn.hand,
                actions=turn.actions,
                waiting=waiting_hands(draft.state.rules, play) if is_first else [],
                deadline=draft.announce_deadline(),
            )
        )
    if is_waited_for(draft.seat(play.seat_to_act)):
        return False
    take_action(draft, "stand", auto=True)
    return True


def _step_settled(draft: Draft) -> bool:
    if draft.state.clock is not None:
        return False
    if draft.state.settings.pause_seconds:
        start_clock(draft)
    else:
        next_round(draft)
    return True


def _finish_round(draft: Draft) -> None:
    run_dealer(draft, Dealer.finish)
    play, shoe = draft.state.play, draft.state.shoe
    assert play is not None and shoe is not None

    results, next_bets_at = [], draft.now + draft.state.settings.pause_seconds * SECOND
    for box in play.boxes:
        account = draft.seat(box.seat).account
        account = replace(account, net=account.net + box.net, rounds=account.rounds + 1)
        seat = draft.change_seat(box.seat, account=account, active_at=next_bets_at)
        results.append(wire.SeatResult(seat=box.seat, net=box.net, stack=seat.stack))
    draft.change(house_net=draft.state.house_net - sum(result.net for result in results))
    draft.events.append(wire.RoundEnded(round=draft.state.round, results=results))

    spent = draft.state.room.shuffling or is_spent(shoe, draft.state.rules.penetration)
    draft.keep(record_of(draft.state, play, shoe, at=draft.now, reveal_seed=spent))
    if spent:
        retire_shoe(draft, is_in_the_record=True)
    for index, seat in draft.state.occupied():
        pay_owed(draft, index)
        if seat.leaving:
            vacate(draft, index, seat.leaving)
