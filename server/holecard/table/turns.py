"""A seat's decisions within a round: answering an offer, and acting on a hand."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

from msgspec.structs import replace

from holecard.game.dealer import NO_ROUND, Dealer
from holecard.game.legality import Answer, check_answer
from holecard.table.betting import check_not_paused
from holecard.table.clocks import note_answered
from holecard.table.draft import Draft
from holecard.table.state import Person, TableState
from holecard_protocol import commands as cmd
from holecard_protocol.cards import Action, Card
from holecard_protocol.refusals import Reason
from holecard_protocol.units import SeatIndex


def answer_offer(draft: Draft, who: Person, command: cmd.AnswerOffer) -> None:
    state, index = draft.state, draft.own_seat(who)
    if command.round != state.round:
        raise Reason.ROUND_OVER(round=state.round)
    box = state.box_at(index)
    if state.play is None or box is None:
        raise Reason.NO_OFFER()
    answer = Answer(command.insurance or 0, bool(command.even_money), bool(command.surrender))
    if not box.offer_open:
        if state.phase == "offers" and not box.insurance:
            # A seat that was passed over for lack of chips is told so.
            check_answer(state.rules, state.play.dealer[0], box, answer)
        raise Reason.OFFER_CLOSED()
    check_not_paused(state)
    note_answered(draft, index)
    run_dealer(draft, lambda dealer: dealer.answer(index, answer))


def act(draft: Draft, who: Person, command: cmd.Act) -> None:
    state, index = draft.state, draft.own_seat(who)
    if state.play is None or state.play.stage != "turns":
        raise (Reason.TURN_OVER if 0 < command.turn <= state.turn else _why_no_turn(state))()
    if command.turn != state.turn:
        raise Reason.OTHER_TURN(seat=state.play.seat_to_act, turn=state.turn)
    if state.play.seat_to_act != index:
        raise Reason.NOT_YOUR_TURN(seat=state.play.seat_to_act, turn=state.turn)
    check_not_paused(state)
    note_answered(draft, index)
    take_action(draft, command.action)


def take_action(draft: Draft, action: Action, *, auto: bool = False) -> None:
    run_dealer(draft, lambda dealer: dealer.act(action, auto=auto))


def decline_for(draft: Draft, index: SeatIndex) -> None:
    run_dealer(draft, lambda dealer: dealer.answer(index, Answer(), auto=True))


def run_dealer(draft: Draft, step: Callable[[Dealer], None]) -> None:
    """Runs one step of the game on the table's shoe, and carries its chips over to the seats."""
    state = draft.state
    assert state.shoe is not None
    shoe = state.shoe

    def next_card(dealt: Sequence[Card]) -> Card:
        nonlocal shoe
        card, shoe = draft.context.draw_card(shoe, dealt)
        return card

    dealer = Dealer(state.rules, next_card, state.play or NO_ROUND)
    step(dealer)
    play = dealer.round

    seats = list(state.seats)
    for box, before in zip_longest(play.boxes, state.play.boxes if state.play else ()):
        if box is not before and (seat := seats[box.seat]):
            # By the difference, because a seat that is out of the round may have rebought.
            gain = box.stack - (before.stack if before else box.opening_stack - box.bet)
            seats[box.seat] = replace(seat, stack=seat.stack + gain) if gain else seat
    # The offers share one clock. Any other step ends the decision that the clock ran for.
    clock = state.clock if state.play and play.stage == "offers" else None
    draft.state = replace(state, play=play, shoe=shoe, seats=tuple(seats), clock=clock)
    draft.events += dealer.events


def _why_no_turn(state: TableState) -> Reason:
    if state.play is None or state.phase != "offers":
        return Reason.NO_TURN
    insurable = state.play.dealer[0][0] == "A" and state.rules.insurance != "none"
    return Reason.INSURANCE_FIRST if insurable else Reason.SURRENDER_FIRST
