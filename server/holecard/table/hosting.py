"""The host's powers over the game: pausing, changing the table, chips, bots and closing."""

from msgspec.structs import replace

from holecard.table import chips, intermission
from holecard.table.bots import seat_bot
from holecard.table.clocks import start_clock
from holecard.table.draft import Draft
from holecard.table.signals import OperatorCloses
from holecard.table.state import Person, TableState
from holecard_protocol import commands as cmd
from holecard_protocol import events as ev
from holecard_protocol.errors import ErrorCode, Refusal
from holecard_protocol.rules import Rules
from holecard_protocol.settings import Settings
from holecard_protocol.units import Cents, PlayerId, dollars


def check_is_host(state: TableState, player: PlayerId) -> None:
    if state.room.host is None:
        raise Refusal(ErrorCode.FORBIDDEN, "A house table has no host. Open a room to do that.")
    if state.room.host.id != player:
        raise Refusal(ErrorCode.FORBIDDEN, "Only the host can do that.")


def check_playable(rules: Rules, settings: Settings) -> None:
    if settings.starting_stack < rules.min_bet:
        raise Refusal(
            ErrorCode.BAD_MESSAGE,
            f"settings.starting_stack: {dollars(settings.starting_stack)} does not cover the "
            f"minimum bet of {dollars(rules.min_bet)}.",
        )


def log(
    draft: Draft,
    host: Person,
    action: str,
    player: Person | None = None,
    amount: Cents | None = None,
) -> None:
    target = player.view() if player else None
    draft.events.append(ev.HostActed(host=host.view(), action=action, player=target, amount=amount))


def make_host(draft: Draft, person: Person, reason: str) -> None:
    previous = draft.state.room.host
    assert previous is not None
    draft.change_room(host=person)
    draft.events.append(ev.HostChanged(host=person.view(), previous=previous.id, reason=reason))


def pause(draft: Draft, host: Person, _: cmd.Pause) -> None:
    if draft.state.room.closing:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, "The room closes after this round.")
    if not draft.state.paused:
        log(draft, host, "pause")
        draft.change_room(paused_at=draft.now)


def resume(draft: Draft, host: Person, _: cmd.Resume) -> None:
    if draft.state.paused:
        log(draft, host, "resume")
        end_pause(draft)


def end_pause(draft: Draft) -> None:
    draft.change_room(paused_at=None)
    # Nobody could play, so nobody has been idle.
    draft.change(seats=tuple(s and replace(s, active_at=draft.now) for s in draft.state.seats))
    if draft.state.clock:
        start_clock(draft)


def change_table(draft: Draft, host: Person, command: cmd.ChangeTable) -> None:
    state = draft.state
    coming_rules = state.room.next_rules or state.rules
    rules = command.rules.resolve(coming_rules) if command.rules else coming_rules
    settings = command.settings.resolve(state.settings) if command.settings else state.settings
    check_playable(rules, settings)

    name = command.name or state.name
    password = command.settings.password if command.settings else None
    if password is not None:
        # The node has put its hash in its place.
        draft.change_room(password_hash=password or None)
    if password or (name, settings) != (state.name, state.settings):
        log(draft, host, "change_settings")
        _resize(draft, settings.seats)
        draft.change(name=name, settings=settings)
        intermission.announce_table(draft)
    if rules != coming_rules:
        log(draft, host, "change_rules")
        draft.change_room(next_rules=None if rules == state.rules else rules)
        if state.phase == "betting":
            intermission.next_round(draft)


def grant_chips(draft: Draft, host: Person, command: cmd.GrantChips) -> None:
    index = draft.state.seat_of(command.player)
    if index is None:
        raise Refusal(ErrorCode.NO_SUCH_PLAYER, "Chips go to a seat, and that player has none.")
    log(draft, host, "grant", draft.seat(index).player, command.amount)
    chips.grant(draft, index, command.amount)


def add_bot(draft: Draft, host: Person, _: cmd.AddBot) -> None:
    log(draft, host, "add_bot", seat_bot(draft))


def close_table(draft: Draft, host: Person, _: cmd.CloseTable) -> None:
    if host.id != draft.state.room.owner:
        raise Refusal(
            ErrorCode.FORBIDDEN, "You are standing in: only the room's own host can close it."
        )
    log(draft, host, "close")
    close_for_operator(draft, OperatorCloses())


def close_for_operator(draft: Draft, _: OperatorCloses) -> None:
    if draft.state.paused:
        end_pause(draft)
    intermission.close(draft)


def _resize(draft: Draft, count: int) -> None:
    seats = draft.state.seats
    if any(seats[count:]):
        last = max(index for index, _ in draft.state.occupied()) + 1
        raise Refusal(
            ErrorCode.SEAT_TAKEN,
            f"The table needs {last} seats for now: the last of them is taken.",
        )
    draft.change(seats=seats[:count] + (None,) * (count - len(seats)))
