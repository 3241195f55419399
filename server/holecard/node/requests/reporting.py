"""Reporting someone to the site's operator."""

import logging

from holecard.node.operator.reports import file_report, lines_around
from holecard.node.players.profiles import hash_of
from holecard.node.requests.request import Request
from holecard.node.requests.tournaments import find_tournament
from holecard.node.storage.formats import Complaint
from holecard.node.tables.table import LiveTable
from holecard.table.state import BOT_PREFIX, ChatLine, Person
from holecard_protocol import commands as cmd
from holecard_protocol.refusals import Reason
from holecard_protocol.units import PlayerId

log = logging.getLogger(__name__)

_ID_LENGTH = 10


async def report_player(request: Request, command: cmd.ReportPlayer) -> bytes:
    services, session = request.node.services, request.session
    if command.player == session.person.id:
        raise Reason.NOT_YOURSELF()
    chat: tuple[ChatLine, ...] = ()
    with session.spending("report"):
        if place := command.tournament:
            live = await find_tournament(request, place)
            entrant = live.replica.state.entrants.get(command.player)
            about = entrant.person if entrant else None
        else:
            table = request.table()
            await table.replica.refresh()
            place, about = table.id, _person_at(table, command.player)
            chat = lines_around(table.replica.chat, command.player, command.line)
        if about is None or about.id.startswith(BOT_PREFIX):
            raise Reason.NOT_IN_ROOM()
        # A resend has the same id, and so files nothing.
        id = hash_of(f"{session.person.id}:{command.id}")[:_ID_LENGTH].upper()
        now = services.clock.now()
        report = Complaint(id, now, place, session.person, about, command.line, command.note, chat)
        if await file_report(services, report):
            log.warning("A player was reported at %s. See `holecard reports list`.", place)
    return request.ok()


def _person_at(table: LiveTable, id: PlayerId) -> Person | None:
    if player := table.state.players.get(id):
        return player.person
    if holding := table.replica.holdings.get(id):
        return holding.person
    queue = {person.id: person.name for person in table.state.queue}
    for names in (table.presence.people, table.presence.screens, table.replica.chat_authors, queue):
        if id in names:
            return Person(id, names[id])
    return None
