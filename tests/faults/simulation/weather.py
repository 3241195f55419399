"""One seed's luck: how slow its network is, and which faults strike how often."""

from collections import Counter

# For each call, publish or frame that could be hit.
_CHANCES = {
    "commit fails": 0.06,
    "commit's reply lost": 0.08,
    "commit lands late": 0.04,
    "commit delayed": 0.06,
    "read fails": 0.02,
    "read delayed": 0.02,
    "publish lost": 0.08,
    "publish overtaken": 0.08,
    "client link cut": 0.01,
    "client link silent": 0.005,
}


class Weather:
    def __init__(self, random, *, stormy):
        self.random = random
        self.faults = Counter()
        self._latency = random.choice([0.001, 0.01, 0.05])
        # Each seed leaves some kinds out, since one kind of fault can hide what another causes.
        self.chances = {
            kind: chance * random.choice([0, 0.5, 2, 3]) if stormy else 0
            for kind, chance in _CHANCES.items()
        }

    def clear_up(self):
        self.chances = dict.fromkeys(_CHANCES, 0)

    def strikes(self, kind):
        if hit := self.random.random() < self.chances[kind]:
            self.faults[kind] += 1
        return hit

    def latency(self):
        return self.random.random() * self._latency

    def delay(self):
        return self.random.random() * self.random.choice([0.1, 0.1, 1, 4])


class Lane:
    """Delivers in order, each item after some latency, into the receiver's context."""

    def __init__(self, loop, weather, context=None):
        self._loop = loop
        self._weather = weather
        self._context = context
        self._free_at = 0

    def send(self, deliver, *arguments, overtaken=False):
        when = self._loop.time() + self._weather.latency()
        if overtaken:
            when += self._weather.delay()
        else:
            # Strictly later, since asyncio's own loop keeps no order among equal times.
            when = self._free_at = max(when, self._free_at + 1e-6)
        self._loop.call_at(when, deliver, *arguments, context=self._context)
