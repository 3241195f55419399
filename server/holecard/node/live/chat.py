"""A table's chat: stored and published beside the state, outside `seq`."""

from holecard.node import keys
from holecard.node.codec import Reader, encode, to_frame
from holecard.node.live.notices import Said
from holecard.node.live.watchers import Watchers
from holecard.node.receipts import Receipt, commit_once
from holecard.node.services import Services
from holecard.store.interface import Append, Commit
from holecard.table.state import Person
from holecard_protocol.messages import Chat
from holecard_protocol.units import PlayerId, TableId
from holecard_protocol.views import ChatLine

RECENT_LINES = 50

_read_said: Reader[Said] = Reader(Said, "A line of chat")


class TableChat:
    def __init__(self, services: Services, table: TableId, watchers: Watchers) -> None:
        self.authors: dict[PlayerId, str] = {}
        self._services = services
        self._table = table
        self._watchers = watchers
        self._lines: dict[str, ChatLine] = {}

    @property
    def recent(self) -> list[ChatLine]:
        return list(self._lines.values())

    async def load(self) -> None:
        """Also after a gap, when it sends out the lines that were missed."""
        log = keys.chat(self._table)
        stored = await self._services.store.read_log(log, before=None, limit=RECENT_LINES)
        lines = [_read_said(entry).line for entry in reversed(stored)]
        for line in [line for line in lines if line.id not in self._lines]:
            self.hear(line)

    async def say(self, who: Person, text: str, receipt: Receipt) -> None:
        services = self._services
        # Later than the last line, so that the log keeps the order within a millisecond too.
        at = max([services.clock.now(), *(line.at + 1 for line in self.recent[-1:])])
        line = ChatLine(id=services.new_version(), at=at, player=who.view(), text=text)
        said = encode(Said(line))
        commit = Commit(
            appends=[Append(keys.chat(self._table), line.at, said, RECENT_LINES)],
            publishes=[(keys.channel(self._table), said)],
        )
        await commit_once(services.store, commit, receipt)
        self.hear(line)

    def hear(self, line: ChatLine) -> None:
        if line.id in self._lines:
            return
        lines = sorted([*self._lines.values(), line], key=lambda line: line.at)[-RECENT_LINES:]
        self._lines = {line.id: line for line in lines}
        self.authors = {line.player.id: line.player.name for line in lines}
        self._watchers.broadcast(to_frame(Chat(table=self._table, line=line)))
