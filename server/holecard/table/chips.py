"""Chips that come from outside the game: rebuys and a host's grants, which can be taken back."""

from msgspec.structs import replace

from holecard import wire
from holecard.table.betting import return_bet
from holecard.table.draft import Draft
from holecard.table.holdings import Holding
from holecard.table.state import Account, Person, Player
from holecard_protocol import commands as cmd
from holecard_protocol.refusals import Reason
from holecard_protocol.units import MAX_STAKE, Cents, PlayerId

_MAX_GRANTED_STACK: Cents = 1000 * MAX_STAKE


def rebuy(draft: Draft, who: Person, _: cmd.Rebuy) -> None:
    state, holder = draft.state, _bettor(draft, who.id)
    if holder is None:
        least = state.rules.min_bet
        raise (
            Reason.REBUY_NOT_NEEDED(least=least) if state.rules.bet_behind else Reason.NOT_SEATED()
        )
    if not state.settings.rebuy:
        raise Reason.NO_REBUYS()
    if holder.live_bet if isinstance(holder, Holding) else state.on_felt(who.id):
        raise Reason.REBUY_WITH_A_BET()
    amount = state.settings.starting_stack - holder.stack
    if holder.stack >= state.rules.min_bet or amount <= 0:
        raise Reason.REBUY_NOT_NEEDED(least=state.rules.min_bet)
    account = holder.account
    account = replace(account, rebought=account.rebought + amount, rebuys=account.rebuys + 1)
    draft.change(rebought=state.rebought + amount)
    _add(draft, holder, amount, account, "rebuy")


def recipient(draft: Draft, player: PlayerId) -> Player | Holding:
    holder = _bettor(draft, player)
    if holder is None:
        raise Reason.GRANT_NEEDS_A_SEAT()
    return holder


def grant(draft: Draft, holder: Player | Holding, amount: Cents) -> None:
    if holder.stack + _owed(holder) + amount > _MAX_GRANTED_STACK:
        raise Reason.GRANT_CEILING(most=_MAX_GRANTED_STACK)
    _owe(draft, holder, amount)


def take_back(draft: Draft, player: PlayerId, amount: Cents) -> Person:
    """What the player has lost of it since stays lost: no stack goes below zero."""
    holder = draft.state.players.get(player) or draft.holdings.get(player)
    if holder is None:
        raise Reason.NOT_IN_ROOM()
    granted = holder.account.granted + _owed(holder)
    if amount > granted:
        raise Reason.MORE_THAN_GRANTED(granted=granted)
    _owe(draft, holder, -amount)
    return holder.person


def pay_owed(draft: Draft, id: PlayerId) -> None:
    if owed := draft.state.players[id].owed:
        _pay(draft, draft.change_player(id, owed=0), owed)


def _bettor(draft: Draft, player: PlayerId) -> Player | Holding | None:
    """The chips of someone who may bet here, from a seat or behind one."""
    holding = draft.holdings.get(player) if draft.state.rules.bet_behind else None
    return draft.state.players.get(player) or (holding if holding and not holding.bot else None)


def _owed(holder: Player | Holding) -> Cents:
    return holder.owed if isinstance(holder, Player) else 0


def _owe(draft: Draft, holder: Player | Holding, amount: Cents) -> None:
    if isinstance(holder, Holding):
        # What a backer matches depends on the stack that they were dealt with.
        if holder.live_bet and draft.state.round_in_play:
            raise Reason.BACKER_IN_PLAY()
        _pay(draft, holder, amount)
        return
    state, id = draft.state, holder.person.id
    owed, seats = draft.change_player(id, owed=holder.owed + amount).owed, state.seats_of(id)
    if not any(map(state.is_in_a_hand, seats)):
        ready = [index for index in seats if draft.seat(index).ready]
        for index in seats:
            if index not in ready and draft.state.players[id].stack + owed < 0:
                return_bet(draft, index)
        # A final bet cannot return, so the chips are taken when it has been played.
        if not (state.play is None and ready and draft.state.players[id].stack + owed < 0):
            pay_owed(draft, id)


def _pay(draft: Draft, holder: Player | Holding, owed: Cents) -> None:
    amount = max(owed, -holder.stack)
    account = replace(holder.account, granted=holder.account.granted + amount)
    _add(draft, holder, amount, account, "grant" if owed > 0 else "taken_back")
    draft.tell(holder.person, "granted" if owed > 0 else "taken_back")


def _add(draft: Draft, to: Player | Holding, amount: Cents, account: Account, reason: str) -> None:
    stack = to.stack + amount
    if isinstance(to, Holding):
        draft.put_holdings(replace(to, stack=stack, account=account))
        return
    draft.change_player(to.person.id, stack=stack, account=account)
    seat = draft.state.seats_of(to.person.id)[0]
    draft.events.append(wire.ChipsAdded(seat=seat, amount=amount, stack=stack, reason=reason))
