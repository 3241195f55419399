"""What happens only between rounds: a new shoe, new rules, new bets, closing."""

from holecard import wire
from holecard.game.shoe import commitment_to, new_shoe
from holecard.table import nights, tournament_play
from holecard.table.backers import return_bets_behind
from holecard.table.betting import return_bet
from holecard.table.chips import pay_owed
from holecard.table.draft import Draft, RetiredShoe
from holecard.table.rotation import rotate_if_due
from holecard.table.seating import extra_seats, vacate
from holecard.table.state import Seat, TableState
from holecard.table.view import cards_left


def open_betting(draft: Draft) -> None:
    round = draft.state.round + 1
    if draft.state.shoe is None:
        seed = draft.context.fresh_seed()
        shoe = new_shoe(draft.state.rules.decks, seed)
        draft.change(shoe=shoe, commitment=commitment_to(seed), shoe_first_round=round)
    seats = tuple(
        seat and Seat(seat.player, sitting_out=seat.sitting_out) for seat in draft.state.seats
    )
    draft.change(round=round, seats=seats, play=None, phase_clock=None)
    draft.events.append(
        wire.BettingOpened(
            round=round, commitment=draft.state.commitment, cards_left=cards_left(draft.state)
        )
    )


def retire_shoe(draft: Draft, *, is_in_the_record: bool = False) -> None:
    state = draft.state
    if state.shoe is not None:
        seed = state.shoe.seed.hex()
        draft.change(shoe=None)
        # A shoe that dealt only the round that is ending has its seed in that round's record.
        if state.shoe.drawn and not (is_in_the_record and state.shoe_first_round == state.round):
            draft.keep(RetiredShoe(state.shoe_first_round, state.commitment, seed))
        draft.events.append(wire.ShoeRetired(commitment=state.commitment, seed=seed))


def apply_next_rules(draft: Draft) -> None:
    rules = draft.state.room.next_rules
    if rules is None:
        return
    retire_shoe(draft)
    for index in extra_seats(draft.state, kept=rules.seats_per_player):
        draft.tell(draft.player_at(index).person, "made_room")
        vacate(draft, [index], "made_room")
    draft.change(rules=rules)
    draft.change_room(next_rules=None)
    announce_table(draft)


def resize(draft: Draft, count: int) -> None:
    """Bots give up the seats that go. While one of them has a hand, all of it waits."""
    state = draft.state
    going = [index for index, _ in state.occupied() if index >= count]
    if any(map(state.is_in_a_hand, going)):
        draft.change_room(next_seats=count)
        return
    vacate(draft, going, "made_room")
    seats = draft.state.seats
    settings = state.settings.model_copy(update={"seats": count})
    draft.change(seats=seats[:count] + (None,) * (count - len(seats)), settings=settings)
    draft.change_room(next_seats=None)


def seats_needed(state: TableState) -> int:
    """For its people to keep their places."""
    taken = (index for index, seat in state.occupied() if not state.players[seat.player].bot)
    return max(taken, default=-1) + 1


def announce_table(draft: Draft) -> None:
    state = draft.state
    draft.events.append(
        wire.TableChanged(name=state.name, rules=state.rules, settings=state.settings)
    )


def close(draft: Draft) -> None:
    """Closes the table now, or marks it to close after the round in play."""
    draft.change_room(closing=True, shuffling=False)
    if draft.state.round_in_play:
        return
    vacate(draft, [index for index, _ in draft.state.occupied()], "closed")
    retire_shoe(draft)
    if draft.state.room.ending_night:
        nights.keep_night(draft)
    if draft.state.tournament:
        tournament_play.end_play(draft)
    draft.change(closed=True, phase_clock=None, queue=(), used_at=draft.now)


def next_round(draft: Draft) -> None:
    if draft.state.room.closing:
        close(draft)
        return
    if draft.state.tournament:
        _next_round_of_tournament(draft)
        return
    room = draft.state.room
    if draft.state.play is None:
        for index, _ in draft.state.occupied():
            return_bet(draft, index, unasked=True)
            return_bets_behind(draft, [index])
        for player in draft.state.players:
            pay_owed(draft, player)
    if room.ending_night:
        end_night(draft)
    if room.next_seats:
        resize(draft, max(room.next_seats, seats_needed(draft.state)))
        announce_table(draft)
    if room.shuffling:
        retire_shoe(draft)
        draft.change_room(shuffling=False)
    apply_next_rules(draft)
    rotate_if_due(draft)
    open_betting(draft)


def end_night(draft: Draft) -> None:
    nights.keep_night(draft)
    nights.start_afresh(draft)


def end_tournament_play(draft: Draft) -> None:
    retire_shoe(draft)
    tournament_play.end_play(draft)


def _next_round_of_tournament(draft: Draft) -> None:
    tournament_play.unseat_those_who_are_out(draft)
    if tournament_play.may_deal_again(draft):
        tournament_play.move_button(draft)
        open_betting(draft)
    else:
        end_tournament_play(draft)
