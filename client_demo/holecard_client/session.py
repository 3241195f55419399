"""One player's line to the server: it outlives links, and sends commands again."""

import asyncio
import logging
import time
from contextlib import suppress
from urllib.parse import urlencode

from holecard_client.composing import compose
from holecard_client.errors import Disconnected, OutcomeUnknown
from holecard_client.link import Link, LinkLost, NoAnswer
from holecard_client.listeners import Listeners
from holecard_client.mirror import Mirror
from holecard_client.timing import Timing
from holecard_protocol.commands import GetProfile, GetTournament, Hello, Join, Ping
from holecard_protocol.commands.base import BaseCommand
from holecard_protocol.errors import CloseCode, ErrorCode, Refusal
from holecard_protocol.messages import (
    Detached,
    Error,
    ProfileChanged,
    Reply,
    ServerMessage,
    Snapshot,
)
from holecard_protocol.text import plain_code

_log = logging.getLogger("holecard_client")

_CROWD = 200
"""With more spectators than this, a newcomer to them takes any node."""
_PASSING_FAULTS = (ErrorCode.UNAVAILABLE, ErrorCode.RATE_LIMITED, ErrorCode.INTERNAL_ERROR)
_NO_ROOM = (CloseCode.NODE_FULL, CloseCode.TOO_MANY)
_FINAL_CLOSES: dict[int | None, str] = {
    CloseCode.SIGNED_OUT: "This token was signed out, or its player was deleted.",
    CloseCode.BANNED: "This player is banned from the site.",
}
_DETACHED_REASONS: dict[str, str] = {
    ErrorCode.NO_SUCH_TABLE: "closed",
    ErrorCode.UNSUPPORTED_TABLE: "unsupported",
}


