"""A seat's decisions within a round: answering an offer, and acting on a hand."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from holecard.game.dealer import NO_ROUND, Dealer
from holecard.game.legality import Answer, check_answer
from holecard.game.round import Round
from holecard.table.betting import check_not_paused
from holecard.table.clocks import note_answered
from holecard.table.draft import Draft
from holecard.table.state import Person, Player, TableState, Turn
from holecard_protocol import commands as cmd
from holecard_protocol.cards import Action, Card
from holecard_protocol.refusals import Reason
from holecard_protocol.units import PlayerId, SeatIndex


def answer_offer(draft: Draft, who: Person, command: cmd.AnswerOffer) -> None:
    state, seats = draft.state, draft.own_seats(who, command.seat)
    if command.round != state.round:
        raise Reason.ROUND_OVER(round=state.round)
    boxes = [box for box in map(state.box_at, seats) if box]
    if state.play is None or not boxes:
        raise Reason.NO_OFFER()
    box = next((box for box in boxes if box.offer_open), boxes[0])
    answer = Answer(command.insurance or 0, bool(command.even_money), bool(command.surrender))
    if not box.offer_open:
        if state.phase == "offers" and not box.insurance:
            # A seat that was passed over for lack of chips is told so.
            check_answer(state.rules, state.play, box, answer)
        raise Reason.OFFER_CLOSED()
    check_not_paused(state)
    note_answered(draft, who.id)
    run_dealer(draft, lambda dealer: dealer.answer(box.seat, answer))


def act(draft: Draft, who: Person, command: cmd.Act) -> None:
    turn = own_turn(draft.state, who.id, command.turn)
    check_not_paused(draft.state)
    note_answered(draft, who.id)
    take_action(draft, turn.seat, command.action)


def own_turn(state: TableState, player: PlayerId, number: int) -> Turn:
    if player not in state.players:
        raise Reason.NOT_SEATED()
    for turn in state.turns:
        if turn.number == number:
            if (seat := state.seats[turn.seat]) and seat.player == player:
                return turn
            if state.rules.turns == "at_once":
                raise Reason.SOMEONE_ELSES_TURN(seat=turn.seat, turn=number)
            raise Reason.NOT_YOUR_TURN(seat=turn.seat, turn=number)
    if state.turns and state.rules.turns == "in_order":
        raise Reason.OTHER_TURN(seat=state.turns[0].seat, turn=state.turn)
    raise (Reason.TURN_OVER if state.turns or 0 < number <= state.turn else _why_no_turn(state))()


def take_action(draft: Draft, seat: SeatIndex, action: Action, *, auto: bool = False) -> None:
    play = draft.state.play
    decision = play.decision_of(seat) if play else None
    assert decision is not None
    run_dealer(draft, lambda dealer: dealer.act(decision, action, auto=auto), ends_turn_of=seat)


def decline_for(draft: Draft, index: SeatIndex) -> None:
    run_dealer(draft, lambda dealer: dealer.answer(index, Answer(), auto=True))


def run_dealer(
    draft: Draft, step: Callable[[Dealer], None], ends_turn_of: SeatIndex | None = None
) -> None:
    """Runs one step of the game on the table's shoe, and carries its chips over to the players."""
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
    draft.state = replace(
        state,
        play=play,
        shoe=shoe,
        players=_paid(state, play),
        phase_clock=state.phase_clock if state.play and play.stage == "offers" else None,
        turns=tuple([turn for turn in state.turns if turn.seat != ends_turn_of]),
    )
    draft.events += dealer.events


def _paid(state: TableState, play: Round) -> dict[PlayerId, Player]:
    """Only stacks that the step changed: a player who is out of the round may have rebought."""
    before = state.play.stacks if state.play else None
    if play.stacks == before:
        return state.players
    players = state.players.copy()
    for box in play.boxes:
        stack = play.stacks[box.owner]
        if (not before or stack != before[box.owner]) and (seat := state.seats[box.seat]):
            players[seat.player] = replace(players[seat.player], stack=stack)
    return players


def _why_no_turn(state: TableState) -> Reason:
    if state.play is None or state.phase != "offers":
        return Reason.NO_TURN
    insurable = state.play.dealer[0][0] == "A" and state.rules.insurance != "none"
    return Reason.INSURANCE_FIRST if insurable else Reason.SURRENDER_FIRST
