"""Giving a lost player's row in the ledger to their new self."""

from msgspec.structs import astuple, replace

from holecard import wire
from holecard.table.backers import withdraw
from holecard.table.draft import Draft
from holecard.table.holdings import Holding
from holecard.table.hosting import check_trusted, log
from holecard.table.seating import vacate
from holecard.table.state import Account, GivenRow, Person, Player, includes, without
from holecard_protocol import commands as cmd
from holecard_protocol.refusals import Reason
from holecard_protocol.units import PlayerId

MAX_GIVEN_ROWS = 200


def give_row(draft: Draft, host: Person, command: cmd.GiveRow) -> None:
    state, room = draft.state, draft.state.room
    check_trusted(state, host)
    if host.id != room.owner and (command.to == host.id or command.player == room.owner):
        raise Reason.OWNER_ONLY()
    lost, heir = _lost_player(draft, command.player), _heir(draft, command)
    if _is_in_play(draft, lost.id) or _is_in_play(draft, heir.id):
        raise Reason.ROW_IN_PLAY()
    if len(room.given_rows) >= MAX_GIVEN_ROWS:
        raise Reason.TOO_MANY_ROWS_GIVEN(most=MAX_GIVEN_ROWS)

    draft.change(queue=without(state.queue, lost.id))
    vacate(draft, state.seats_of(lost.id), "left")
    withdraw(draft, lost.id)
    row = draft.holdings.get(lost.id)
    log(draft, host, "give_row", lost)
    log(draft, host, "got_row", heir, row.stack if row else None)
    given = GivenRow(lost.id, heir, state.season, state.nights)
    draft.change_room(given_rows=(*room.given_rows, given))
    if row:
        draft.holdings = draft.holdings.without(lost.id)
        _add_row(draft, row, heir)


def _lost_player(draft: Draft, player: PlayerId) -> Person:
    row = _row_of(draft, player)
    person = (None if row.bot else row.person) if row else draft.context.from_a_past_night
    if person is None:
        raise Reason.NO_SUCH_ROW()
    if player in draft.context.present:
        raise Reason.ROW_IN_USE()
    return person


def _heir(draft: Draft, command: cmd.GiveRow) -> Person:
    name = draft.context.present.get(command.to)
    if name is None or includes(draft.state.room.banned, command.to):
        raise Reason.ROW_TO_A_PERSON()
    return Person(command.to, name)


def _row_of(draft: Draft, player: PlayerId) -> Player | Holding | None:
    return draft.state.players.get(player) or draft.holdings.get(player)


def _is_in_play(draft: Draft, player: PlayerId) -> bool:
    """The round's record must replay from the stacks that it was dealt with."""
    state, holding = draft.state, draft.holdings.get(player)
    is_backing = holding is not None and holding.live_bet is not None and state.round_in_play
    return is_backing or any(map(state.is_in_a_hand, state.seats_of(player)))


def _add_row(draft: Draft, row: Holding, heir: Person) -> None:
    own = _row_of(draft, heir.id) or Holding(heir, False, 0, Account())
    account = Account(*map(sum, zip(astuple(own.account), astuple(row.account), strict=True)))
    # One person gets one starting stack. What they have lost or bet of the second cannot go back.
    spare = min(own.account.starting, own.stack + row.stack)
    account = replace(account, starting=account.starting - spare)
    stack = own.stack + row.stack - spare
    if isinstance(own, Holding):
        draft.put_holdings(replace(own, stack=stack, account=account))
        return
    draft.change_player(heir.id, stack=stack, account=account)
    seat, amount = draft.state.seats_of(heir.id)[0], stack - own.stack
    draft.events.append(wire.ChipsAdded(seat=seat, amount=amount, stack=stack, reason="given_row"))