class Session:
    def __init__(self, url: str, timing: Timing, table: str | None = None) -> None:
        self.mirror = Mirror()
        self.listeners = Listeners()
        self._url = url
        self._hint = self._routed_for = table and plain_code(table)
        """Links ask for the node of that table. Any other would serve them as well."""
        self._is_moving = False
        self._timing = timing
        self._link: Link | None = None
        self._link_changed = asyncio.Event()
        self._profile_changed = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []

    @property
    def online(self) -> bool:
        return self._link is not None and self._link.alive

    async def open(self, hello: Hello) -> None:
        """The first link gets one try, so that a wrong address fails at once."""
        try:
            if hello.transfer_code:
                # If only the welcome is lost, the code is spent, and nothing but this id opens it.
                with suppress(LinkLost):
                    self._link = await self._greet(hello)
            self._link = self._link or await self._greet(hello)
        except LinkLost as lost:
            raise Disconnected(f"Cannot connect to {self._url}: {lost}") from lost
        jobs = self._keep_linked(hello), self._follow_profile()
        self._tasks = [asyncio.create_task(job) for job in jobs]

    async def close(self) -> None:
        self._end(None)
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks)
        if self.online and self._link:
            await self._link.close()

    async def request(self, command: BaseCommand) -> Reply:
        """Send the command, under its one id, until its outcome is known or time is up."""
        if isinstance(command, Join) and command.table != self._routed_for:
            self._routed_for = command.table
            await self._move(command.table)
        reply = await self._send(command)
        if isinstance(reply, Snapshot) and reply.audience.count > _CROWD:
            seated = (seat.player.id for seat in reply.table.seats if seat)
            if self.mirror.me.id not in seated:
                await self._move(None)
        return reply

    async def _move(self, hint: str | None) -> None:
        earlier, self._hint = self._hint, hint
        if hint != earlier and self.mirror.welcome.routed and (link := self._link):
            with suppress(LinkLost):
                # Answers come in order, so no command is in flight after this one's.
                await link.ask(compose(Ping))
                self._is_moving = True
                link.end(LinkLost("moving to the table's node"))

    async def _send(self, command: BaseCommand) -> Reply:
        # The wall clock also counts the time that this machine was asleep.
        give_up_at = time.time() + self._timing.patience
        delays = self._timing.retry_delays()
        in_doubt = False
        try:
            async with asyncio.timeout(self._timing.patience):
                while (link := await self._live_link()) and time.time() < give_up_at:
                    is_resend, in_doubt = in_doubt, True
                    try:
                        reply = await link.ask(command)
                    except LinkLost:
                        continue
                    if not isinstance(reply, Error):
                        return reply
                    if is_resend and reply.code == ErrorCode.NOT_JOINED:
                        # It is not final: the first copy may still wait on a stalled node.
                        raise OutcomeUnknown("Not at the table. The command may have taken effect.")
                    # A rate limit stops a resend unread, so the first copy is still in doubt.
                    turned_away = is_resend and reply.code == ErrorCode.RATE_LIMITED
                    if reply.code != ErrorCode.UNAVAILABLE and not turned_away:
                        raise _refusal(reply)
                    await asyncio.sleep(max(next(delays), (reply.retry_after or 0) / 1000))
        except TimeoutError:
            pass
        why = self.listeners.ending or f"No answer from {self._url} in {self._timing.patience:g} s."
        if in_doubt:
            raise OutcomeUnknown(f"{why} The command may have taken effect.")
        raise Disconnected(str(why))

    async def _live_link(self) -> Link | None:
        while not self.listeners.ending:
            if self.online:
                return self._link
            self._link_changed.clear()
            await self._link_changed.wait()
        return None

    async def _keep_linked(self, first: Hello) -> None:
        try:
            while self._link:
                await self._link.wait_lost()
                await self._link.close()
                lost = self._link.fault
                if isinstance(lost, LinkLost) and lost.close_code in _FINAL_CLOSES:
                    raise Disconnected(_FINAL_CLOSES[lost.close_code])
                self._link = await self._reconnect(first)
                self._link_changed.set()
        except Exception as fault:
            failure = Disconnected(str(fault))
            failure.__cause__ = fault
            self._end(failure)

    async def _follow_profile(self) -> None:
        """Keeps `me` true when another device renames the player."""
        while True:
            await self._profile_changed.wait()
            self._profile_changed.clear()
            with suppress(Refusal, ConnectionError):
                await self.request(compose(GetProfile))

    async def _reconnect(self, first: Hello) -> Link:
        again = {"protocol": first.protocol, "features": first.features}
        delays = self._timing.retry_delays()
        while True:
            await asyncio.sleep(0 if self._is_moving else next(delays))
            self._is_moving = False
            try:
                return await self._greet(compose(Hello, token=self.mirror.welcome.token, **again))
            except LinkLost as lost:
                _log.info("Cannot reconnect to %s yet: %s", self._url, lost)
            except Refusal as refusal:
                if refusal.code not in _PASSING_FAULTS:
                    raise

    async def _greet(self, hello: Hello) -> Link:
        if self._hint:
            hinted = f"{self._url}?{urlencode({'table': self._hint})}"
            try:
                return await self._greet_at(hinted, hello)
            except LinkLost as lost:
                if not (isinstance(lost, NoAnswer) or lost.close_code in _NO_ROOM):
                    raise
                self._hint = None  # That table's node is frozen or full, and another may not be.
        return await self._greet_at(self._url, hello)

    async def _greet_at(self, url: str, hello: Hello) -> Link:
        link = await Link.open(url, self._receive, self._timing)
        try:
            for command in (hello, *self.mirror.subscriptions()):
                reply = await link.ask(command)
                if command is hello and hello.features and _is_from_before_features(reply):
                    reply = await link.ask(hello.model_copy(update={"features": None}))
                if not isinstance(reply, Error):
                    continue
                if not isinstance(command, Join | GetTournament) or reply.code in _PASSING_FAULTS:
                    raise _refusal(reply)
                if isinstance(command, Join):
                    self._detach(reply)
                else:
                    self.mirror.tournament_watch = None
                    self.listeners.test_conditions()
        except BaseException:
            await link.close()
            raise
        return link

    def _detach(self, refusal: Error) -> None:
        """Stand in for the `detached` that came while the link was down."""
        if table := self.mirror.table:
            reason = _DETACHED_REASONS.get(refusal.code, refusal.code)
            self._receive(Detached(table=table.id, reason=reason), None)

    def _receive(self, message: ServerMessage, answers: BaseCommand | None) -> None:
        if isinstance(message, ProfileChanged):
            self._profile_changed.set()
        if self.mirror.absorb(message, answers):
            self.listeners.publish(message)
        self.listeners.test_conditions()

    def _end(self, failure: Disconnected | None) -> None:
        self.listeners.end(failure)
        self._link_changed.set()


def _refusal(error: Error) -> Refusal:
    refusal = Refusal(error.code, error.message, error.reason, error.params)
    refusal.retry_after = error.retry_after
    return refusal


def _is_from_before_features(reply: Reply) -> bool:
    """Such a server refuses the field. None of its tables needs a feature, so none is missed."""
    return isinstance(reply, Error) and reply.message.startswith("features: there is no such field")
