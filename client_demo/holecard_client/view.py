"""From one view of a table to the next. Pure: nothing that is passed in changes."""

from typing import Any, TypeVar, assert_never

from holecard_protocol import events as ev
from holecard_protocol.base import Output
from holecard_protocol.messages import Update
from holecard_protocol.units import SeatIndex
from holecard_protocol.views import DealerView, HandView, SeatView, TableView, TurnView

_View = TypeVar("_View", bound=Output)


def apply_update(table: TableView, update: Update) -> TableView:
    """The table after `update`, which must be the one that follows it."""
    for event in update.events:
        table = _apply(table, event)
    return _with(table, seq=update.seq)


def _apply(table: TableView, event: ev.Event) -> TableView:
    match event:
        case ev.SeatTaken():
            seat = SeatView(player=event.player, stack=event.stack, bot=event.bot, hands=[])
            return _put_seat(table, event.seat, seat)
        case ev.SeatLeaving():
            return _with_seat(table, event.seat, leaving=True)
        case ev.SeatLeft():
            return _put_seat(table, event.seat, None)
        case ev.SeatSatOut():
            return _with_seat(table, event.seat, sitting_out=True)
        case ev.SeatCameBack():
            return _with_seat(table, event.seat, sitting_out=False, leaving=False)
        case ev.SeatRenamed():
            return _with_seat(table, event.seat, player=event.player)
        case ev.ChipsAdded():
            return _with_seat(table, event.seat, stack=event.stack)

        case ev.BettingOpened():
            return _open_betting(table, event)
        case ev.BetPlaced():
            return _with_seat(
                table, event.seat, bet=event.amount, stack=event.stack, sitting_out=False
            )
        case ev.SeatReady():
            return _with(_with_seat(table, event.seat, ready=True), deadline=event.deadline)
        case ev.RoundStarted():
            for bet in event.bets:
                hand = HandView(cards=[], wager=bet.amount, total=0, soft=False)
                table = _with_seat(table, bet.seat, bet=bet.amount, hands=[hand])
            return _with(table, round=event.round, phase="playing")
        case ev.CardDealt():
            return _deal_card(table, event)

        case ev.OffersOpened():
            return _with(table, phase="offers", offers=event.offers, deadline=event.deadline)
        case ev.OfferAnswered():
            table = _with_seat(table, event.seat, insurance=event.insurance, stack=event.stack)
            return _with(table, offers=[each for each in table.offers if each.seat != event.seat])
        case ev.InsuranceSettled():
            return _with_seat(
                table, event.seat, insurance=0, insurance_net=event.net, stack=event.stack
            )

        case ev.TurnStarted():
            return _start_turn(table, event)
        case ev.ActionTaken():
            doubled = event.action == "double"
            table = _with_hand(table, event.seat, event.hand, wager=event.wager, doubled=doubled)
            return _with(_with_seat(table, event.seat, stack=event.stack), turn=None)
        case ev.HandSplit():
            return _with_seat(table, event.seat, hands=event.hands)
        case ev.DeadlineChanged():
            return _with(table, deadline=event.deadline, paused=event.paused)

        case ev.HoleRevealed():
            cards = [card or event.card for card in table.dealer.cards]
            return _with(table, dealer=_with(table.dealer, cards=cards))
        case ev.HandSettled():
            result = {"outcome": event.outcome, "wager": event.wager, "net": event.net}
            table = _with_hand(table, event.seat, event.hand, **result)
            return _with_seat(table, event.seat, stack=event.stack)
        case ev.RoundEnded():
            for each in event.results:
                table = _with_seat(table, each.seat, stack=each.stack)
            return _with(table, phase="settled")

        case ev.QueueChanged():
            return _with(table, queue=event.queue)
        case ev.HostChanged():
            return _with(table, host=event.host.id)
        case ev.HostingChanged():
            return _with(table, hosting=event.hosting)
        case ev.TableChanged():
            count = event.settings.seats
            seats = (table.seats + [None] * count)[:count]
            return _with(
                table, name=event.name, rules=event.rules, settings=event.settings, seats=seats
            )
        case ev.ShoeRetired() | ev.HostActed():
            return table
        case _:
            assert_never(event)


def _open_betting(table: TableView, event: ev.BettingOpened) -> TableView:
    cleared = {"bet": 0, "ready": False, "insurance": 0, "insurance_net": None}
    seats = [seat and _with(seat, hands=[], waiting_actions=[], **cleared) for seat in table.seats]
    return _with(
        table,
        round=event.round,
        commitment=event.commitment,
        phase="betting",
        dealer=DealerView(cards=[]),
        seats=seats,
        offers=[],
        turn=None,
    )


def _start_turn(table: TableView, event: ev.TurnStarted) -> TableView:
    for waiting in event.waiting:
        table = _with_seat(table, waiting.seat, waiting_actions=waiting.actions)
    table = _with_seat(table, event.seat, waiting_actions=[])
    # Not validated again: a later server may offer an action that this client does not know.
    turn = TurnView.model_construct(
        turn=event.turn, seat=event.seat, hand=event.hand, actions=event.actions
    )
    return _with(table, phase="playing", turn=turn, deadline=event.deadline)


def _deal_card(table: TableView, event: ev.CardDealt) -> TableView:
    if event.seat is None:
        return _with(table, dealer=_with(table.dealer, cards=[*table.dealer.cards, event.card]))
    cards = [*_seat(table, event.seat).hands[event.hand].cards, event.card]
    return _with_hand(
        table, event.seat, event.hand, cards=cards, total=event.total, soft=event.soft
    )


def _with(view: _View, **changes: Any) -> _View:
    return view.model_copy(update=changes)


def _seat(table: TableView, index: SeatIndex) -> SeatView:
    seat = table.seats[index]
    if seat is None:
        raise LookupError(f"the update does not follow this view: seat {index} is empty")
    return seat


def _put_seat(table: TableView, index: SeatIndex, seat: SeatView | None) -> TableView:
    seats = list(table.seats)
    seats[index] = seat
    return _with(table, seats=seats)


def _with_seat(table: TableView, index: SeatIndex, **changes: Any) -> TableView:
    return _put_seat(table, index, _with(_seat(table, index), **changes))


def _with_hand(table: TableView, index: SeatIndex, hand: int, **changes: Any) -> TableView:
    hands = list(_seat(table, index).hands)
    hands[hand] = _with(hands[hand], **changes)
    return _with_seat(table, index, hands=hands)
