"""From the stored table to the public one. Secrets stop here."""

from holecard import wire
from holecard.game.legality import has_a_choice, legal_actions, offer_for
from holecard.game.round import Decision, Round
from holecard.table.holdings import Holding
from holecard.table.state import ChatLine, Seat, TableState
from holecard_protocol.cards import DECK, Action, Card
from holecard_protocol.features import features_of
from holecard_protocol.rules import Rules
from holecard_protocol.units import SeatIndex


def table_view(state: TableState) -> wire.TableView:
    play, turns = state.play, open_turns(state)
    turn = turns[0] if turns and state.rules.turns == "in_order" else None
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
        turn=turn
        and wire.TurnView(turn=turn.turn, seat=turn.seat, hand=turn.hand, actions=turn.actions),
        queue=[person.view() for person in state.queue],
        hosting=hosting_view(state),
        turns=turns,
        cards_left=cards_left(state),
        rotation=rotation_view(state),
        tournament=tournament_view(state),
    )


def open_offers(state: TableState) -> list[wire.Offer]:
    play = state.play
    if play is None:
        return []
    offers = (offer_for(state.rules, play, box) for box in play.boxes if box.offer_open)
    return [offer for offer in offers if offer]


def open_turns(state: TableState) -> list[wire.OpenTurn]:
    play = state.play
    return [
        wire.OpenTurn(
            turn=turn.number,
            seat=turn.seat,
            hand=decision.hand,
            actions=actions_for(state.rules, play, decision),
            deadline=state.deadline_of(turn.clock),
        )
        for turn in sorted(state.turns, key=lambda turn: turn.seat)
        if play and (decision := play.decision_of(turn.seat))
    ]


def view_for_turn(state: TableState, number: int) -> wire.TableView:
    """With that open turn as the table's `turn`, which is the one that advice is about."""
    view = table_view(state)
    turn = next(turn for turn in view.turns if turn.turn == number)
    return wire.TableView(**wire.fields_of(view) | {"turn": turn})


def actions_for(rules: Rules, play: Round, decision: Decision) -> list[Action]:
    box = play.boxes[decision.place]
    return legal_actions(rules, box, box.hands[decision.hand], play.stacks[box.owner])


def waiting_hands(rules: Rules, play: Round) -> list[wire.WaitingHand]:
    """Players whose first turn is still to come. Their later seats depend on what it costs."""
    if rules.turns == "at_once" or not play.decisions:
        return []
    owners = [box.owner for box in play.boxes]
    return [
        wire.WaitingHand(seat=box.seat, actions=actions_for(rules, play, Decision(place, 0)))
        for place, box in enumerate(play.boxes)
        if place > play.decisions[0].place
        and owners.index(box.owner) == place
        and has_a_choice(rules, box, box.hands[0], play.stack_of(box))
    ]


def cards_left(state: TableState) -> int | None:
    shoe = state.shoe
    return max(0, shoe.decks * len(DECK) - shoe.drawn) if shoe else None


def rotation_view(state: TableState) -> wire.Rotation | None:
    """None while a seat is free, or a bot or an extra seat can give way instead."""
    if not (state.queue and (every := state.settings.rotate_rounds)):
        return None
    if sum(not player.bot for player in state.players.values()) < len(state.seats):
        return None
    rounds = max(0, every - state.rounds_waited)
    return wire.Rotation(player=next(iter(state.players)), rounds=rounds)


def tournament_view(state: TableState) -> wire.TournamentTable | None:
    if (part := state.tournament) is None:
        return None
    return wire.TournamentTable(
        id=part.id,
        name=part.name,
        stage=part.stage,
        rounds=part.rounds,
        button=part.button,
        bettor=part.bettor,
        over=part.over,
    )


def backers_view(state: TableState) -> wire.BackersView:
    seats = [
        wire.SeatBackers(seat=index, count=seat.backers, total=seat.behind)
        for index, seat in state.occupied()
        if seat.backers
    ]
    return wire.BackersView(round=state.round, seats=seats)


def backing_view(state: TableState, holding: Holding | None) -> wire.BackingView:
    """For the owner of these chips alone."""
    stack = holding.stack if holding else state.settings.starting_stack
    if holding is None or (bet := holding.behind) is None:
        return wire.BackingView(stack=stack)
    return wire.BackingView(
        stack=stack, round=bet.round, seat=bet.seat, amount=bet.amount, wager=bet.wager, net=bet.net
    )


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
        ending_night=room.ending_night,
        co_hosts=[person.view() for person in room.co_hosts],
        slow_chat=room.slow_chat,
    )


def chat_view(line: ChatLine) -> wire.ChatLine:
    return wire.ChatLine(id=line.id, at=line.at, player=line.player.view(), text=line.text)


def summary_of(state: TableState, audience: int, edge: float | None) -> wire.TableSummary:
    seated = len(state.seats) - state.seats.count(None)
    return wire.TableSummary(
        id=state.id,
        name=state.name,
        house=state.house,
        seats=len(state.seats),
        seated=seated,
        bots=sum(player.bot for player in state.players.values()),
        queued=len(state.queue),
        protected=state.settings.protected,
        locked=state.room.admitted is not None,
        rules=state.rules,
        audience=audience,
        house_edge_percent=edge,
        extra_seats=seated - len(state.players),
        kind=state.house_kind,
    )


def features_needed(state: TableState) -> frozenset[str]:
    """The rules of the next round count, since the view shows them."""
    needed = features_of(state.rules) | features_of(state.room.next_rules or state.rules)
    return needed | {"tournaments"} if state.tournament else needed


def is_in_lobby(state: TableState) -> bool:
    return state.settings.listed and not (state.dormant or state.room.closing)


def _dealer_cards(play: Round | None) -> list[Card | None]:
    if play is None:
        return []
    return list(play.dealer) if play.stage == "over" else [play.dealer[0], None]


def _seat_view(state: TableState, index: SeatIndex, seat: Seat) -> wire.SeatView:
    box, player = state.box_at(index), state.players[seat.player]
    waiting = waiting_hands(state.rules, state.play) if state.play else []
    insurance, side_bets = (box.insurance, box.side_bets) if box else (None, {})
    return wire.SeatView(
        player=player.person.view(),
        stack=player.stack,
        bet=seat.bet,
        ready=seat.ready,
        sitting_out=seat.sitting_out,
        insurance=insurance.amount if insurance and insurance.net is None else 0,
        insurance_net=insurance.net if insurance else None,
        hands=[hand.view() for hand in box.hands] if box else [],
        leaving=seat.leaving is not None,
        bot=player.bot,
        waiting_actions=next((hand.actions for hand in waiting if hand.seat == index), []),
        side_bets=dict(seat.side_bets),
        side_results={
            kind: wire.SideBetResult(result=wager.result, net=wager.net or 0)
            for kind, wager in side_bets.items()
        },
    )
