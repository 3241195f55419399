"""Taking a seat, waiting for one, sitting out and leaving."""

from msgspec.structs import replace

from holecard import wire
from holecard.table.betting import return_bet
from holecard.table.chips import pay_owed
from holecard.table.draft import Claimed, Draft
from holecard.table.ledger import MAX_LEDGER_ROWS, Holding
from holecard.table.signals import ReserveSeat, SeatNextInLine
from holecard.table.state import Account, Payout, Person, Seat, TableState, includes, without
from holecard_protocol import commands as cmd
from holecard_protocol.refusals import Reason
from holecard_protocol.units import Millis, PlayerId, SeatIndex

MAX_QUEUE = 50
RESERVATION: Millis = 10_000


def sit(draft: Draft, who: Person, command: cmd.Sit) -> None:
    state = draft.state
    _check_may_sit(draft, who)
    if command.seat is not None and command.seat >= len(state.seats):
        raise Reason.NO_SUCH_SEAT(last=len(state.seats) - 1)
    places = places_for_people(state)
    if command.seat is not None and command.seat not in places:
        raise Reason.SEAT_TAKEN()
    waiting = [person.id for person in state.queue]
    ahead = waiting.index(who.id) if who.id in waiting else len(waiting)
    if len(places) <= ahead:
        has_bots = any(seat.bot for _, seat in state.occupied())
        raise Reason.TABLE_FULL_WITH_BOTS() if has_bots else Reason.TABLE_FULL()
    _seat_person(draft, who, places[0] if command.seat is None else command.seat)


def join_queue(draft: Draft, who: Person, _: cmd.JoinQueue) -> None:
    queue = draft.state.queue
    _check_may_sit(draft, who)
    if includes(queue, who.id):
        return
    if len(queue) >= MAX_QUEUE:
        raise Reason.QUEUE_FULL(most=MAX_QUEUE)
    draft.change(queue=(*queue, who))


def leave_queue(draft: Draft, who: Person, _: cmd.LeaveQueue) -> None:
    draft.change(queue=without(draft.state.queue, who.id))


def seat_next_in_line(draft: Draft, signal: SeatNextInLine) -> None:
    person = next_in_line(draft.state)
    if person is None or person.id != signal.player:
        return
    if _bankroll_is_elsewhere(draft):
        draft.change(queue=draft.state.queue[1:])
        draft.tell(person, "lost_place")
    else:
        _seat_person(draft, person, places_for_people(draft.state)[0])
        draft.tell(person, "seated")


def reserve_seat(draft: Draft, signal: ReserveSeat) -> None:
    state = draft.state
    if not unreserved_seats(state, draft.now, signal.player):
        raise Reason.TABLE_FULL()
    others = (each for each in state.reserved if each[1] > draft.now and each[0] != signal.player)
    draft.change(reserved=(*others, (signal.player, draft.now + RESERVATION)))


def unreserved_seats(state: TableState, now: Millis, asker: PlayerId | None = None) -> int:
    reserved = sum(until > now and player != asker for player, until in state.reserved)
    return max(0, state.seats.count(None) - len(state.queue) - reserved)


def leave_seat(draft: Draft, who: Person, _: cmd.LeaveSeat) -> None:
    vacate(draft, draft.own_seat(who), "left")


def sit_out(draft: Draft, who: Person, _: cmd.SitOut) -> None:
    put_out(draft, draft.own_seat(who), "chosen")


def put_out(draft: Draft, index: SeatIndex, reason: str) -> None:
    seat = draft.seat(index)
    if not seat.ready:
        return_bet(draft, index)
    if not seat.sitting_out:
        draft.change_seat(index, sitting_out=True)
        draft.events.append(wire.SeatSatOut(seat=index, reason=reason))


def come_back(draft: Draft, who: Person, _: cmd.ComeBack) -> None:
    index = draft.own_seat(who)
    seat = draft.seat(index)
    if seat.leaving == "left" or (seat.sitting_out and not seat.leaving):
        draft.change_seat(index, sitting_out=False, missed_clocks=0, leaving=None)
        draft.events.append(wire.SeatCameBack(seat=index))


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
        wire.SeatTaken(seat=index, player=seat.player.view(), stack=seat.stack, bot=seat.bot)
    )


def vacate(draft: Draft, index: SeatIndex, reason: str) -> None:
    """Frees the seat now, or when the round ends if it has a part in it."""
    seat = draft.seat(index)
    if draft.state.is_in_a_hand(seat):
        if not seat.leaving:
            draft.events.append(wire.SeatLeaving(seat=index))
        # A removal replaces the player's own choice, which `come_back` could undo.
        if seat.leaving in (None, "left"):
            draft.change_seat(index, leaving=reason)
        return
    return_bet(draft, index)
    pay_owed(draft, index)
    seat = draft.seat(index)
    draft.put_seat(index, None)
    if draft.state.house:
        draft.keep(payout := Payout(seat.player.id, seat.claim, seat.stack))
        draft.change(outbox=(*draft.state.outbox, payout))
    elif seat.account.rounds or not seat.bot:
        holding = Holding(seat.player, seat.bot, seat.stack, seat.account)
        draft.departed = {**draft.departed, seat.player.id: holding}
    draft.events.append(wire.SeatLeft(seat=index, reason=reason))


def check_ledger_has_room(draft: Draft, who: Person) -> None:
    """Those in the queue have been promised a row."""
    state = draft.state
    rows = {*draft.departed, *(seat.player.id for _, seat in state.occupied())}
    if len(rows | {who.id, *(person.id for person in state.queue)}) > MAX_LEDGER_ROWS:
        raise Reason.LEDGER_FULL(most=MAX_LEDGER_ROWS)


def _seat_person(draft: Draft, who: Person, index: SeatIndex) -> None:
    if draft.state.seats[index]:
        vacate(draft, index, "made_room")
    bankroll = draft.context.bankroll
    stack = bankroll.amount if bankroll else draft.state.settings.starting_stack
    holding = Holding(who, False, stack, Account(starting=stack))
    if who.id in draft.departed:
        draft.departed = dict(draft.departed)
        holding = replace(draft.departed.pop(who.id), player=who)
    occupy(draft, index, holding)
    if bankroll:
        draft.change_seat(index, claim=bankroll.claim)
        draft.keep(Claimed(who.id, bankroll.claim))
    reserved = tuple(each for each in draft.state.reserved if each[0] != who.id)
    draft.change(queue=without(draft.state.queue, who.id), reserved=reserved)


def _check_may_sit(draft: Draft, who: Person) -> None:
    if draft.state.seat_of(who.id) is not None:
        raise Reason.ALREADY_SEATED()
    if _bankroll_is_elsewhere(draft):
        raise Reason.SEATED_ELSEWHERE()
    check_ledger_has_room(draft, who)


def _bankroll_is_elsewhere(draft: Draft) -> bool:
    return draft.state.house and draft.context.bankroll is None
