"""An event loop on virtual time, which can freeze one process between any two of its steps."""

import asyncio
import contextvars
import heapq
import itertools
from collections import deque

_PROCESS = contextvars.ContextVar("process", default=None)
_MOST_STEPS_IN_AN_INSTANT = 200_000


class Process:
    """Owns every task and callback that descends from its context."""

    def __init__(self):
        self.context = contextvars.Context()
        self.context.run(_PROCESS.set, self)
        self.held = None
        """While it is frozen, the steps that it would have taken."""
        self.tripwire = None
        """So many more steps, and what happens before the next one."""


class _Call:
    __slots__ = ("arguments", "callback", "context")

    def __init__(self, callback, arguments, context):
        self.callback, self.arguments = callback, arguments
        self.context = contextvars.copy_context() if context is None else context

    def cancel(self):
        self.callback = None


class VirtualLoop(asyncio.AbstractEventLoop):
    def __init__(self):
        self.steps = 0
        self.errors = []
        self._now = 0.0
        self._ready = deque()
        self._timers = []
        self._order = itertools.count()
        self._frozen = []
        # Held here, so that the garbage collector never runs a dead process's `finally` blocks.
        self._tasks = {}

    def run(self, main):
        asyncio._set_running_loop(self)
        try:
            task = self.create_task(main)
            self._run_until(task.done)
            return task.result()
        finally:
            self._unwind()
            asyncio._set_running_loop(None)

    def freeze(self, process):
        process.held = []
        self._frozen.append(process)

    def thaw(self, process):
        self._frozen.remove(process)
        self._ready.extend(process.held)
        process.held = None

    def time(self):
        return self._now

    def call_soon(self, callback, *arguments, context=None):
        self._ready.append(call := _Call(callback, arguments, context))
        return call

    def call_later(self, delay, callback, *arguments, context=None):
        return self.call_at(self._now + delay, callback, *arguments, context=context)

    def call_at(self, when, callback, *arguments, context=None):
        call = _Call(callback, arguments, context)
        heapq.heappush(self._timers, (when, next(self._order), call))
        return call

    def create_future(self):
        return asyncio.Future(loop=self)

    def create_task(self, coroutine, **options):
        task = asyncio.Task(coroutine, loop=self, **options)
        self._tasks[task] = None
        task.add_done_callback(self._tasks.pop, context=contextvars.Context())
        return task

    def get_debug(self):
        return False

    def call_exception_handler(self, context):
        self.errors.append(f"{context['message']}: {context.get('exception')!r}")

    def _run_until(self, is_done):
        ready, last_move = self._ready, self.steps
        while not is_done():
            if not ready:
                when, _, call = heapq.heappop(self._timers)
                if when > self._now:
                    self._now, last_move = when, self.steps
                ready.append(call)
            if (call := ready.popleft()).callback:
                self._step(call)
            if self.steps - last_move > _MOST_STEPS_IN_AN_INSTANT:
                raise RuntimeError("Something spins without letting time pass")

    def _step(self, call):
        if process := call.context.get(_PROCESS):
            if process.tripwire and process.held is None:
                steps, spring = process.tripwire
                process.tripwire = (steps - 1, spring) if steps else None
                if not steps:
                    spring()
            if process.held is not None:
                process.held.append(call)
                return
        self.steps += 1
        call.context.run(call.callback, *call.arguments)

    def _unwind(self):
        for process in list(self._frozen):
            self.thaw(process)
        self._timers.clear()
        while self._tasks:
            for task in list(self._tasks):
                task.cancel()
            self._run_until(lambda: not self._ready)
