"""Following one tournament to its end, as a watcher or as an entrant."""

import asyncio
from collections.abc import AsyncIterator, Callable
from functools import partial
from operator import is_not
from typing import Any

from holecard_client.composing import compose
from holecard_client.decisions import Decision, open_decision
from holecard_client.session import Session
from holecard_protocol import commands as cmd
from holecard_protocol.commands.base import BaseCommand
from holecard_protocol.errors import ErrorCode, Refusal
from holecard_protocol.messages import Tournament
from holecard_protocol.text import plain_code
from holecard_protocol.units import TableId
from holecard_protocol.views import TableView


class Following:
    """It keeps no progress of its own, so a lost connection or a new process loses nothing.

    A connection has one watch, which a loop that plays shares with one that reads the standings.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self._mirror = session.mirror
        self._code: str | None = None
        self._password: str | None = None
        self._rows = 0

    async def begin(self, code: str | None, password: str | None, rows: int | None = None) -> str:
        """Returns the code. What is left out stays as it was for the same tournament."""
        if code is None and self._mirror.tournament:
            code = self._mirror.tournament.id
        if code is None:
            raise ValueError("Give a tournament's code, or connect with its link.")
        if (code := plain_code(code)) != self._code:
            self._code, self._password, self._rows = code, None, 0
        self._password = password or self._password
        self._rows = self._rows if rows is None else rows
        await self._watch(code)
        return code

    async def standings(
        self, code: str | None, password: str | None, rows: int
    ) -> AsyncIterator[Tournament]:
        code = await self.begin(code, password, rows)
        shown: Tournament | None = None
        while shown is None or shown.stage != "over":
            shown = await self._wait_until(code, partial(is_not, shown))
            yield shown

    async def decisions(self, code: str | None, password: str | None) -> AsyncIterator[Decision]:
        code = await self.begin(code, password)
        if self._news(code).me is None:
            await self._enter(code)
        while (news := await self._wait_until(code, self._needs_me)).stage != "over":
            if news.me is None:
                raise Refusal(ErrorCode.NO_SUCH_PLAYER, "You are no longer in this tournament.")
            if table := self._table_to_join(news):
                await self._join(code, table)
            elif self._is_marked_absent(news):
                await self._come_back(news)
            elif decision := self._decision(news):
                yield decision

    async def _enter(self, code: str) -> None:
        try:
            await self._ask(cmd.EnterTournament, tournament=code, password=self._password)
        except Refusal as refusal:
            if refusal.code != ErrorCode.ALREADY_ENTERED:
                raise
        await self._watch(code)

    async def _join(self, code: str, table: TableId) -> None:
        try:
            await self._ask(cmd.Join, table=table)
        except Refusal as refusal:
            if refusal.reason != "table_closed":
                raise
            # The server's operator has closed it, and the standings have yet to say so.
            await self._wait_until(code, lambda news: news.my_table != table)

    async def _come_back(self, news: Tournament) -> None:
        """The table waits for no bet of a player who is marked absent."""
        try:
            await self._ask(cmd.ComeBack, table=news.my_table)
        except Refusal as refusal:
            if refusal.code not in (ErrorCode.STALE, ErrorCode.NOT_SEATED, ErrorCode.NOT_JOINED):
                raise

    async def _watch(self, code: str) -> None:
        door = {"tournament": code, "password": self._password}
        await self._ask(cmd.GetTournament, watch=True, rows=self._rows, **door)

    def _needs_me(self, news: Tournament) -> bool:
        if news.stage == "over" or news.me is None or self._table_to_join(news):
            return True
        return self._is_marked_absent(news) or self._decision(news) is not None

    def _my_table(self, news: Tournament) -> TableView | None:
        table = self._mirror.table
        return table if table and table.id == news.my_table else None

    def _table_to_join(self, news: Tournament) -> TableId | None:
        return None if self._my_table(news) else news.my_table

    def _is_marked_absent(self, news: Tournament) -> bool:
        table, me = self._my_table(news), self._mirror.me.id
        if table is None or table.tournament is None or table.tournament.over:
            return False
        return any(seat and seat.player.id == me and seat.sitting_out for seat in table.seats)

    def _decision(self, news: Tournament) -> Decision | None:
        table = self._my_table(news)
        return open_decision(table, self._mirror.me.id) if table else None

    async def _wait_until(self, code: str, condition: Callable[[Tournament], bool]) -> Tournament:
        mirror = self._mirror
        while True:
            await self._session.listeners.wait_for(
                lambda: mirror.tournament_watch is None or condition(self._news(code))
            )
            if mirror.tournament_watch:
                return self._news(code)
            # The program's own `get_tournament` has ended the watch, or a new link was refused it.
            await self._watch(code)

    def _news(self, code: str) -> Tournament:
        news = self._mirror.tournament
        if news is None or news.id != code:
            raise RuntimeError("A client follows one tournament at a time, and now has another.")
        return news

    async def _ask(self, command: type[BaseCommand], **fields: Any) -> None:
        """The program did not send these, so it is not troubled with their rate limits."""
        while True:
            try:
                await self._session.request(compose(command, **fields))
                return
            except Refusal as refusal:
                if refusal.code != ErrorCode.RATE_LIMITED or refusal.retry_after is None:
                    raise
                await asyncio.sleep(refusal.retry_after / 1000)
