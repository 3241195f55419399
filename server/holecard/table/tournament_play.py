"""What a table does differently in a tournament: everyone bets in every round, and it ends."""

from typing import Any

from msgspec.structs import replace

from holecard import wire
from holecard.table.betting import return_bet
from holecard.table.clocks import start_clock
from holecard.table.draft import Draft
from holecard.table.holdings import Holding
from holecard.table.seating import vacate
from holecard.table.state import Person, Player, Report, Score, TableState, TournamentPart
from holecard_protocol import commands as cmd
from holecard_protocol.commands.base import TableCommand
from holecard_protocol.refusals import Reason
from holecard_protocol.units import SeatIndex

_OF_PLAY = (cmd.PlaceBet, cmd.Deal, cmd.AnswerOffer, cmd.Act, cmd.ComeBack)


def check_command(draft: Draft, who: Person, command: TableCommand) -> None:
    state, part = draft.state, part_of(draft.state)
    if isinstance(command, cmd.Say):
        return
    if not isinstance(command, _OF_PLAY):
        raise Reason.NOT_IN_A_TOURNAMENT()
    if part.over:
        raise Reason.TABLE_OVER()
    is_betting = isinstance(command, cmd.PlaceBet | cmd.Deal) and command.round == state.round
    if is_betting and part.bettor is not None and part.bettor not in draft.own_seats(who):
        raise Reason.NOT_YOUR_BET(seat=part.bettor)


def part_of(state: TableState) -> TournamentPart:
    assert state.tournament is not None
    return state.tournament


def change_part(draft: Draft, **fields: Any) -> None:
    draft.change(tournament=replace(part_of(draft.state), **fields))


def from_the_button(state: TableState) -> list[SeatIndex]:
    """The occupied seats, in the order of play."""
    button = (state.tournament and state.tournament.button) or 0
    return sorted((index for index, _ in state.occupied()), key=lambda index: index < button)


def collect_bets(draft: Draft) -> bool:
    """True once all are final. Absent players are waited for only if everyone is absent."""
    if (button := part_of(draft.state).button) is not None and not draft.state.seats[button]:
        move_button(draft)  # Or the next seat would go first in this round and in the next.
    state, part = draft.state, part_of(draft.state)
    people = [seat for _, seat in state.occupied() if not state.players[seat.player].bot]
    skips_the_absent = any(not seat.sitting_out for seat in people)
    while pending := [i for i in from_the_button(draft.state) if not draft.seat(i).ready]:
        bettor, asked = (None, pending) if part.button is None else (pending[0], pending[:1])
        if skips_the_absent and all(draft.seat(index).sitting_out for index in asked):
            close_bets(draft, asked)
            continue
        if draft.state.phase_clock is None or bettor != part.bettor:
            change_part(draft, bettor=bettor)
            start_clock(draft)
        return False
    change_part(draft, bettor=None)
    return True


def close_bets(draft: Draft, seats: list[SeatIndex]) -> None:
    """Whoever has not bet bets the minimum, so that nobody can sit on a lead."""
    least = draft.state.rules.min_bet
    for index in seats:
        seat = draft.seat(index)
        if not seat.bet:
            stack = draft.change_player(
                seat.player, stack=draft.player_at(index).stack - least
            ).stack
            draft.events.append(wire.BetPlaced(seat=index, amount=least, stack=stack))
            if seat.sitting_out:
                # To a client, that `bet_placed` has brought the seat back.
                draft.events.append(wire.SeatSatOut(seat=index, reason="missed_clocks"))
        draft.change_seat(index, bet=seat.bet or least, ready=True)
        draft.events.append(wire.SeatReady(seat=index, deadline=draft.announce_deadline()))


def close_late_bets(draft: Draft) -> None:
    bettor = part_of(draft.state).bettor
    pending = [index for index, seat in draft.state.occupied() if not seat.ready]
    close_bets(draft, pending if bettor is None else [bettor])


def may_deal_again(draft: Draft) -> bool:
    state, part = draft.state, part_of(draft.state)
    has_rounds_left = state.round < part.rounds or state.play is None
    is_in_time = part.ends_at is None or draft.now < part.ends_at
    return bool(state.players) and has_rounds_left and is_in_time and not part.stopping


def unseat_those_who_are_out(draft: Draft) -> None:
    for id, player in draft.state.players.items():
        if player.stack < draft.state.rules.min_bet:
            vacate(draft, draft.state.seats_of(id), "out")
            draft.tell(player.person, "out")


def move_button(draft: Draft) -> None:
    if (button := part_of(draft.state).button) is not None:
        later = (index for index in from_the_button(draft.state) if index != button)
        change_part(draft, button=next(later, button))


def end_play(draft: Draft) -> None:
    for index, _ in draft.state.occupied():
        return_bet(draft, index)
    draft.change(phase_clock=None, used_at=draft.now)
    change_part(draft, over=True, bettor=None)
    keep_report(draft)


def keep_report(draft: Draft) -> None:
    """Each player's stack is that after their last finished round, wherever it is now."""
    part, scores = part_of(draft.state), {}
    everyone: list[Player | Holding] = [*draft.state.players.values(), *draft.holdings.everyone()]
    for each in everyone:
        account = each.account
        scores[each.person.id] = Score(account.starting + account.net, account.rounds)
    draft.keep(Report(scores, part.orders, part.over))
