"""What the site's operator can do to a table, over its host's head."""

from holecard.table import chat
from holecard.table import signals as sig
from holecard.table.between_rounds import announce_table
from holecard.table.draft import Draft
from holecard.table.hosting import make_host
from holecard.table.moderation import evict
from holecard.table.state import without


def delete_line(draft: Draft, signal: sig.OperatorDeletesLine) -> None:
    chat.take_out(draft, chat.find_line(draft, signal.line))


def unlist(draft: Draft, signal: sig.OperatorUnlists) -> None:
    draft.change_room(kept_unlisted=signal.is_kept_unlisted)
    settings = draft.state.settings
    if signal.is_kept_unlisted and settings.listed:
        draft.change(settings=settings.model_copy(update={"listed": False}))
        announce_table(draft)


def rename(draft: Draft, signal: sig.OperatorRenames) -> None:
    draft.change(name=signal.name)
    announce_table(draft)


def give(draft: Draft, signal: sig.OperatorGives) -> None:
    room, owner = draft.state.room, signal.owner
    if room.host is None or room.owner == owner.id:
        return
    draft.change_room(
        owner=owner.id,
        former_owner=None,
        banned=without(room.banned, owner.id),
        muted=without(room.muted, owner.id),
        co_hosts=without(room.co_hosts, owner.id),
    )
    make_host(draft, owner, "handed_over")


def remove(draft: Draft, signal: sig.OperatorRemoves) -> None:
    # A tournament's seats are its organisers' to free. It plays on without the absent.
    if not draft.state.tournament:
        evict(draft, signal.person, "removed")
