"""After every change, the table moves on by itself until it has to wait for someone."""

from typing import assert_never

from msgspec.structs import replace

from holecard import wire
from holecard.game.dealer import Dealer, Stake
from holecard.game.round import Decision, Round
from holecard.game.shoe import is_spent
from holecard.table import backers, rotation, tournament_play
from holecard.table.between_rounds import end_tournament_play, next_round, retire_shoe
from holecard.table.chips import pay_owed
from holecard.table.clocks import SECOND, awaited, full_clock, is_waited_for, start_clock
from holecard.table.draft import Draft
from holecard.table.record import record_of
from holecard.table.seating import next_in_line, put_out, vacate
from holecard.table.state import Turn
from holecard.table.turns import decline_for, run_dealer, take_action
from holecard.table.view import actions_for, open_offers, waiting_hands
from holecard_protocol.units import Cents, PlayerId


def advance(draft: Draft) -> None:
    while not (draft.state.closed or draft.state.room.paused_at is not None) and _step(draft):
        pass


def start_round(draft: Draft) -> None:
    backers.return_bets_behind(draft, [i for i, seat in draft.state.occupied() if not seat.bet])
    state = draft.state
    assert state.shoe is not None
    betting = [(index, seat) for index, seat in state.occupied() if seat.bet]
    shoe = state.shoe
    if not shoe.drawn:
        shoe = replace(shoe, entropy=b"".join(seat.entropy for _, seat in betting))
    if state.tournament:
        betting = [(index, draft.seat(index)) for index in tournament_play.from_the_button(state)]
    seats, stacks = list(state.seats), {id: each.stack for id, each in state.players.items()}
    for index, seat in betting:
        seats[index] = replace(seat, dealt_in=True, entropy=b"")
        stacks[seat.player] += seat.staked
    draft.change(shoe=shoe, seats=tuple(seats))
    stakes = [Stake(i, s.bet, stacks[s.player], dict(s.side_bets), s.player) for i, s in betting]
    bets = [
        wire.Bet(seat=i, amount=seat.bet, side_bets=dict(seat.side_bets)) for i, seat in betting
    ]
    draft.events.append(wire.RoundStarted(round=state.round, bets=bets, entropy=shoe.entropy.hex()))
    run_dealer(draft, lambda dealer: dealer.deal(stakes))


def _step(draft: Draft) -> bool:
    """False when the table now waits. An offer or a turn with no clock is not announced yet."""
    play, part = draft.state.play, draft.state.tournament
    if part and part.over:
        return False
    if play is None:
        return _step_tournament_betting(draft) if part else _step_betting(draft)
    match play.stage:
        case "offers":
            return _step_offers(draft, play)
        case "turns":
            return _step_turns(draft, play)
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
            a_person_is_ready = a_person_is_ready or not state.players[seat.player].bot
        elif seat and not seat.sitting_out:
            someone_is_awaited = True
    if someone_is_ready and someone_is_awaited and not state.settings.rebuy:
        for player in map(draft.player_at, awaited(state)):
            chips = player.stack + state.on_felt(player.person.id)
            if chips < state.rules.min_bet and not player.bot:
                put_out(draft, player.person.id, "no_chips")
                draft.tell(player.person, "no_chips")
                return True
    if state.phase_clock and not a_person_is_ready:
        draft.change(phase_clock=None)
    if someone_is_ready and not someone_is_awaited and not next_in_line(state):
        start_round(draft)
        return True
    return False


def _step_tournament_betting(draft: Draft) -> bool:
    if not tournament_play.may_deal_again(draft):
        end_tournament_play(draft)
    elif tournament_play.collect_bets(draft):
        start_round(draft)
        return True
    return False


def _step_offers(draft: Draft, play: Round) -> bool:
    if draft.state.phase_clock is None:
        start_clock(draft)
        draft.events.append(
            wire.OffersOpened(
                round=draft.state.round,
                deadline=draft.announce_deadline(),
                offers=open_offers(draft.state),
            )
        )
    for box in play.boxes:
        if box.offer_open and not is_waited_for(draft, box.seat):
            decline_for(draft, box.seat)
            return True
    return False


def _step_turns(draft: Draft, play: Round) -> bool:
    announced = [turn.seat for turn in draft.state.turns]
    for decision in play.decisions:
        if play.boxes[decision.place].seat not in announced:
            _start_turn(draft, play, decision)
    for turn in draft.state.turns:
        if not is_waited_for(draft, turn.seat):
            take_action(draft, turn.seat, "stand", auto=True)
            return True
    return False


def _start_turn(draft: Draft, play: Round, decision: Decision) -> None:
    state = draft.state
    turn = Turn(state.turn + 1, play.boxes[decision.place].seat, full_clock(draft))
    draft.state = replace(state, turn=turn.number, turns=(*state.turns, turn))
    deadline = state.deadline_of(turn.clock)
    if state.rules.turns == "in_order":
        draft.announced_deadline = deadline
    draft.events.append(
        wire.TurnStarted(
            turn=turn.number,
            seat=turn.seat,
            hand=decision.hand,
            actions=actions_for(state.rules, play, decision),
            waiting=[] if play.order else waiting_hands(state.rules, play),
            deadline=deadline,
        )
    )


def _step_settled(draft: Draft) -> bool:
    if draft.state.phase_clock is not None:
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
    _note_results(draft, play)
    behind = backers.settle_backers(draft, play)

    spent = draft.state.room.shuffling or is_spent(shoe, draft.state.rules.penetration)
    draft.keep(record_of(draft.state, play, shoe, behind, at=draft.now, reveal_seed=spent))
    if spent:
        retire_shoe(draft, is_in_the_record=True)
    for player in draft.state.players:
        pay_owed(draft, player)
    for index, seat in draft.state.occupied():
        if seat.leaving:
            vacate(draft, [index], seat.leaving)
    rotation.count_round(draft)
    if draft.state.tournament:
        tournament_play.keep_report(draft)


def _note_results(draft: Draft, play: Round) -> None:
    state, results = draft.state, []
    nets: dict[PlayerId, Cents] = {}
    for box in play.boxes:
        id, net = draft.seat(box.seat).player, box.net
        nets[id] = nets.get(id, 0) + net
        results.append(wire.SeatResult(seat=box.seat, net=net, stack=state.players[id].stack))
    players, next_bets_at = state.players.copy(), draft.now + state.settings.pause_seconds * SECOND
    for id, net in nets.items():
        account = players[id].account.after_round(net)
        players[id] = replace(players[id], account=account, active_at=next_bets_at)
    draft.change(players=players, house_net=state.house_net - sum(nets.values()))
    draft.events.append(wire.RoundEnded(round=state.round, results=results))
