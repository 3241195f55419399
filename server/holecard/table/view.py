"""From the stored table to the public one. Secrets stop here."""

from holecard.game.legality import legal_actions, offer_for
from holecard.game.round import Round
from holecard.table.state import Room, Seat, TableState
from holecard_protocol.cards import Card
from holecard_protocol.units import SeatIndex
from holecard_protocol.views import (
    DealerView,
    Hosting,
    Offer,
    SeatView,
    TableSummary,
    TableView,
    TurnView,
)


def table_view(state: TableState) -> TableView:
    play = state.play
    return TableView(
        id=state.id,
        name=state.name,
        house=state.house,
        host=state.room.host.id if state.room.host else None,
        seq=state.seq,
        rules=state.rules,
        settings=state.settings,
        round=state.round,
        commitment=state.commitment,
        phase=state.phase,
        deadline=state.deadline,
        paused=state.paused,
        dealer=DealerView(cards=_dealer_cards(play)),
        seats=[seat and _seat_view(state, index, seat) for index, seat in enumerate(state.seats)],
        offers=open_offers(state),
        turn=turn_view(state, play) if play and play.stage == "turns" else None,
        queue=[person.view() for person in state.queue],
        hosting=hosting_view(state.room),
    )


def open_offers(state: TableState) -> list[Offer]:
    play = state.play
    if play is None:
        return []
    offers = (offer_for(state.rules, play.dealer[0], box) for box in play.boxes if box.offer_open)
    return [offer for offer in offers if offer]


def turn_view(state: TableState, play: Round) -> TurnView:
    place, hand = play.to_act
    box = play.boxes[place]
    actions = legal_actions(state.rules, box, box.hands[hand])
    return TurnView(turn=state.turn, seat=box.seat, hand=hand, actions=actions)


def hosting_view(room: Room) -> Hosting:
    return Hosting(
        locked=room.admitted is not None,
        closing=room.closing,
        next_rules=room.next_rules,
        muted=[person.view() for person in room.muted],
        banned=[person.view() for person in room.banned],
        stand_in=room.host is not None and room.host.id != room.owner,
    )


def summary_of(state: TableState) -> TableSummary:
    seats = [seat for seat in state.seats if seat]
    return TableSummary(
        id=state.id,
        name=state.name,
        house=state.house,
        seats=len(state.seats),
        seated=len(seats),
        bots=sum(seat.bot for seat in seats),
        queued=len(state.queue),
        protected=state.settings.protected,
        locked=state.room.admitted is not None,
        rules=state.rules,
    )


def is_in_lobby(state: TableState) -> bool:
    return state.settings.listed and not (state.dormant or state.room.closing)


def _dealer_cards(play: Round | None) -> list[Card | None]:
    if play is None:
        return []
    return list(play.dealer) if play.stage == "over" else [play.dealer[0], None]


def _seat_view(state: TableState, index: SeatIndex, seat: Seat) -> SeatView:
    box = state.box_at(index)
    return SeatView(
        player=seat.player.view(),
        stack=seat.stack,
        bet=seat.bet,
        ready=seat.ready,
        sitting_out=seat.sitting_out,
        insurance=box.live_insurance if box else 0,
        insurance_net=box.insurance_net if box else None,
        hands=[hand.view() for hand in box.hands] if box else [],
        leaving=seat.leaving is not None,
        bot=seat.bot,
    )
