"""Chips that come from outside the game: rebuys and a host's grants, which can be taken back."""

from msgspec.structs import replace

from holecard import wire
from holecard.table.betting import return_bet
from holecard.table.draft import Draft
from holecard.table.ledger import Holding
from holecard.table.state import Person, Seat
from holecard_protocol import commands as cmd
from holecard_protocol.refusals import Reason
from holecard_protocol.units import MAX_STAKE, Cents, PlayerId, SeatIndex

_MAX_GRANTED_STACK: Cents = 1000 * MAX_STAKE


def rebuy(draft: Draft, who: Person, _: cmd.Rebuy) -> None:
    state, index = draft.state, draft.own_seat(who)
    seat = draft.seat(index)
    if not state.settings.rebuy:
        raise Reason.NO_REBUYS()
    if state.on_felt(index):
        raise Reason.REBUY_WITH_A_BET()
    amount = state.settings.starting_stack - seat.stack
    if seat.stack >= state.rules.min_bet or amount <= 0:
        raise Reason.REBUY_NOT_NEEDED(least=state.rules.min_bet)
    account = seat.account
    account = replace(account, rebought=account.rebought + amount, rebuys=account.rebuys + 1)
    draft.change_seat(index, account=account)
    draft.change(rebought=state.rebought + amount)
    _add(draft, index, amount, "rebuy")


def grant(draft: Draft, index: SeatIndex, amount: Cents) -> None:
    seat = draft.seat(index)
    if seat.stack + seat.owed + amount > _MAX_GRANTED_STACK:
        raise Reason.GRANT_CEILING(most=_MAX_GRANTED_STACK)
    _owe(draft, index, amount)


def take_back(draft: Draft, player: PlayerId, amount: Cents) -> Person:
    """What the player has lost of it since stays lost: no stack goes below zero."""
    index = draft.state.seat_of(player)
    holder = draft.departed.get(player) if index is None else draft.seat(index)
    if holder is None:
        raise Reason.NOT_IN_ROOM()
    granted = holder.account.granted + (holder.owed if isinstance(holder, Seat) else 0)
    if amount > granted:
        raise Reason.MORE_THAN_GRANTED(granted=granted)
    if index is not None:
        _owe(draft, index, -amount)
    else:
        taken = min(amount, holder.stack)
        account = replace(holder.account, granted=granted - taken)
        poorer = Holding(holder.player, holder.bot, holder.stack - taken, account)
        draft.departed = {**draft.departed, player: poorer}
        draft.tell(holder.player, "taken_back")
    return holder.player


def pay_owed(draft: Draft, index: SeatIndex) -> None:
    seat = draft.seat(index)
    if seat.owed:
        amount = max(seat.owed, -seat.stack)
        reason = "grant" if seat.owed > 0 else "taken_back"
        account = replace(seat.account, granted=seat.account.granted + amount)
        draft.change_seat(index, owed=0, account=account)
        _add(draft, index, amount, reason)
        draft.tell(seat.player, "granted" if seat.owed > 0 else reason)


def _owe(draft: Draft, index: SeatIndex, amount: Cents) -> None:
    seat = draft.change_seat(index, owed=draft.seat(index).owed + amount)
    if not draft.state.is_in_a_hand(seat):
        if seat.stack + seat.owed < 0 and not seat.ready:
            return_bet(draft, index)
        # A final bet cannot return, so the chips are taken when it has been played.
        if not (draft.state.play is None and seat.ready and seat.stack + seat.owed < 0):
            pay_owed(draft, index)


def _add(draft: Draft, index: SeatIndex, amount: Cents, reason: str) -> None:
    stack = draft.seat(index).stack + amount
    draft.change_seat(index, stack=stack)
    draft.events.append(wire.ChipsAdded(seat=index, amount=amount, stack=stack, reason=reason))
