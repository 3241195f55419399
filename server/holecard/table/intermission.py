"""What happens only between rounds: a new shoe, new rules, new bets, closing."""

from msgspec.structs import replace

from holecard.game.shoe import commitment_to, new_shoe
from holecard.table.betting import return_bet
from holecard.table.draft import Draft, RetiredShoe
from holecard.table.seating import vacate
from holecard_protocol import events as ev


def open_betting(draft: Draft) -> None:
    round = draft.state.round + 1
    if draft.state.shoe is None:
        seed = draft.context.fresh_seed()
        shoe = new_shoe(draft.state.rules.decks, seed)
        draft.change(shoe=shoe, commitment=commitment_to(seed), shoe_first_round=round)
    seats = tuple(
        seat and replace(seat, bet=0, entropy=b"", ready=False, dealt_in=False)
        for seat in draft.state.seats
    )
    draft.change(round=round, seats=seats, play=None, clock=None)
    draft.events.append(ev.BettingOpened(round=round, commitment=draft.state.commitment))


def retire_shoe(draft: Draft) -> None:
    state = draft.state
    if state.shoe is not None:
        seed = state.shoe.seed.hex()
        draft.change(shoe=None)
        if state.shoe.drawn:
            draft.retired.append(RetiredShoe(state.shoe_first_round, state.commitment, seed))
        draft.events.append(ev.ShoeRetired(commitment=state.commitment, seed=seed))


def apply_next_rules(draft: Draft) -> None:
    rules = draft.state.room.next_rules
    if rules is None:
        return
    for index, seat in draft.state.occupied():
        return_bet(draft, index)
        if seat.sitting_out and draft.seat(index).bet != seat.bet:
            # To a client, the `bet_placed` that returned the bet has brought the seat back.
            draft.events.append(ev.SeatSatOut(seat=index))
    retire_shoe(draft)
    draft.change(rules=rules)
    draft.change_room(next_rules=None)
    announce_table(draft)


def announce_table(draft: Draft) -> None:
    state = draft.state
    draft.events.append(
        ev.TableChanged(name=state.name, rules=state.rules, settings=state.settings)
    )


def close(draft: Draft) -> None:
    """Closes the table now, or marks it to close after the round in play."""
    draft.change_room(closing=True)
    if draft.state.round_in_play:
        return
    for index, _ in draft.state.occupied():
        vacate(draft, index, "closed")
    retire_shoe(draft)
    draft.change(closed=True, clock=None, queue=(), used_at=draft.now)


def next_round(draft: Draft) -> None:
    if draft.state.room.closing:
        close(draft)
    else:
        apply_next_rules(draft)
        open_betting(draft)
