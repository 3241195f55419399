"""The connections that watch one tournament, and sending them its standings."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from holecard.node.session import Session
from holecard.tournament.view import TournamentView, message

_SLICE = 12


class Page(NamedTuple):
    start: int
    rows: int


class Watchers:
    def __init__(self) -> None:
        self.pages: dict[Session, Page] = {}
        self._sent: dict[Session, int] = {}
        """A hash of what each has."""
        self._sent_to_all: TournamentView | None = None

    def add(self, session: Session, page: Page, view: TournamentView) -> None:
        """The session is being sent that view."""
        self.pages[session] = page
        self._sent[session] = hash((view.page(*page), view.own_part(session.person.id)))

    def discard(self, session: Session) -> None:
        self.pages.pop(session, None)
        self._sent.pop(session, None)

    async def send(self, latest: Callable[[], TournamentView]) -> None:
        """In slices, between the players' moves. Each slice gets what is then the latest."""
        if not self.pages or latest() is self._sent_to_all:
            return
        self._sent_to_all, sessions = latest(), list(self.pages)
        for start in range(0, len(sessions), _SLICE):
            view = latest()
            for session in sessions[start : start + _SLICE]:
                if page := self.pages.get(session):
                    parts = view.page(*page), view.own_part(session.person.id)
                    if hash(parts) != self._sent[session]:
                        self._sent[session] = hash(parts)
                        session.send(message(None, *parts))
            await asyncio.sleep(0)
