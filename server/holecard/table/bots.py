"""Seating a bot. Its play comes from outside, as commands like anyone's."""

from holecard.table.draft import Draft
from holecard.table.holdings import Holding
from holecard.table.ledger import check_has_room
from holecard.table.seating import occupy
from holecard.table.state import BOT_PREFIX, Account, Person
from holecard_protocol.refusals import Reason

BOT_NAMES = ("Cobalt", "Juniper", "Marble", "Pepper", "Quartz", "Saffron", "Velvet", "Domino")


def seat_bot(draft: Draft) -> Person:
    state = draft.state
    free = [index for index, seat in enumerate(state.seats) if seat is None]
    if len(free) <= len(state.queue):
        raise Reason.NO_SEAT_FOR_A_BOT()
    # From the edges inwards, so that the seats in the middle are left to people.
    index = max(free, key=lambda index: abs(2 * index - (len(state.seats) - 1)))
    in_use = {player.person.name for player in state.players.values()}
    name = next(name for name in BOT_NAMES if name not in in_use)
    bot = Person(f"{BOT_PREFIX}{state.seq}-{index}", name)
    check_has_room(state, draft.holdings, bot)
    stack = state.settings.starting_stack
    occupy(draft, index, Holding(bot, True, stack, Account(starting=stack)))
    return bot
