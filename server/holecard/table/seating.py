"""Taking a seat, waiting for one, sitting out and leaving."""

from holecard.table.betting import return_bet
from holecard.table.draft import Bankroll, Draft
from holecard.table.ledger import Holding
from holecard.table.signals import SeatNextInLine
from holecard.table.state import Account, Person, Seat, TableState, includes, without
from holecard_protocol import commands as cmd
from holecard_protocol import events as ev
from holecard_protocol.errors import ErrorCode, Refusal
from holecard_protocol.units import SeatIndex

MAX_QUEUE = 50


def sit(draft: Draft, who: Person, command: cmd.Sit) -> None:
    state = draft.state
    _check_may_sit(draft, who)
    if command.seat is not None and command.seat >= len(state.seats):
        raise Refusal(ErrorCode.BAD_MESSAGE, f"seat: this table has 0 to {len(state.seats) - 1}.")
    places = places_for_people(state)
    if command.seat is not None and command.seat not in places:
        raise Refusal(ErrorCode.SEAT_TAKEN, "That seat is taken. Choose another, or queue.")
    waiting = [person.id for person in state.queue]
    ahead = waiting.index(who.id) if who.id in waiting else len(waiting)
    if len(places) <= ahead:
        has_bots = any(seat.bot for _, seat in state.occupied())
        then = "a bot gives up its seat after this round" if has_bots else "you get the next seat"
        raise Refusal(ErrorCode.TABLE_FULL, f"The table is full. Join the queue: {then}.")
    _seat_person(draft, who, places[0] if command.seat is None else command.seat)


def join_queue(draft: Draft, who: Person, _: cmd.JoinQueue) -> None:
    queue = draft.state.queue
    _check_may_sit(draft, who)
    if includes(queue, who.id):
        return
    if len(queue) >= MAX_QUEUE:
        raise Refusal(ErrorCode.TABLE_FULL, f"{MAX_QUEUE} people are waiting. Try another table.")
    draft.change(queue=(*queue, who))


def leave_queue(draft: Draft, who: Person, _: cmd.LeaveQueue) -> None:
    draft.change(queue=without(draft.state.queue, who.id))


def seat_next_in_line(draft: Draft, signal: SeatNextInLine) -> None:
    person = next_in_line(draft.state)
    if person is None or person.id != signal.player:
        return
    if _bankroll_is_elsewhere(draft):
        draft.change(queue=draft.state.queue[1:])
    else:
        _seat_person(draft, person, places_for_people(draft.state)[0])


def leave_seat(draft: Draft, who: Person, _: cmd.LeaveSeat) -> None:
    vacate(draft, draft.own_seat(who), "left")


def sit_out(draft: Draft, who: Person, _: cmd.SitOut) -> None:
    index = draft.own_seat(who)
    seat = draft.seat(index)
    if not seat.ready:
        return_bet(draft, index)
    if not seat.sitting_out:
        draft.change_seat(index, sitting_out=True)
        draft.events.append(ev.SeatSatOut(seat=index))


def come_back(draft: Draft, who: Person, _: cmd.ComeBack) -> None:
    index = draft.own_seat(who)
    if draft.seat(index).sitting_out:
        draft.change_seat(index, sitting_out=False, missed_clocks=0)
        draft.events.append(ev.SeatCameBack(seat=index))


def next_in_line(state: TableState) -> Person | None:
    """The head of the queue, if there is a seat for them now."""
    return state.queue[0] if state.queue and places_for_people(state) else None


def places_for_people(state: TableState) -> list[SeatIndex]:
    """Free seats, then those that a bot can give up at once."""
    free = [index for index, seat in enumerate(state.seats) if seat is None]
    bots = [index for index, seat in state.occupied() if seat.bot and not state.is_in_a_hand(seat)]
    return free + bots


def occupy(draft: Draft, index: SeatIndex, holding: Holding) -> None:
    seat = Seat(holding.player, holding.stack, holding.account, draft.now, bot=holding.bot)
    draft.put_seat(index, seat)
    draft.events.append(
        ev.SeatTaken(seat=index, player=seat.player.view(), stack=seat.stack, bot=seat.bot)
    )


def vacate(draft: Draft, index: SeatIndex, reason: str) -> None:
    """Frees the seat now, or when the round ends if it has a part in it."""
    seat = draft.seat(index)
    if draft.state.is_in_a_hand(seat):
        if not seat.leaving:
            draft.change_seat(index, leaving=reason)
            draft.events.append(ev.SeatLeaving(seat=index))
        return
    return_bet(draft, index)
    seat = draft.seat(index)
    draft.put_seat(index, None)
    draft.departures.append(Holding(seat.player, seat.bot, seat.stack, seat.account))
    draft.events.append(ev.SeatLeft(seat=index, reason=reason))


def _seat_person(draft: Draft, who: Person, index: SeatIndex) -> None:
    if draft.state.seats[index]:
        vacate(draft, index, "made_room")
    match draft.context.purse:
        case Holding(stack=stack, account=account):
            pass
        case Bankroll(amount=stack):
            account = Account(starting=stack)
        case None:
            stack = draft.state.settings.starting_stack
            account = Account(starting=stack)
    occupy(draft, index, Holding(who, False, stack, account))
    draft.change(queue=without(draft.state.queue, who.id))
    draft.arrival = who.id


def _check_may_sit(draft: Draft, who: Person) -> None:
    if draft.state.seat_of(who.id) is not None:
        raise Refusal(ErrorCode.ALREADY_SEATED, "You already have a seat at this table.")
    if _bankroll_is_elsewhere(draft):
        raise Refusal(
            ErrorCode.ALREADY_SEATED,
            "Your bankroll is on a seat at another house table. Leave that seat first.",
        )


def _bankroll_is_elsewhere(draft: Draft) -> bool:
    purse = draft.context.purse
    return isinstance(purse, Bankroll) and purse.seated_at is not None
