"""Taking a seat, waiting for one, sitting out and leaving."""

from msgspec.structs import replace

from holecard import wire
from holecard.table import backers, ledger
from holecard.table.betting import bring_back, reopen_without_a_bet, return_bet
from holecard.table.chips import pay_owed
from holecard.table.draft import Claimed, Draft
from holecard.table.holdings import Holding
from holecard.table.signals import ReserveSeat, SeatNextInLine
from holecard.table.state import (
    Account,
    Payout,
    Person,
    Player,
    Seat,
    TableState,
    includes,
    without,
)
from holecard_protocol import commands as cmd
from holecard_protocol.refusals import Reason
from holecard_protocol.units import Millis, PlayerId, SeatIndex

MAX_QUEUE = 50
RESERVATION: Millis = 10_000


def sit(draft: Draft, who: Person, command: cmd.Sit) -> None:
    state, wanted = draft.state, command.seat
    if who.id in state.players:
        _take_extra_seat(draft, who, wanted)
        return
    _check_may_sit(draft, who)
    places = places_for_people(state)
    _check_among(state, places, wanted)
    waiting = [person.id for person in state.queue]
    ahead = waiting.index(who.id) if who.id in waiting else len(waiting)
    if len(places) <= ahead:
        if any(player.bot for player in state.players.values()):
            raise Reason.TABLE_FULL_WITH_BOTS()
        raise Reason.TABLE_FULL_WITH_EXTRA_SEATS() if extra_seats(state) else Reason.TABLE_FULL()
    holding = draft.holdings.get(who.id)
    if holding and (bet := holding.live_bet) and state.round_in_play:
        draft.put_holdings(replace(holding, behind=replace(bet, wanted_seat=wanted)))
        _enqueue(draft, who)
    else:
        _seat_person(draft, who, places[0] if wanted is None else wanted)


def join_queue(draft: Draft, who: Person, _: cmd.JoinQueue) -> None:
    if who.id in draft.state.players:
        raise Reason.ALREADY_SEATED()
    _check_may_sit(draft, who)
    if len(draft.state.queue) >= MAX_QUEUE and not includes(draft.state.queue, who.id):
        raise Reason.QUEUE_FULL(most=MAX_QUEUE)
    _enqueue(draft, who)


def leave_queue(draft: Draft, who: Person, _: cmd.LeaveQueue) -> None:
    draft.change(queue=without(draft.state.queue, who.id))


def seat_next_in_line(draft: Draft, signal: SeatNextInLine) -> None:
    person = next_in_line(draft.state)
    if person is None or person.id != signal.player:
        return
    if _bankroll_is_elsewhere(draft):
        draft.change(queue=draft.state.queue[1:])
        draft.tell(person, "lost_place")
        return
    places, holding = places_for_people(draft.state), draft.holdings.get(person.id)
    wanted = holding.behind.wanted_seat if holding and holding.behind else None
    _seat_person(draft, person, wanted if wanted is not None and wanted in places else places[0])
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


def leave_seat(draft: Draft, who: Person, command: cmd.LeaveSeat) -> None:
    vacate(draft, draft.own_seats(who, command.seat), "left")


def sit_out(draft: Draft, who: Person, _: cmd.SitOut) -> None:
    draft.own_seats(who)
    put_out(draft, who.id, "chosen")


def put_out(draft: Draft, player: PlayerId, reason: str) -> None:
    for index in draft.state.seats_of(player):
        seat = draft.seat(index)
        if not seat.ready:
            return_bet(draft, index)
        if not seat.sitting_out:
            draft.change_seat(index, sitting_out=True)
            draft.events.append(wire.SeatSatOut(seat=index, reason=reason))


def come_back(draft: Draft, who: Person, _: cmd.ComeBack) -> None:
    for index in draft.own_seats(who):
        if draft.seat(index).leaving == "left":
            draft.change_seat(index, sitting_out=False, leaving=None)
            draft.change_player(who.id, missed_clocks=0)
            draft.events.append(wire.SeatCameBack(seat=index))
    bring_back(draft, who.id)


def next_in_line(state: TableState) -> Person | None:
    """The head of the queue, if there is a seat for them now."""
    # They may be a backer, whose bet must be settled first. Nobody could play before then anyway.
    if not state.queue or (state.round_in_play and state.backers):
        return None
    return state.queue[0] if places_for_people(state) else None


def places_for_people(state: TableState) -> list[SeatIndex]:
    """Free seats, then those that a bot or a player with several can give up at once."""
    bots = [index for index, seat in state.occupied() if state.players[seat.player].bot]
    giving_way = [index for index in bots + extra_seats(state) if not state.is_in_a_hand(index)]
    return _free_seats(state) + giving_way


