"""Reports, announcements and the operator's log."""

from holecard.cli.operating import output
from holecard.cli.operating.store_access import CannotDo
from holecard.node.node import Node
from holecard.node.operator.log import log_act, read_acts
from holecard.node.operator.reports import dismiss_report, read_reports
from holecard.node.storage.formats import Announcement, OperatorAct
from holecard.table.clocks import MINUTE
from holecard_protocol.text import plain_code
from holecard_protocol.units import Millis

_SHOWN_FOR = 10 * MINUTE


async def show_reports(node: Node, *, as_json: bool) -> None:
    is_empty = True
    async for report in read_reports(node.services.store):
        output.show_report(report, as_json=as_json)
        is_empty = False
    if is_empty and not as_json:
        print("There are no reports.")


async def dismiss(node: Node, typed: str) -> OperatorAct:
    if not await dismiss_report(node.services.store, id := plain_code(typed)):
        raise CannotDo(f"There is no report {id}. `holecard reports list` shows them all.")
    return await log_act(node.services, "dismiss_report", id)


async def announce(
    node: Node, text: str | None, restart_in: Millis | None, span: Millis | None
) -> Announcement | None:
    """With neither a text nor a restart, it takes the last one down."""
    now, announcement = node.services.clock.now(), None
    if text or restart_in:
        until = now + (span or (restart_in + MINUTE if restart_in else _SHOWN_FOR))
        announcement = Announcement(text, restart_in and now + restart_in, until)
    await node.announcements.save(announcement)
    await node.recalls.recall_announcement()
    await log_act(node.services, "announce" if announcement else "clear_announcement", None, text)
    return announcement


async def acts(node: Node) -> list[OperatorAct]:
    return await read_acts(node.services.store)
