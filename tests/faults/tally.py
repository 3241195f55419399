"""Adds up the runs of a long session, and prints the sums."""

import time
from collections import Counter


class Tally:
    def __init__(self, faults, minutes):
        self.runs = self.failures = 0
        self._faults, self._counts = Counter(), Counter()
        self._wanted = faults
        self._began = time.monotonic()
        self._minutes = minutes

    @property
    def missing(self):
        return max(0, self._wanted - self._faults.total())

    @property
    def goes_on(self):
        return self.missing and time.monotonic() - self._began < 60 * self._minutes

    def add(self, title, outcome):
        self.runs += 1
        self._faults += outcome.faults
        self._counts += outcome.counts
        if outcome.violations:
            self.failures += 1
            print(f"FAILED {title}", *outcome.violations[:5], sep="\n  ", flush=True)

    def conclude(self):
        """Prints the sums, and returns the exit status."""
        for name, count in (*sorted(self._faults.items()), ("", ""), *sorted(self._counts.items())):
            print(f"{count:>10}  {name}")
        seconds = time.monotonic() - self._began
        print(f"{self._faults.total()} faults in {self.runs} runs and {seconds:.0f} s", end="; ")
        print(f"{self.failures} runs failed" + ("; out of time" if self.missing else ""))
        return 1 if self.failures or self.missing else 0
