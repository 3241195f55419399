"""Saying a line, and a host's powers over the chat."""

from holecard.table.clocks import SECOND
from holecard.table.draft import DeletedLine, Draft
from holecard.table.hosting import log
from holecard.table.moderation import check_outranks
from holecard.table.state import ChatLine, Person, includes
from holecard_protocol import commands as cmd
from holecard_protocol.refusals import Reason

MAX_SLOWED = 200
"""Every commit writes them, so the one who has waited longest is let off when there are more."""


def say(draft: Draft, who: Person, command: cmd.Say) -> None:
    room = draft.state.room
    if includes(room.muted, who.id):
        raise Reason.MUTED()
    if room.slow_chat and not room.has_as_host(who.id):
        _take_slow_turn(draft, who)
    at = max(draft.now, draft.state.chat_at + 1)
    draft.change(chat_at=at)
    # A tournament's organiser may have renamed them.
    player = draft.state.players.get(who.id) if draft.state.tournament else None
    draft.keep(ChatLine(f"{at:x}", at, player.person if player else who, command.text))


def slow_chat(draft: Draft, host: Person, command: cmd.SlowChat) -> None:
    log(draft, host, "slow_chat" if command.seconds else "fast_chat")
    draft.change_room(slow_chat=command.seconds)
    draft.change(spoke_at=())


def delete_line(draft: Draft, host: Person, command: cmd.DeleteLine) -> None:
    line = find_line(draft, command.line)
    if line.player.id != host.id:
        check_outranks(draft.state.room, host, line.player.id)
    log(draft, host, "delete_line", line.player)
    take_out(draft, line)


def find_line(draft: Draft, id: str) -> ChatLine:
    for line in draft.context.chat:
        if line.id == id:
            return line
    raise Reason.NO_SUCH_LINE()


def take_out(draft: Draft, line: ChatLine) -> None:
    draft.keep(DeletedLine(line))
    # A new state makes it a commit that every node follows.
    draft.change(chat_at=draft.state.chat_at + 1)


def _take_slow_turn(draft: Draft, who: Person) -> None:
    seconds = draft.state.room.slow_chat
    free_before = draft.now - seconds * SECOND
    waiting = {player: at for player, at in draft.state.spoke_at if at > free_before}
    if who.id in waiting:
        refusal = Reason.SLOW_CHAT(seconds=seconds)
        refusal.retry_after = waiting[who.id] - free_before
        raise refusal
    draft.change(spoke_at=(*waiting.items(), (who.id, draft.now))[-MAX_SLOWED:])
