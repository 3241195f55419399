"""Bugs to plant in a tournament, to show that its checks would catch them."""

from holecard.node.tournaments import director
from holecard.node.tournaments.registry import Tournaments
from holecard.table import tournament_play
from holecard.table.state import Payout
from holecard.tournament import standings
from tests.faults.planted import Bug, do_nothing, replacing


def _seating_the_first_entrant_everywhere(state, real=director.seatings_of):
    first = [*state.entrants.values()][:1]
    return [
        each if first[0] in each.entrants else each._replace(entrants=first + each.entrants[1:])
        for each in real(state)
    ]


def _stopping_a_round_early(draft, real=tournament_play.may_deal_again):
    state = draft.state
    return real(draft) and not (state.play and state.round + 1 == state.tournament.rounds)


def _ranking_the_worst_first(rows, key, real=standings.ranked):
    return real(rows, lambda row: (key(row)[0], -key(row)[1]))


def _paying_out_at_the_end(draft, real=tournament_play.end_play):
    real(draft)
    payouts = (
        Payout(id, 1, each.stack) for id, each in draft.state.players.items() if not each.bot
    )
    draft.change(outbox=tuple(payouts))


BUGS = {
    "an entrant seated twice": Bug(
        replacing(director, "seatings_of", _seating_the_first_entrant_everywhere), "seating", "calm"
    ),
    "a round too few": Bug(
        replacing(tournament_play, "may_deal_again", _stopping_a_round_early), "rounds", "calm"
    ),
    "a button that stays": Bug(
        replacing(tournament_play, "move_button", lambda _: None), "button", "calm"
    ),
    "the worst ranked first": Bug(
        replacing(standings, "ranked", _ranking_the_worst_first), "standings", "calm"
    ),
    "stacks paid to wallets": Bug(
        replacing(tournament_play, "end_play", _paying_out_at_the_end), "chips", "calm"
    ),
}
NO_SWEEP = replacing(Tournaments, "sweep", do_nothing)
