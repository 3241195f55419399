"""Odds for hosts and advice for the coach and the bots, worked out off the event loop."""

import asyncio
from collections import OrderedDict

import msgspec

from holecard.advice.process import WorkerProcess
from holecard.advice.questions import Decision, Game, decision_at, game_of
from holecard.advice.side_bets import with_side_bets
from holecard.advice.work_queue import CachedWorkQueue
from holecard_protocol.cards import Action
from holecard_protocol.odds import Odds
from holecard_protocol.rules import Rules
from holecard_protocol.views import TableView


class Advisor:
    """Odds and advice have a worker each, started on first use, so neither waits for the other.

    Asking raises `Refusal`: `rate_limited` at once when the queue is full, `internal_error` if the
    worker fails, and `unavailable` once closed.
    """

    def __init__(self, known_odds: OrderedDict[Game, Odds] | None = None) -> None:
        """Advisors that are given the same `known_odds` work each game out once between them."""
        self._odds: CachedWorkQueue[Game, Odds] = CachedWorkQueue(
            WorkerProcess(niceness=10, patience_seconds=120),
            Odds.model_validate_json,
            places=8,
            memory=512,
            known=known_odds,
        )
        self._advice: CachedWorkQueue[Decision, dict[Action, float]] = CachedWorkQueue(
            WorkerProcess(niceness=5, patience_seconds=30),
            msgspec.json.Decoder(dict[Action, float]).decode,
            places=256,
            memory=16_384,
        )

    async def odds(self, rules: Rules) -> Odds:
        return with_side_bets(await self._odds.ask(game_of(rules)), rules)

    def known_edge(self, rules: Rules) -> float | None:
        """The house edge in percent, or None while it waits its turn behind every `odds` call."""
        odds = self._odds.recall_or_start(game_of(rules))
        return odds.house_edge_percent if odds else None

    async def advise(self, table: TableView) -> dict[Action, float]:
        """The expected net of each action of `table.turn`, as a multiple of the first bet."""
        return dict(await self._advice.ask(decision_at(table)))

    async def close(self) -> None:
        await asyncio.gather(self._odds.close(), self._advice.close())
