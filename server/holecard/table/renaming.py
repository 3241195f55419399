"""A player's new name all over a table, and what becomes of their places when they are deleted."""

from holecard.table import chat, operating
from holecard.table import signals as sig
from holecard.table.admission import rename_player
from holecard.table.backers import withdraw
from holecard.table.between_rounds import announce_table
from holecard.table.draft import Draft, RenamedLine
from holecard.table.holdings import Holding
from holecard.table.hosting import close_for_operator
from holecard.table.names import names_in, retitled, with_person
from holecard.table.opening import usual_title
from holecard.table.seating import vacate
from holecard.table.state import Player, without
from holecard.table.tournament_play import change_part
from holecard_protocol.units import PlayerId


def rename(draft: Draft, signal: sig.Rename) -> None:
    holdings, person = draft.holdings, signal.person
    _retitle(draft, signal)
    rename_player(draft, person)
    draft.state = with_person(draft.state, person)
    if (holding := draft.holdings.get(person.id)) and holding.person != person:
        draft.put_holdings(with_person(holding, person))
    for line in draft.context.chat:
        if line.player.id == person.id and signal.is_deleted:
            chat.take_out(draft, line)
        elif line.player.id == person.id and line.player != person:
            draft.keep(RenamedLine(line, person))
    # A tournament frees its own seats.
    if signal.is_deleted and not (draft.state.closed or draft.state.tournament):
        _give_up_places(draft, person.id)
        _pass_on_the_room(draft, person.id)
    if signal.is_in_the_past or draft.holdings is not holdings or draft.entries:
        draft.change(renamings=draft.state.renamings + 1)


def _retitle(draft: Draft, signal: sig.Rename) -> None:
    """A guest's name changes no title, or anyone could rename a room by taking its name."""
    state, room, person = draft.state, draft.state.room, signal.person
    title = old = state.tournament.name if state.tournament else state.name
    if signal.tournament_name:
        title = signal.tournament_name
    elif room.creator == person.id and old.endswith(usual_title("")):
        title = usual_title(person.name)
    elif (
        signal.has_hosted or person.id in (room.creator, room.owner) or room.has_as_host(person.id)
    ):
        places = state, draft.holdings.get(person.id), tuple(draft.context.chat)
        title = retitled(old, {*signal.old_names, *names_in(places, person.id)}, person.name)
    if title != old:
        draft.change(name=title + state.name.removeprefix(old))
        if state.tournament:
            change_part(draft, name=title)
        announce_table(draft)


def _give_up_places(draft: Draft, player: PlayerId) -> None:
    state, room = draft.state, draft.state.room
    draft.change(queue=without(state.queue, player))
    draft.change_room(
        banned=without(room.banned, player),
        muted=without(room.muted, player),
        co_hosts=without(room.co_hosts, player),
    )
    if room.former_owner and room.former_owner.id == player:
        draft.change_room(former_owner=None)
    vacate(draft, state.seats_of(player), "left")
    withdraw(draft, player)


def _pass_on_the_room(draft: Draft, player: PlayerId) -> None:
    """With no heir, a room where others have played goes on as it does when its host is away."""
    state, room = draft.state, draft.state.room
    if room.owner != player:
        return
    if heir := room.former_owner or next(iter(room.co_hosts), None):
        operating.give(draft, sig.OperatorGives(heir))
        return
    rows: list[Player | Holding] = [*state.players.values(), *draft.holdings.everyone()]
    has_guests = any(row.person.id != player and not row.bot for row in rows)
    if not (has_guests or state.nights or state.season > 1):
        close_for_operator(draft, sig.OperatorCloses())
