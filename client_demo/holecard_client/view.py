"""From one view of a table to the next. Pure: nothing that is passed in changes."""

from typing import Any, TypeVar, assert_never

from holecard_protocol import events as ev
from holecard_protocol.base import Output
from holecard_protocol.messages import Update
from holecard_protocol.units import Cents, SeatIndex
from holecard_protocol.views import (
    DealerView,
    HandView,
    OpenTurn,
    SeatView,
    SideBetResult,
    TableView,
    TurnView,
)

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
            return _with_stack(_put_seat(table, event.seat, seat), event.seat, event.stack)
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
            return _with_stack(table, event.seat, event.stack)

        case ev.BettingOpened():
            return _open_betting(table, event)
        case ev.BetPlaced():
            bets = {"bet": event.amount, "side_bets": event.side_bets}
            table = _with_seat(table, event.seat, sitting_out=False, **bets)
            return _with_stack(table, event.seat, event.stack)
        case ev.SeatReady():
            return _with(_with_seat(table, event.seat, ready=True), deadline=event.deadline)
        case ev.SeatNotReady():
            return _with_seat(table, event.seat, ready=False)
        case ev.RoundStarted():
            for bet in event.bets:
                hand = HandView(cards=[], wager=bet.amount, total=0, soft=False)
                table = _with_seat(
                    table, bet.seat, bet=bet.amount, side_bets=bet.side_bets, hands=[hand]
                )
            return _with(table, round=event.round, phase="playing")
        case ev.CardDealt():
            return _deal_card(table, event)
        case ev.SideBetSettled():
            return _settle_side_bet(table, event)

        case ev.OffersOpened():
            return _with(table, phase="offers", offers=event.offers, deadline=event.deadline)
        case ev.OfferAnswered():
            table = _with_seat(table, event.seat, insurance=event.insurance)
            table = _with_stack(table, event.seat, event.stack)
            return _with(table, offers=[each for each in table.offers if each.seat != event.seat])
        case ev.InsuranceSettled():
            table = _with_seat(table, event.seat, insurance=0, insurance_net=event.net)
            return _with_stack(table, event.seat, event.stack)

        case ev.TurnStarted():
            return _start_turn(table, event)
        case ev.ActionTaken():
            doubled = event.action == "double"
            table = _with_hand(table, event.seat, event.hand, wager=event.wager, doubled=doubled)
            turns = [each for each in table.turns if each.seat != event.seat]
            return _with(_with_stack(table, event.seat, event.stack), turn=None, turns=turns)
        case ev.HandSplit():
            return _with_seat(table, event.seat, hands=event.hands)
        case ev.DeadlineChanged():
            return _change_deadline(table, event)
        case ev.TurnsRestarted():
            return _with(table, turns=event.turns)

        case ev.HoleRevealed():
            cards = [card or event.card for card in table.dealer.cards]
            return _with(table, dealer=_with(table.dealer, cards=cards))
        case ev.HandSettled():
            result = {"outcome": event.outcome, "wager": event.wager, "net": event.net}
            table = _with_hand(table, event.seat, event.hand, **result)
            return _with_stack(table, event.seat, event.stack)
        case ev.RoundEnded():
            for each in event.results:
                table = _with_stack(table, each.seat, each.stack)
            return _with(table, phase="settled")
        case ev.ShoeRetired():
            return _with(table, cards_left=None)

        case ev.QueueChanged():
            return _with(table, queue=event.queue)
        case ev.RotationChanged():
            return _with(table, rotation=event.rotation)
        case ev.TournamentChanged():
            return _with(table, tournament=event.tournament)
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
        case ev.HostActed() | ev.NightEnded():
            return table
        case _:
            assert_never(event)


def _open_betting(table: TableView, event: ev.BettingOpened) -> TableView:
    return _with(
        table,
        round=event.round,
        commitment=event.commitment,
        phase="betting",
        dealer=DealerView(cards=[]),
        seats=[seat and _cleared(seat) for seat in table.seats],
        offers=[],
        turn=None,
        turns=[],
        cards_left=event.cards_left,
    )


def _cleared(seat: SeatView) -> SeatView:
    return _with(
        seat,
        bet=0,
        ready=False,
        hands=[],
        waiting_actions=[],
        insurance=0,
        insurance_net=None,
        side_bets={},
        side_results={},
    )


def _settle_side_bet(table: TableView, event: ev.SideBetSettled) -> TableView:
    # Not validated again: a later server may name a result that this client does not know.
    settled = SideBetResult.model_construct(result=event.result, net=event.net)
    results = {**_seat(table, event.seat).side_results, event.kind: settled}
    return _with_stack(_with_seat(table, event.seat, side_results=results), event.seat, event.stack)


def _start_turn(table: TableView, event: ev.TurnStarted) -> TableView:
    for waiting in event.waiting:
        table = _with_seat(table, waiting.seat, waiting_actions=waiting.actions)
    table = _with_seat(table, event.seat, waiting_actions=[])
    # Not validated again: a later server may offer an action that this client does not know.
    fields: dict[str, Any] = {name: getattr(event, name) for name in TurnView.model_fields}
    opened = OpenTurn.model_construct(deadline=event.deadline, **fields)
    turns = sorted([*table.turns, opened], key=lambda each: each.seat)
    table = _with(table, phase="playing", turns=turns)
    if table.rules.turns == "at_once":
        return table
    return _with(table, turn=TurnView.model_construct(**fields), deadline=event.deadline)


def _change_deadline(table: TableView, event: ev.DeadlineChanged) -> TableView:
    table = _with(table, deadline=event.deadline, paused=event.paused)
    if table.rules.turns == "at_once":
        return table
    return _with(table, turns=[_with(each, deadline=event.deadline) for each in table.turns])


def _deal_card(table: TableView, event: ev.CardDealt) -> TableView:
    if table.cards_left:
        table = _with(table, cards_left=table.cards_left - 1)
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


def _with_stack(table: TableView, index: SeatIndex, stack: Cents) -> TableView:
    """A player has one stack, which all of their seats show."""
    owner = _seat(table, index).player.id
    seats = [
        _with(seat, stack=stack) if seat and seat.player.id == owner else seat
        for seat in table.seats
    ]
    return _with(table, seats=seats)


def _with_hand(table: TableView, index: SeatIndex, hand: int, **changes: Any) -> TableView:
    hands = list(_seat(table, index).hands)
    hands[hand] = _with(hands[hand], **changes)
    return _with_seat(table, index, hands=hands)
