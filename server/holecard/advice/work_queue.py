"""A bounded queue of questions in front of one worker, and a bounded memory of its answers."""

import asyncio
from collections import OrderedDict, deque
from collections.abc import Callable
from typing import Generic, TypeVar

import msgspec

from holecard.advice.process import WorkerProcess
from holecard.advice.questions import Decision, Game
from holecard_protocol.errors import Refusal
from holecard_protocol.refusals import Reason

Question = TypeVar("Question", Game, Decision)
Answer = TypeVar("Answer")


class CachedWorkQueue(Generic[Question, Answer]):
    """Equal questions share one computation, which goes on if those who asked give up."""

    def __init__(
        self,
        worker: WorkerProcess,
        read: Callable[[bytes], Answer],
        *,
        places: int,
        memory: int,
        known: OrderedDict[Question, Answer] | None = None,
    ) -> None:
        self._worker = worker
        self._read = read
        self._places = places
        self._memory = memory
        self._known: OrderedDict[Question, Answer] = OrderedDict() if known is None else known
        # A refusal is a result, because an exception that nobody waits for would be logged.
        self._open: dict[Question, asyncio.Future[Answer | Refusal]] = {}
        self._awaited: deque[Question] = deque()
        self._for_later: deque[Question] = deque()
        self._task: asyncio.Task[None] | None = None
        self._closed = False

    async def ask(self, question: Question) -> Answer:
        if (known := self._recall(question)) is not None:
            return known
        if self._closed:
            raise Reason.SHUTTING_DOWN()
        if question not in self._open or question in self._for_later:
            if len(self._awaited) >= self._places:
                raise Reason.ODDS_BUSY()
            self._enqueue(question, self._awaited)
        outcome = await asyncio.shield(self._open[question])
        if isinstance(outcome, Refusal):
            raise Refusal(outcome.code, outcome.message, outcome.reason)
        return outcome

    def recall_or_start(self, question: Question) -> Answer | None:
        """What is not known yet is worked out when nobody waits, and takes no waiter's place."""
        known = self._recall(question)
        has_room = not self._closed and len(self._for_later) < self._places
        if known is None and has_room and question not in self._open:
            self._enqueue(question, self._for_later)
        return known

    async def close(self) -> None:
        self._closed = True
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
        while self._open:
            self._open.popitem()[1].set_result(Reason.SHUTTING_DOWN())
        await self._worker.stop()

    def _recall(self, question: Question) -> Answer | None:
        if question in self._known:
            self._known.move_to_end(question)
        return self._known.get(question)

    def _enqueue(self, question: Question, queue: deque[Question]) -> None:
        if question in self._open:
            self._for_later.remove(question)
        else:
            self._open[question] = asyncio.get_running_loop().create_future()
        queue.append(question)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._work())

    async def _work(self) -> None:
        while queue := self._awaited or self._for_later:
            question = queue.popleft()
            outcome = await self._work_out(question)
            self._open.pop(question).set_result(outcome)

    async def _work_out(self, question: Question) -> Answer | Refusal:
        try:
            answer = await self._worker.ask(msgspec.json.encode(question), self._read)
        except Refusal as refusal:
            return refusal
        self._known[question] = answer
        if len(self._known) > self._memory:
            self._known.popitem(last=False)
        return answer
