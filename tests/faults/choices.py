"""What a player chooses at random: a room's rules and settings, and their next move in the game."""

from holecard_protocol import commands as cmd
from holecard_protocol.rules import PRESETS, RuleChoice
from holecard_protocol.settings import SettingsChoice
from holecard_protocol.units import DOLLAR


def any_rules(random):
    return RuleChoice(
        preset=random.choice(list(PRESETS)),
        side_bets=random.choice([[], ["21+3"], ["perfect_pairs", "21+3"]]),
        seats_per_player=random.randint(1, 3),
        bet_behind=random.random() < 0.75,
        turns=random.choice(["in_order", "at_once"]),
    )


def any_settings(random, clock_seconds):
    return SettingsChoice(
        seats=random.randint(1, 4),
        listed=random.random() < 0.5,
        starting_stack=random.choice([20, 500]) * DOLLAR,
        bet_seconds=clock_seconds,
        turn_seconds=clock_seconds,
        pause_seconds=random.randint(0, 1),
        rotate_rounds=random.choice([0, 1, 1, 2]),
    )


def any_tournament(random, clock_seconds):
    """Small tables and short stacks, so that there are several and some players go out."""
    return {
        "rules": RuleChoice(
            preset=random.choice(list(PRESETS)),
            side_bets=random.choice([[], ["21+3"]]),
            turns=random.choice(["in_order", "at_once"]),
        ),
        "settings": SettingsChoice(
            seats=random.choice([2, 3, 7]),
            starting_stack=random.choice([20, 20, 500]) * DOLLAR,
            bet_seconds=min(clock_seconds, 3),
            turn_seconds=min(clock_seconds, 3),
            pause_seconds=random.randint(0, 1),
        ),
        "rounds": random.randint(1, 5),
        "final_rounds": random.randint(0, 3),
        "minutes": random.choice([None, None, None, 1]),
    }


def move_in_a_seat(table, me, random):
    """A command and its fields, or None where the player has to wait."""
    own = {at: seat for at, seat in enumerate(table.seats) if seat and seat.player.id == me}
    if turns := [turn for turn in table.turns if turn.seat in own]:
        return cmd.Act, {"turn": turns[0].turn, "action": random.choice(turns[0].actions)}
    if offers := [offer for offer in table.offers if offer.seat in own]:
        offer = random.choice(offers)
        insurance = random.choice([0, offer.insurance_max]) or None
        return cmd.AnswerOffer, {"round": table.round, "seat": offer.seat, "insurance": insurance}
    open_seats = [at for at, seat in own.items() if not seat.ready]
    if table.phase != "betting" or not open_seats:
        return None
    bare = [at for at in open_seats if not own[at].bet]
    if any(seat.bet for seat in own.values()) and random.random() < (0.25 if bare else 0.8):
        return cmd.Deal, {"round": table.round}
    index = random.choice(bare or open_seats)
    chips = own[index].stack + own[index].bet
    if chips < table.rules.min_bet:
        return cmd.Rebuy, {}
    amount = _any_bet(table, chips, random)
    kinds = [kind for kind in table.rules.side_bets if random.random() < 0.5]
    side_bets = dict.fromkeys(kinds[: (chips - amount) // DOLLAR], DOLLAR) or None
    bet = {"round": table.round, "seat": index, "amount": amount, "side_bets": side_bets}
    return cmd.PlaceBet, bet


def move_behind(table, backing, random):
    taken = [at for at, seat in enumerate(table.seats) if seat]
    if table.phase != "betting" or backing is None or not taken:
        return None
    has_bet = backing.round == table.round
    if has_bet and random.random() < 0.8:
        return None
    chips = backing.stack + has_bet * backing.amount
    if chips < table.rules.min_bet:
        return cmd.Rebuy, {}
    amount = 0 if has_bet and random.random() < 0.3 else _any_bet(table, chips, random)
    return cmd.BetBehind, {"round": table.round, "seat": random.choice(taken), "amount": amount}


def _any_bet(table, chips, random):
    return min(table.rules.min_bet + random.randint(0, 15) * DOLLAR, chips - chips % DOLLAR)