def extra_seats(state: TableState, kept: int = 1) -> list[SeatIndex]:
    """All but each player's lowest so many of those that they keep. The highest comes first."""
    staying = [(index, seat.player) for index, seat in state.occupied() if not seat.leaving]
    own = ([index for index, its in staying if its == player] for player in state.players)
    return sorted((index for seats in own for index in seats[kept:]), reverse=True)


def occupy(draft: Draft, index: SeatIndex, holding: Holding) -> None:
    player = Player(holding.person, holding.stack, holding.account, draft.now, bot=holding.bot)
    draft.change(players=draft.state.players | {player.person.id: player})
    _add_seat(draft, index, player)


def vacate(draft: Draft, seats: list[SeatIndex], reason: str) -> None:
    """Frees each seat now, or when the round ends if it has a part in it."""
    owners = dict.fromkeys(draft.seat(index).player for index in seats)
    for index in seats:
        seat = draft.seat(index)
        if not draft.state.is_in_a_hand(index):
            _free(draft, index, reason)
            continue
        if not seat.leaving:
            draft.events.append(wire.SeatLeaving(seat=index))
        # A removal replaces the player's own choice, which `come_back` could undo.
        if seat.leaving in (None, "left"):
            draft.change_seat(index, leaving=reason)
    for player in owners:
        reopen_without_a_bet(draft, player)


def _free(draft: Draft, index: SeatIndex, reason: str) -> None:
    id = draft.seat(index).player
    return_bet(draft, index)
    backers.return_bets_behind(draft, [index])
    if is_the_last := draft.state.seats_of(id) == [index]:
        pay_owed(draft, id)
    draft.put_seat(index, None)
    draft.events.append(wire.SeatLeft(seat=index, reason=reason))
    if not is_the_last:
        return
    players = dict(draft.state.players)
    player = players.pop(id)
    draft.change(players=players)
    if draft.state.house:
        draft.keep(payout := Payout(id, player.claim, player.stack))
        draft.change(outbox=(*draft.state.outbox, payout))
    elif player.account.rounds or not player.bot:
        draft.put_holdings(Holding(player.person, player.bot, player.stack, player.account))


def _take_extra_seat(draft: Draft, who: Person, wanted: SeatIndex | None) -> None:
    state, most = draft.state, draft.state.rules.seats_per_player
    own = state.seats_of(who.id)
    if len(own) >= most:
        raise Reason.ALREADY_SEATED() if most == 1 else Reason.MOST_SEATS(most=most)
    # Another seat would keep someone at the table whom the host has removed.
    if any(draft.seat(index).leaving not in (None, "left") for index in own):
        raise Reason.ALREADY_SEATED()
    free = _free_seats(state)
    _check_among(state, free, wanted)
    if len(free) <= len(state.queue):
        raise Reason.NO_SEAT_TO_SPARE()
    bring_back(draft, who.id)
    _add_seat(draft, free[0] if wanted is None else wanted, state.players[who.id])


def _add_seat(draft: Draft, index: SeatIndex, player: Player) -> None:
    draft.put_seat(index, Seat(player.person.id))
    draft.events.append(
        wire.SeatTaken(seat=index, player=player.person.view(), stack=player.stack, bot=player.bot)
    )


def _seat_person(draft: Draft, who: Person, index: SeatIndex) -> None:
    if draft.state.seats[index]:
        draft.tell(draft.player_at(index).person, "made_room")
        vacate(draft, [index], "made_room")
    if bankroll := draft.context.bankroll:
        occupy(draft, index, Holding(who, False, bankroll.amount, Account(bankroll.amount)))
        draft.change_player(who.id, claim=bankroll.claim)
        draft.keep(Claimed(who.id, bankroll.claim))
    else:
        backers.withdraw(draft, who.id)
        occupy(draft, index, ledger.holding_of(draft.state, draft.holdings, who))
        if who.id in draft.holdings:
            draft.holdings = draft.holdings.without(who.id)
    reserved = tuple(each for each in draft.state.reserved if each[0] != who.id)
    draft.change(queue=without(draft.state.queue, who.id), reserved=reserved)


def _enqueue(draft: Draft, who: Person) -> None:
    if not includes(draft.state.queue, who.id):
        draft.change(queue=(*draft.state.queue, who))


def _free_seats(state: TableState) -> list[SeatIndex]:
    return [index for index, seat in enumerate(state.seats) if seat is None]


def _check_among(state: TableState, places: list[SeatIndex], wanted: SeatIndex | None) -> None:
    if wanted is not None:
        state.check_has_seat(wanted)
        if wanted not in places:
            raise Reason.SEAT_TAKEN()


def _check_may_sit(draft: Draft, who: Person) -> None:
    if _bankroll_is_elsewhere(draft):
        raise Reason.SEATED_ELSEWHERE()
    ledger.check_has_room(draft.state, draft.holdings, who)


def _bankroll_is_elsewhere(draft: Draft) -> bool:
    return draft.state.house and draft.context.bankroll is None
