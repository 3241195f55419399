"""From the stored table to the public one. Secrets stop here."""

from holecard import wire
from holecard.game.legality import has_a_choice, legal_actions, offer_for
from holecard.game.round import Round
from holecard.table.state import ChatLine, Seat, TableState
from holecard_protocol.cards import Card
from holecard_protocol.features import features_of
from holecard_protocol.rules import Rules
from holecard_protocol.units import SeatIndex


def table_view(state: TableState) -> wire.TableView:
    play = state.play
    return wire.TableView(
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
        dealer=wire.DealerView(cards=_dealer_cards(play)),
        seats=[seat and _seat_view(state, index, seat) for index, seat in enumerate(state.seats)],
        offers=open_offers(state),
        turn=turn_view(state, play) if play and play.stage == "turns" else None,
        queue=[person.view() for person in state.queue],
        hosting=hosting_view(state),
    )


def open_offers(state: TableState) -> list[wire.Offer]:
    play = state.play
    if play is None:
        return []
    offers = (offer_for(state.rules, play.dealer[0], box) for box in play.boxes if box.offer_open)
    return [offer for offer in offers if offer]


def turn_view(state: TableState, play: Round) -> wire.TurnView:
    place, hand = play.to_act
    box = play.boxes[place]
    actions = legal_actions(state.rules, box, box.hands[hand])
    return wire.TurnView(turn=state.turn, seat=box.seat, hand=hand, actions=actions)


def waiting_hands(rules: Rules, play: Round) -> list[wire.WaitingHand]:
    """The seats whose first turn is still to come."""
    return [
        wire.WaitingHand(seat=box.seat, actions=legal_actions(rules, box, box.hands[0]))
        for box in play.boxes[play.to_act[0] + 1 :]
        if has_a_choice(rules, box, box.hands[0])
    ]


def hosting_view(state: TableState) -> wire.Hosting:
    room = state.room
    return wire.Hosting(
        locked=room.admitted is not None,
        closing=room.closing,
        next_rules=room.next_rules,
        muted=[person.view() for person in room.muted],
        banned=[person.view() for person in room.banned],
        stand_in=room.host is not None and room.host.id != room.owner,
        shuffling=room.shuffling,
        closed_at=state.used_at if state.closed else None,
    )


def chat_view(line: ChatLine) -> wire.ChatLine:
    return wire.ChatLine(id=line.id, at=line.at, player=line.player.view(), text=line.text)


def summary_of(state: TableState, audience: int, edge: float | None) -> wire.TableSummary:
    seats = [seat for seat in state.seats if seat]
    return wire.TableSummary(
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
        audience=audience,
        house_edge_percent=edge,
    )


def features_needed(state: TableState) -> frozenset[str]:
    """The rules of the next round count, since the view shows them."""
    return features_of(state.rules) | features_of(state.room.next_rules or state.rules)


def is_in_lobby(state: TableState) -> bool:
    return state.settings.listed and not (state.dormant or state.room.closing)


def _dealer_cards(play: Round | None) -> list[Card | None]:
    if play is None:
        return []
    return list(play.dealer) if play.stage == "over" else [play.dealer[0], None]


def _seat_view(state: TableState, index: SeatIndex, seat: Seat) -> wire.SeatView:
    box, play = state.box_at(index), state.play
    waiting = waiting_hands(state.rules, play) if play and play.stage == "turns" else []
    return wire.SeatView(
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
        waiting_actions=next((hand.actions for hand in waiting if hand.seat == index), []),
    )
