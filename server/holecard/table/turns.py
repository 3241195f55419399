"""A seat's decisions within a round: answering an offer, and acting on a hand."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from holecard.game.dealer import NO_ROUND, Dealer
from holecard.game.legality import Answer, check_answer
from holecard.game.round import Round
from holecard.table.betting import check_not_paused
from holecard.table.clocks import note_answered
from holecard.table.draft import Draft
from holecard.table.state import Person, TableState
from holecard_protocol import commands as cmd
from holecard_protocol.cards import Action, Card
from holecard_protocol.errors import ErrorCode, Refusal
from holecard_protocol.units import SeatIndex


def answer_offer(draft: Draft, who: Person, command: cmd.AnswerOffer) -> None:
    state, index = draft.state, draft.own_seat(who)
    if command.round != state.round:
        raise Refusal(ErrorCode.STALE, f"That round is over. {_what_waits(state)}")
    box = state.box_at(index)
    if state.play is None or box is None:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, f"You have no offer. {_what_waits(state)}")
    answer = Answer(command.insurance or 0, bool(command.even_money), bool(command.surrender))
    if not box.offer_open:
        if state.phase == "offers" and not box.insurance:
            # A seat that was passed over for lack of chips is told so.
            check_answer(state.rules, state.play.dealer[0], box, answer)
        raise Refusal(ErrorCode.STALE, f"You have no offer left to answer. {_what_waits(state)}")
    check_not_paused(state)
    note_answered(draft, index)
    run_dealer(draft, lambda dealer: dealer.answer(index, answer))


def act(draft: Draft, who: Person, command: cmd.Act) -> None:
    state, index = draft.state, draft.own_seat(who)
    if state.play is None or state.phase != "playing":
        is_over = 0 < command.turn <= state.turn
        code = ErrorCode.STALE if is_over else ErrorCode.ILLEGAL_ACTION
        raise Refusal(code, f"No hand is to act now. {_what_waits(state)}")
    if command.turn != state.turn:
        raise Refusal(ErrorCode.STALE, f"That turn is over. {_what_waits(state)}")
    if seat_to_act(state.play) != index:
        raise Refusal(ErrorCode.NOT_YOUR_TURN, f"Wait for your turn. {_what_waits(state)}")
    check_not_paused(state)
    note_answered(draft, index)
    take_action(draft, command.action)


def take_action(draft: Draft, action: Action, *, auto: bool = False) -> None:
    run_dealer(draft, lambda dealer: dealer.act(action, auto=auto))


def decline_for(draft: Draft, index: SeatIndex) -> None:
    run_dealer(draft, lambda dealer: dealer.answer(index, Answer(), auto=True))


def seat_to_act(play: Round) -> SeatIndex:
    return play.boxes[play.to_act[0]].seat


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
    for place, box in enumerate(play.boxes):
        # By the difference, because a seat that is out of the round may have rebought.
        earlier = state.play.boxes[place].stack if state.play else box.opening_stack - box.bet
        if box.stack != earlier and (seat := seats[box.seat]):
            seats[box.seat] = replace(seat, stack=seat.stack + box.stack - earlier)
    # The offers share one clock. Any other step ends the decision that the clock ran for.
    clock = state.clock if state.play and play.stage == "offers" else None
    draft.change(play=play, shoe=shoe, seats=tuple(seats), clock=clock)
    draft.events += dealer.events


def _what_waits(state: TableState) -> str:
    if state.play is None:
        return "The table is taking bets."
    if state.phase == "offers":
        insurable = state.play.dealer[0][0] == "A" and state.rules.insurance != "none"
        offer = "insurance" if insurable else "early surrender"
        return f"The table is waiting for answers to the offer of {offer} (answer_offer)."
    if state.phase == "playing":
        return f"Seat {seat_to_act(state.play)} is to act, in turn {state.turn}."
    return "Betting opens shortly."
