"""Chips that come from outside the game: rebuys and a host's grants."""

from msgspec.structs import replace

from holecard.table.draft import Draft
from holecard.table.state import Person
from holecard_protocol import commands as cmd
from holecard_protocol import events as ev
from holecard_protocol.errors import ErrorCode, Refusal
from holecard_protocol.units import MAX_STAKE, Cents, SeatIndex, dollars

_MAX_GRANTED_STACK: Cents = 1000 * MAX_STAKE


def rebuy(draft: Draft, who: Person, _: cmd.Rebuy) -> None:
    state, index = draft.state, draft.own_seat(who)
    seat = draft.seat(index)
    if not state.settings.rebuy:
        raise Refusal(ErrorCode.FORBIDDEN, "This room has no rebuys. Ask the host for chips.")
    if state.on_felt(index):
        raise Refusal(ErrorCode.ILLEGAL_ACTION, "Rebuy once you have nothing on the felt.")
    amount = state.settings.starting_stack - seat.stack
    if seat.stack >= state.rules.min_bet or amount <= 0:
        raise Refusal(
            ErrorCode.ILLEGAL_ACTION,
            f"A rebuy is for a stack under the minimum bet of {dollars(state.rules.min_bet)}.",
        )
    account = seat.account
    account = replace(account, rebought=account.rebought + amount, rebuys=account.rebuys + 1)
    draft.change_seat(index, account=account)
    draft.change(rebought=state.rebought + amount)
    _add(draft, index, amount, "rebuy")


def grant(draft: Draft, index: SeatIndex, amount: Cents) -> None:
    seat = draft.seat(index)
    if seat.stack + seat.owed + amount > _MAX_GRANTED_STACK:
        raise Refusal(
            ErrorCode.ILLEGAL_ACTION,
            f"Grants take a stack up to {dollars(_MAX_GRANTED_STACK)}, and no further.",
        )
    draft.change_seat(index, owed=seat.owed + amount)
    if not draft.state.is_in_a_hand(seat):
        pay_owed(draft, index)


def pay_owed(draft: Draft, index: SeatIndex) -> None:
    seat = draft.seat(index)
    if seat.owed:
        account = replace(seat.account, granted=seat.account.granted + seat.owed)
        draft.change_seat(index, owed=0, account=account)
        _add(draft, index, seat.owed, "grant")


def _add(draft: Draft, index: SeatIndex, amount: Cents, reason: str) -> None:
    stack = draft.seat(index).stack + amount
    draft.change_seat(index, stack=stack)
    draft.events.append(ev.ChipsAdded(seat=index, amount=amount, stack=stack, reason=reason))
